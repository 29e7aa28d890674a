// Codecs for the types that are not floats, text or containers.

import type { Replica } from "./api.ts";
import { type Codec, codecOf } from "./codec.ts";
import { clamp, exact, type Int, MAX_INT64, MIN_INT64, round, truncate } from "./integers.ts";
import { type Coding, type Lane, lanesOf } from "./lane.ts";

export function boolCodec({ initial = false }: { initial?: boolean } = {}): Codec {
  return codecOf({ initial, read: (r) => r.bool(), write: (w, state) => w.bool(state) });
}

export function intCodec(type: Coding & { range?: readonly [Int, Int]; initial?: Int } = {}): Codec {
  const { range, initial = 0 } = type;
  const [lo, hi] = range ?? [MIN_INT64, MAX_INT64];
  const [lane] = lanesOf([{ lo, hi, kind: "int", unranged: !range }], type) as [Lane];
  return codecOf({
    initial,
    take: (value) =>
      typeof value === "bigint" ? exact(value) : Number.isNaN(value) ? initial : truncate(round(value)),
    show: typeof lo === "bigint" || typeof hi === "bigint" ? (plain) => BigInt(plain) : (plain) => Number(plain),
    quantize: (plain) => clamp(plain, lo, hi),
    write: (w, state) => lane.write(w, state),
    read: (r) => lane.read(r),
    readChange: (r, base, prior, pace) => lane.readChange(r, base, prior, pace),
    blend: (a, b, part) => (a === b ? a : truncate(round(Number(a) + (Number(b) - Number(a)) * part))),
    distance: (a, b) => Math.abs(Number(b) - Number(a)),
  });
}

export function enumCodec({ names, initial = 0 }: { names: readonly string[]; initial?: number }): Codec {
  return codecOf({
    initial,
    take: (name) => (names.includes(name) ? names.indexOf(name) : initial),
    show: (place) => names[place],
    write: (w, place) => w.upTo(place, names.length - 1),
    read: (r) => r.upTo(names.length - 1),
  });
}

export function flagsCodec({ names, initial = [] }: { names: readonly string[]; initial?: number[] }): Codec {
  const places = [...names.keys()];
  return codecOf({
    initial,
    take: (set: string[]) => places.filter((place) => set.includes(names[place] as string)),
    show: (set: number[]) => set.map((place) => names[place]),
    write(w, set: number[]) {
      for (const place of places) w.bool(set.includes(place));
    },
    read: (r) => places.filter(() => r.bool()),
  });
}

/** `names` are all the schema's classes, and `allowed` the plain values of those that the type can hold. */
export function classCodec(type: { names: readonly string[]; allowed: readonly number[]; initial?: number }): Codec {
  const { names, allowed, initial = 0 } = type;
  return codecOf({
    initial,
    take: (name) => names.indexOf(name) + 1,
    show: (plain) => names[plain - 1] ?? null,
    quantize: (plain) => allowed.indexOf(plain) + 1,
    dequantize: (state) => allowed[state - 1] ?? 0,
    write: (w, state) => w.upTo(state, allowed.length),
    read: (r) => r.upTo(allowed.length),
  });
}

/** A reference that the game sees as its id: a map's key. */
export function idCodec(): Codec {
  return codecOf({ initial: 0, write: (w, id) => w.uint(id), read: (r) => r.uint() });
}

export function refCodec(): Codec {
  return codecOf({
    ...idCodec(),
    refers: true,
    take: (object: Replica | null) => object?.id ?? 0,
    resolve: (id, find) => (id !== 0 && find(id) ? id : 0),
    show: (id, find) => (id === 0 ? null : find(id)),
  });
}
