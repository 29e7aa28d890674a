// Codecs for structs, a call's arguments, and oneofs.

import type { BitReader } from "./bits.ts";
import { type Codec, codecOf, holding, type Pace, type Plain, readMask, type State } from "./codec.ts";
import { isFinitePlain } from "./floats.ts";

/** An expression on the members or fields beside it. */
export type Formula = (siblings: readonly Plain[]) => Plain;

export interface Member {
  readonly name: string;
  readonly codec: Codec;
  /** `replicate: false` */
  readonly local?: boolean;
  readonly derive?: Formula;
  readonly if?: Formula;
  /** Whether the reader works `if` out, and no bit says it. */
  readonly free?: boolean;
  readonly else?: Formula;
}

export interface StructType {
  readonly members: readonly Member[];
  /** The places of the members with `derive` or `else`, each after those that it reads. */
  readonly order?: readonly number[];
}

export function isSent(member: Member): boolean {
  return !member.local && !member.derive;
}

/** A value as the other side of a connection would have it. */
export function asReceived(codec: Codec, plain: Plain): Plain {
  return codec.dequantize(codec.quantize(plain));
}

export function derived({ codec, derive }: Member, siblings: readonly Plain[]): Plain {
  const value = derive?.(siblings);
  return codec.floating && !isFinitePlain(value) ? codec.initial : value;
}

/** An object with those keys. Once they are its own, even `__proto__` can be assigned. */
export function blankObject(members: readonly Member[]): Record<string, unknown> {
  return Object.fromEntries(members.map(({ name }) => [name, undefined]));
}

/** Its state has an entry for every member, which is undefined unless that is sent and present. */
export function structCodec({ members, order = [] }: StructType, initial?: Plain[]): Codec {
  const blank = blankObject(members);
  const resting = members.map((m) => (isSent(m) ? asReceived(m.codec, m.codec.initial) : m.codec.initial));
  const hasFreeIf = members.some((m) => m.free);
  const absentValue = (m: Member, i: number, values: Plain[]) =>
    m.else ? asReceived(m.codec, m.else(values)) : resting[i];

  function dequantize(states: State[]): Plain[] {
    const values = members.map((m, i) => (states[i] === undefined ? resting[i] : m.codec.dequantize(states[i])));
    for (const i of order) {
      const m = members[i] as Member;
      if (states[i] === undefined) values[i] = m.derive ? derived(m, values) : absentValue(m, i, values);
    }
    return values;
  }

  function quantize(values: Plain[]): State[] {
    const states = members.map((m, i) => (m.derive ? undefined : m.codec.quantize(values[i])));
    for (const [i, m] of members.entries()) if (m.if && !m.if(dequantize(states))) states[i] = undefined;
    return members.map((m, i) => (m.local ? undefined : states[i]));
  }

  function read(r: BitReader, base?: State[], prior?: State[], pace?: Pace): State[] {
    const marks = readMask(r, base?.filter((state) => state !== undefined).length ?? 0);
    const known = hasFreeIf ? resting.slice() : resting;
    let held = 0;
    return members.map((m, i) => {
      if (!isSent(m)) return undefined;
      let state = base?.[i];
      const marked = state !== undefined && marks[held++];
      if (m.if && !(m.free ? m.if(known) : r.bool())) state = undefined;
      else if (state === undefined) state = m.codec.read(r);
      else if (marked) state = m.codec.readChange(r, state, prior?.[i], pace as Pace);
      if (hasFreeIf) known[i] = state === undefined ? absentValue(m, i, known) : m.codec.dequantize(state);
      return state;
    });
  }

  return codecOf({
    initial: initial ?? members.map((m) => m.codec.initial),
    ...holding(members.map((m) => m.codec)),
    resolve: (values, find) => members.map((m, i) => m.codec.resolve(values[i], find)),
    take: (given) =>
      members.map(({ name, codec }) => {
        const value = name in Object.prototype && !Object.hasOwn(given, name) ? undefined : given[name];
        return value === undefined ? codec.initial : codec.take(value);
      }),
    show(values, find) {
      const object = { ...blank };
      for (const [i, m] of members.entries()) object[m.name] = m.codec.show(values[i], find);
      return object;
    },
    quantize,
    dequantize,
    write(w, states) {
      for (const [i, m] of members.entries()) {
        if (m.if && !m.free && isSent(m)) w.bool(states[i] !== undefined);
        if (states[i] !== undefined) m.codec.write(w, states[i]);
      }
    },
    read: (r) => read(r),
    readChange: read,
    blend: (a, b, part) => members.map((m, i) => m.codec.blend(a[i], b[i], part)),
    distance: (a, b) => members.reduce((most, m, i) => Math.max(most, m.codec.distance(a[i], b[i])), 0),
  });
}

export function oneofCodec(type: { options: readonly [name: string, codec: Codec][]; initial?: Plain }): Codec {
  const { options, initial = [0] } = type;
  const option = (tag: number) => options[tag - 1] as [string, Codec];
  const inner = (tag: number) => option(tag)[1];
  const tagged = (tag: number, members: (codec: Codec) => Plain) => (tag ? [tag, members(inner(tag))] : [0]);
  const read = (r: BitReader) => tagged(r.upTo(options.length), (codec) => codec.read(r));
  return codecOf({
    initial,
    ...holding(options.map(([, codec]) => codec)),
    resolve: ([tag, members], find) => tagged(tag, (codec) => codec.resolve(members, find)),
    take: (given) =>
      tagged(options.findIndex(([name]) => name === given?.kind) + 1, (codec) => codec.take(given.value)),
    show: ([tag, members], find) => (tag ? { kind: option(tag)[0], value: inner(tag).show(members, find) } : null),
    quantize: ([tag, members]) => tagged(tag, (codec) => codec.quantize(members)),
    dequantize: ([tag, members]) => tagged(tag, (codec) => codec.dequantize(members)),
    write(w, [tag, members]) {
      w.upTo(tag, options.length);
      if (tag) inner(tag).write(w, members);
    },
    read,
    readChange: (r, [tag, members], prior, pace) =>
      !tag || r.bool()
        ? read(r)
        : [tag, inner(tag).readChange(r, members, prior?.[0] === tag ? prior[1] : undefined, pace)],
  });
}
