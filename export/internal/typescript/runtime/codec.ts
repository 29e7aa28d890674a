// A value has three forms, and a codec converts one type between them:
//
//   the game's  ─take→  plain  ─quantize→    state  ─write→  bits
//               ←show─         ←dequantize─         ←read──
//
// Expressions, defaults and interpolation work on plain values:
//
//   int, ref        an Int; a null ref is 0      string, bytes   Octets
//   enum            its place                    array, struct   an array of items or members
//   class           its place plus 1; null is 0  map             an array of [key, value], by key
//   flags           the places that are set      oneof           [tag, members]; null is [0]
//   vectors         an array of numbers          custom          as its `like`, or else the game's own
//
// Neither a plain value nor a state is ever altered, so snapshots share what did not change.

import type { Replica } from "./api.ts";
import { atMost, type BitReader, type BitWriter } from "./bits.ts";
import { bitLength, type Int } from "./integers.ts";

// biome-ignore lint/suspicious/noExplicitAny: the schema gives the type, and only at run time
export type Plain = any;
export type State = Plain;

/** The ticks from the baseline to now, and from the prior to the baseline. */
export interface Pace {
  readonly ahead: number;
  readonly behind: number;
}

export type Finder = (id: Int) => Replica | null;

export interface Codec {
  /** The type's default. */
  readonly initial: Plain;
  /** Whether it is a float or a vector. */
  readonly floating: boolean;
  /** Whether a reference can be inside it. */
  readonly refers: boolean;
  /** Whether a custom serializer's state can be inside it. Those cannot be compared. */
  readonly opaque: boolean;
  take(value: Plain): Plain;
  /** Makes null each reference to an object that is not found. */
  resolve(plain: Plain, find: Finder): Plain;
  show(plain: Plain, find: Finder): unknown;
  quantize(plain: Plain): State;
  dequantize(state: State): Plain;
  write(w: BitWriter, state: State): void;
  read(r: BitReader): State;
  /** `prior` is undefined when there is none. */
  readChange(r: BitReader, base: State, prior: State, pace: Pace): State;
  /** The value that is a part, from 0 to 1, of the way from a to b. */
  blend(a: Plain, b: Plain, part: number): Plain;
  /** The size of a jump, as `snap` measures it. */
  distance(a: Plain, b: Plain): number;
}

function unchanged(value: Plain): Plain {
  return value;
}

const PLAIN_CODEC = {
  initial: undefined,
  floating: false,
  refers: false,
  opaque: false,
  take: unchanged,
  resolve: unchanged,
  show: unchanged,
  quantize: unchanged,
  dequantize: unchanged,
  write: unchanged,
  read: unchanged,
  blend: unchanged,
  distance: () => 0,
};

/** Completes a codec. By default the three forms are one, a change is the full value, and nothing blends. */
export function codecOf(parts: Partial<Codec> & Pick<Codec, "initial" | "read" | "write">): Codec {
  return { ...PLAIN_CODEC, readChange: parts.read, ...parts };
}

/** What a container has from the types inside it. */
export function holding(inner: readonly Codec[]): Pick<Codec, "refers" | "opaque"> {
  return { refers: inner.some((codec) => codec.refers), opaque: inner.some((codec) => codec.opaque) };
}

/** Whether two states of one type, or two plain values, are the same bit for bit. */
export function same(a: State, b: State): boolean {
  return Object.is(a, b) || (Array.isArray(a) && a.length === b?.length && sameItems(a, b));
}

function sameItems(a: State[], b: State[]): boolean {
  for (let i = 0; i < a.length; i++) if (!same(a[i], b[i])) return false;
  return true;
}

/** Reads a bit for each of n entries. */
export function readMarks(r: BitReader, n: number): boolean[] {
  const marks: boolean[] = new Array(n);
  for (let i = 0; i < n; i++) marks[i] = r.bool();
  return marks;
}

/** Reads which of n entries are marked. */
export function readMask(r: BitReader, n: number): boolean[] {
  if (n <= 16) return n === 1 ? [true] : readMarks(r, n);
  const marks: boolean[] = new Array(n).fill(false);
  const count = atMost(r.golomb(0), n);
  for (let i = 0, at = 0; i < count; i++) {
    at += atMost(r.golomb(bitLength(Math.floor(n / count)) - 1), n - 1 - at);
    marks[at++] = true;
  }
  return marks;
}
