// A schema, as its description gives it. A value of one of its types has three forms:
//
//   the game's  ─take→  plain  ─quantize→    state  ─write→  bits
//               ←show─         ←dequantize─         ←read──
//
// Expressions, defaults, interpolation and the mapping between versions work on plain values:
//
//   int, ref        an Int; a null ref is 0      string, bytes   Octets
//   enum            its place                    array, struct   an array of items or members
//   class           its place plus 1; null is 0  map             an array of [key, value], by key
//   flags           the places that are set      oneof           [tag, members]; null is [0]
//   vectors         an array of numbers          custom          as its `like`, or else the game's own
//
// Neither a plain value nor a state is ever altered, so snapshots share what did not change.

import type { BitReader, BitWriter } from "./bits.ts";
import type { Int } from "./integers.ts";
import type { Numbers } from "./numbers.ts";

// biome-ignore lint/suspicious/noExplicitAny: the schema gives the type, and only at run time
export type Plain = any;
export type State = Plain;

// The kinds of type, as a description numbers them.
export const BOOL = 0;
export const INT = 1;
export const FLOAT = 2;
export const VEC2 = 3;
export const VEC3 = 4;
export const ANGLE = 5;
export const ROTATOR = 6;
export const NORMAL = 7;
export const QUAT = 8;
export const ENUM = 9;
export const FLAGS = 10;
export const STRING = 11;
export const BYTES = 12;
export const ARRAY = 13;
export const MAP = 14;
export const STRUCT = 15;
export const ONEOF = 16;
export const REF = 17;
export const CLASS = 18;
export const CUSTOM = 19;

export const PREDICT_LINEAR = 1;
export const PREDICT_NONE = 2;

/** How many floats a value of a type is: 0 unless it is a float, a vector or a rotation. */
export function axesOf({ kind }: TypeInfo): number {
  if (kind < FLOAT || kind > QUAT) return 0;
  if (kind === FLOAT || kind === ANGLE) return 1;
  return kind === VEC2 ? 2 : kind === QUAT ? 4 : 3;
}

export interface Named {
  readonly name: string;
  /** Its former names. */
  readonly was: readonly string[];
}

/** The place in a list of the item that has a name now, or -1. */
export function placeNamed(list: readonly Named[], name: string): number {
  return list.findIndex((item) => item.name === name);
}

/** A type has only the options of its kind. A struct's has the struct's name. */
export interface TypeInfo extends Named {
  kind: number;
  /** The default. */
  initial: Plain;
  predict: number;
  /** An order for all lanes, or one for each. -1 is auto. */
  codes: number[];
  /** How many values it holds, with structs and fixed arrays spelled out. */
  size: number;
  /** The same, with every list at its `max`. */
  fullSize: number;
  /** Whether a reference can be inside it. A map's key does not count, since it stays an id. */
  refers: boolean;
  /** Whether a custom serializer's state can be inside it. */
  opaque: boolean;
  /** Set if its state is a few integers. */
  numbers: Numbers;

  /** Of an int; or of each axis of a float on a grid, or one for all. Empty if it has none. */
  ranges: [lo: Int, hi: Int][];
  unsigned: boolean;
  bits: number;
  precision: number;
  /** The values of an enum or of flags, or all the classes. */
  names: Named[];
  /** The plain values of the classes that it can hold, null first. */
  allowed: number[];
  max: number;
  fixed: boolean;
  key: TypeInfo;
  item: TypeInfo;
  fields: FieldInfo[];
  /** The places of the fields with `derive` or `else`, each after those that it reads. */
  order: number[];
  options: TypeInfo[];

  like: TypeInfo | undefined;
  custom: CustomCoder;
}

/** Codes a custom type. */
export interface CustomCoder {
  /** Its serializer's name, version and config, as one text. Undefined if the game lacks it, and values are skipped. */
  readonly serializer: string | undefined;
  quantize(plain: Plain): State;
  dequantize(state: State): Plain;
  read(r: BitReader, base: State): State;
  write(w: BitWriter, state: State): void;
}

