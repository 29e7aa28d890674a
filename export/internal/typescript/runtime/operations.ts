// The operations of expressions that JavaScript lacks, on plain values.

import type { Plain } from "./codec.ts";
import { exact, type Int, sum, wrap64 } from "./integers.ts";
import type { Octets } from "./utf8.ts";
import { type Vector, zip } from "./vectors.ts";

// Ints, which wrap at 64 bits.
export const intAdd = (a: Int, b: Int) => wrap64(sum(a, b));
export const intSubtract = (a: Int, b: Int) => wrap64(sum(a, -b));
export const intMultiply = (a: Int, b: Int) => wrap64(exact(BigInt(a) * BigInt(b)));
export const intRemainder = (a: Int, b: Int) => b && exact(BigInt(a) % BigInt(b));
export const intNegate = (a: Int) => intSubtract(0, a);
export const intAbs = (a: Int) => (a < 0 ? intNegate(a) : a);
export const intMin = (a: Int, b: Int) => (a < b ? a : b);
export const intMax = (a: Int, b: Int) => (a > b ? a : b);

// Floats and vectors.
export const power = (a: number, b: number) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b);
export const vectorAdd = (a: Vector, b: Vector) => zip(a, b, (x, y) => x + y);
export const vectorSubtract = (a: Vector, b: Vector) => zip(a, b, (x, y) => x - y);
export const vectorMultiply = (a: Vector, b: Vector | number) => zip(a, b, (x, y) => x * y);
export const vectorDivide = (a: Vector, b: Vector | number) => zip(a, b, (x, y) => x / y);
export const cross = ([ax, ay, az]: Plain, [bx, by, bz]: Plain) => [
  ay * bz - az * by,
  az * bx - ax * bz,
  ax * by - ay * bx,
];

/** Unlike `same`, it takes 0 and -0 as one, and NaN as nothing. */
export function equal(a: Plain, b: Plain): boolean {
  return Array.isArray(a) ? a.length === b.length && a.every((item, i) => equal(item, b[i])) : a === b;
}

// Text and containers. What is not there reads as `otherwise`.
export const concat = (a: Octets, b: Octets) => (a.length + b.length > 2 ** 20 ? a : a + b);
export const characters = (text: Octets) => text.replace(/[\x80-\xbf]/g, "").length;
export const flagSet = (places: number[]) => [...new Set(places)].sort((a, b) => a - b);
export const hasItem = (items: Plain[], item: Plain) => items.some((other) => equal(item, other));
export const itemAt = (items: readonly Plain[], index: Int, otherwise?: Plain) => items.at(Number(index)) ?? otherwise;
export const hasKey = (pairs: Plain[], key: Plain) => pairs.some(([k]) => k === key);
export const lookUp = (pairs: Plain[], key: Plain, otherwise: Plain) =>
  pairs.find(([k]) => k === key)?.[1] ?? otherwise;
export const optionOf = ([held, members]: Plain, tag: number, otherwise: Plain) => (held === tag ? members : otherwise);
