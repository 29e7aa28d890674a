import type { Plain } from "./codec.ts";
import { customCodec, standsIn } from "./custom.ts";
import { normalCodec, quatCodec } from "./directions.ts";
import { boolCodec, classCodec, enumCodec, flagsCodec, idCodec, intCodec, refCodec } from "./discrete.ts";
import { angleCodec, gridCodec, ieeeCodec } from "./floats.ts";
import { exact, type Int, round, sum, truncate, wrap64 } from "./integers.ts";
import { arrayCodec, mapCodec } from "./lists.ts";
import { oneofCodec, structCodec } from "./structs.ts";
import { bytesCodec, stringCodec } from "./text.ts";
import type { Octets } from "./utf8.ts";
import { dot, length, normalize, type Vector, zip } from "./vectors.ts";

/** The `==` of expressions: unlike `same`, it takes 0 and -0 as one, and NaN as nothing. */
function equal(a: Plain, b: Plain): boolean {
  return Array.isArray(a) ? a.length === b.length && a.every((item, i) => equal(item, b[i])) : a === b;
}

/** What a schema's description is written with: a codec for each type, and the operations of expressions. */
export const rt = {
  bool: boolCodec,
  int: intCodec,
  grid: gridCodec,
  ieee: ieeeCodec,
  angle: angleCodec,
  normal: normalCodec,
  quat: quatCodec,
  enum: enumCodec,
  flags: flagsCodec,
  string: stringCodec,
  bytes: bytesCodec,
  array: arrayCodec,
  map: mapCodec,
  struct: structCodec,
  oneof: oneofCodec,
  ref: refCodec,
  id: idCodec,
  class: classCodec,
  custom: customCodec,
  standsIn,

  // Ints, which wrap at 64 bits.
  add: (a: Int, b: Int): Int => wrap64(sum(a, b)),
  subtract: (a: Int, b: Int): Int => wrap64(sum(a, -b)),
  multiply: (a: Int, b: Int): Int => wrap64(exact(BigInt(a) * BigInt(b))),
  remainder: (a: Int, b: Int): Int => (b === 0 ? 0 : exact(BigInt(a) % BigInt(b))),
  negate: (a: Int): Int => wrap64(exact(-a)),
  abs: (a: Int): Int => (a < 0 ? wrap64(-a) : a),
  min: (a: Int, b: Int): Int => (a < b ? a : b),
  max: (a: Int, b: Int): Int => (a > b ? a : b),
  truncate,

  // Floats and vectors.
  round,
  power: (a: number, b: number) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b),
  plus: (a: Vector, b: Vector) => zip(a, b, (x, y) => x + y),
  minus: (a: Vector, b: Vector) => zip(a, b, (x, y) => x - y),
  times: (a: Vector, b: Vector | number) => zip(a, b, (x, y) => x * y),
  over: (a: Vector, b: Vector | number) => zip(a, b, (x, y) => x / y),
  cross: ([ax, ay, az]: Plain, [bx, by, bz]: Plain) => [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx],
  dot,
  length,
  normalize,

  // Text and containers. What is not there reads as `otherwise`.
  equal,
  concat: (a: Octets, b: Octets) => (a.length + b.length > 2 ** 20 ? a : a + b),
  characters: (text: Octets) => text.replace(/[\x80-\xbf]/g, "").length,
  flagSet: (places: number[]) => [...new Set(places)].sort((a, b) => a - b),
  includes: (items: Plain[], item: Plain) => items.some((other) => equal(item, other)),
  item: (items: readonly Plain[], index: Int, otherwise?: Plain): Plain => items.at(Number(index)) ?? otherwise,
  hasKey: (pairs: Plain[], key: Plain) => pairs.some(([k]) => k === key),
  lookUp: (pairs: Plain[], key: Plain, otherwise: Plain): Plain => pairs.find(([k]) => k === key)?.[1] ?? otherwise,
  option: ([held, members]: Plain, tag: number, otherwise: Plain): Plain => (held === tag ? members : otherwise),
};
