// Codecs for arrays and maps.

import { atMost, type BitReader, refuse } from "./bits.ts";
import { type Codec, codecOf, holding, type Pace, type Plain, type State } from "./codec.ts";

interface ListType {
  readonly of: Codec;
  readonly max: number;
  /** Whether there are always `max` items. */
  readonly fixed?: boolean;
  readonly initial?: readonly Plain[];
}

const KEEP = 0;
const PATCH = 1;
const INSERT = 2;
const DROP = 3;

export function arrayCodec({ of, max, fixed = false, initial = [] }: ListType): Codec {
  const filled = (items: readonly Plain[]) =>
    fixed && items.length < max ? items.concat(new Array(max - items.length).fill(of.initial)) : items;

  function read(r: BitReader): State[] {
    const items: State[] = [];
    for (let left = fixed ? max : r.upTo(max); left > 0; left--) items.push(of.read(r));
    return items;
  }

  function readScript(r: BitReader, base: State[], prior: State[] | undefined, pace: Pace): State[] {
    const count = !fixed && r.bool() ? r.upTo(max) : base.length;
    const items: State[] = [];
    for (let at = 0; items.length < count; ) {
      const edit = r.bits(2);
      const missing = count - items.length;
      const run = r.golomb(0) || (edit === DROP ? refuse("an edit drops nothing") : missing);
      const room = Math.min(edit === DROP ? Infinity : missing, edit === INSERT ? Infinity : base.length - at);
      for (let left = atMost(run, room); left > 0; left--) {
        if (edit === KEEP) items.push(base[at]);
        if (edit === PATCH) items.push(of.readChange(r, base[at], prior?.[at], pace));
        if (edit === INSERT) items.push(of.read(r));
        else at++;
      }
    }
    return items;
  }

  return codecOf({
    initial: filled(initial),
    ...holding([of]),
    resolve: (items: Plain[], find) => items.map((item) => of.resolve(item, find)),
    take: (items) => Array.from(items, (item) => of.take(item)),
    show: (items: Plain[], find) => items.map((item) => of.show(item, find)),
    quantize: (items: Plain[]) => filled(items.slice(0, max)).map((item) => of.quantize(item)),
    dequantize: (items: State[]) => items.map((item) => of.dequantize(item)),
    write(w, items: State[]) {
      if (!fixed) w.upTo(items.length, max);
      for (const item of items) of.write(w, item);
    },
    read,
    readChange: (r, base, prior, pace) =>
      base.length > 0 && r.bool()
        ? readScript(r, base, prior?.length === base.length ? prior : undefined, pace)
        : read(r),
    blend: (a: Plain[], b: Plain[], part) =>
      a.length === b.length ? a.map((item, i) => of.blend(item, b[i], part)) : a,
    distance: (a: Plain[], b: Plain[]) =>
      a.length === b.length ? a.reduce((most, item, i) => Math.max(most, of.distance(item, b[i])), 0) : 0,
  });
}

/** A map is an array of pairs whose keys ascend. The state of every type of key orders by `<`. */
export function mapCodec({ key, of, max, initial = [] }: ListType & { key: Codec }): Codec {
  const pair = codecOf({
    initial: undefined,
    ...holding([of]),
    resolve: ([k, v], find) => [k, of.resolve(v, find)],
    take: ([k, v]) => [key.take(k), of.take(v)],
    show: ([k, v], find) => [key.show(k, find), of.show(v, find)],
    dequantize: ([k, v]) => [key.dequantize(k), of.dequantize(v)],
    write(w, [k, v]) {
      key.write(w, k);
      of.write(w, v);
    },
    read: (r) => [key.read(r), of.read(r)],
    readChange: (r, [k, v], prior, pace) => [k, of.readChange(r, v, prior?.[1], pace)],
  });
  const pairs = arrayCodec({ of: pair, max, initial });
  const follows = ([k]: State, i: number, all: State[]) => i === 0 || all[i - 1][0] < k;
  const checked = (states: State[]) => (states.every(follows) ? states : refuse("a map's keys are out of order"));
  return codecOf({
    ...pairs,
    show: (plain, find) => new Map(pairs.show(plain, find) as [unknown, unknown][]),
    quantize: (plain: Plain[]) =>
      [...plain]
        .sort(([a], [b]) => (a < b ? -1 : 1))
        .map(([k, v]) => [key.quantize(k), of.quantize(v)])
        .filter(follows)
        .slice(0, max),
    read: (r) => checked(pairs.read(r)),
    readChange: (r, base, prior, pace) => checked(pairs.readChange(r, base, prior, pace)),
  });
}