/** A custom type, as its description gives it. */
export interface CustomType {
  readonly name: string;
  readonly version: number;
  readonly config: string;
  readonly standsIn: boolean;
  readonly like: TypeInfo | undefined;
}

/** Gives what a custom type has besides its sizes, or undefined if its `like` stands in for it. */
export type CustomMaker = (type: CustomType) => Pick<TypeInfo, "custom" | "initial"> | undefined;

/** An expression on the members or fields beside it. Only `simulate` reads `dt` and `self`. */
export type Formula = (siblings: readonly Plain[], dt?: number, self?: number) => Plain;

/** The steps of reading a description that a tree needs. */
export interface TreeSource {
  uint(most?: number): number;
  list<T>(item: () => T): T[];
  entry(): TypeInfo;
  value(type: TypeInfo): Plain;
}

/** A class's field, a struct's member or a call's argument. */
export interface FieldInfo extends Named {
  readonly type: TypeInfo;
  /** `replicate: false` */
  readonly local: boolean;
  /** Whether it is neither local nor derived. */
  readonly sent: boolean;
  /** Whether the reader works `if` out, and no bit says it. */
  readonly free: boolean;
  /** The places of the fields that its `else` or `derive` reads. */
  readonly reads: number[];
  /** The same for its `if`. */
  readonly ifReads: number[];
  /** Its default, quantized and dequantized if it is sent. */
  readonly resting: Plain;
  if?: Formula;
  else?: Formula;
  derive?: Formula;
  notify?: boolean;
  /** Whether it has `accuracy`. */
  estimated?: boolean;
  /** The size of a jump that is not smoothed, which may be Infinity. Without it, nothing is. */
  smooth?: number;
  simulate?: Formula;
}

export interface CallInfo extends Named {
  readonly toServer: boolean;
  readonly reliable: boolean;
  /** A struct. */
  readonly args: TypeInfo;
  /** If it is an input: the place of the field that holds the number of the last one that the server ran. */
  input?: number;
}

/** A class, with all that it inherits. */
export interface ClassInfo extends Named {
  readonly index: number;
  /** Itself, and then its ancestors. */
  lineage: ClassInfo[];
  /** A struct of its fields. */
  body: TypeInfo;
  calls: CallInfo[];
  /** Whether it has `baseline: sent`. */
  chained: boolean;
}

export interface SchemaInfo {
  readonly tickRate: number;
  readonly version: number;
  readonly classes: readonly ClassInfo[];
  /** The fitted tables, by the name of what each codes. */
  readonly fitted: readonly (readonly [name: string, entry: Uint8Array])[];
}

/** Whether two states of one type, or two plain values, are the same bit for bit. */
export function same(a: State, b: State): boolean {
  if (!Array.isArray(a)) return Object.is(a, b);
  if (a === b) return true;
  if (a.length !== b?.length) return false;
  for (let i = 0; i < a.length; i++) if (!same(a[i], b[i])) return false;
  return true;
}

/** Changes each part of a container, whether a plain value or a state. Any other value stays as it is. */
export function mapParts(type: TypeInfo, value: Plain, change: (type: TypeInfo, part: Plain) => Plain): Plain {
  switch (type.kind) {
    case ARRAY:
      return value.map((item: Plain) => change(type.item, item));
    case MAP:
      return value.map(([key, item]: Plain) => [change(type.key, key), change(type.item, item)]);
    case STRUCT:
      return type.fields.map((field, i) => change(field.type, value[i]));
    case ONEOF:
      return value[0] ? [value[0], change(type.options[value[0] - 1] as TypeInfo, value[1])] : value;
    default:
      return value;
  }
}

/** A list of n items, each made from its place. */
export function listOf<T>(n: number, make: (i: number) => T): T[] {
  const items: T[] = [];
  while (items.length < n) items.push(make(items.length));
  return items;
}

/** Orders a map's pairs. */
export function byKey([a]: Plain, [b]: Plain): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
