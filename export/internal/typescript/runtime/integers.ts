/** An exact integer: a number while that is safe, and a bigint only beyond. So `===` and `<` just work. */
export type Int = number | bigint;

export const MIN_INT64 = -(2n ** 63n);
export const MAX_INT64 = 2n ** 63n - 1n;

/** Puts a whole number in the form of an Int. */
export function exact(n: number | bigint): Int {
  const near = Number(n);
  // The result of `|` is never -0, and engines hold it unboxed, as they then do all that is worked out from it.
  if ((near | 0) === near) return near | 0;
  return Number.isSafeInteger(near) ? near : BigInt(n);
}

export function sum(a: Int, b: Int): Int {
  if (typeof a === "number" && typeof b === "number" && Math.abs(a + b) <= Number.MAX_SAFE_INTEGER) return a + b;
  return exact(BigInt(a) + BigInt(b));
}

/** Whether n has 28 bits at most. Nearly all do, and their arithmetic needs no care. */
export function isSmall(n: Int): n is number {
  return typeof n === "number" && n < 0x10000000 && n > -0x10000000;
}

/** n with some zero bits put below it. */
export function shifted(n: Int, bits: number): Int {
  if (bits === 0) return n;
  return exact(typeof n === "number" && bits < 31 ? n * (1 << bits) : BigInt(n) << BigInt(bits));
}

/** n without its lowest bits, and so rounded down. */
export function coarsened(n: Int, bits: number): Int {
  if (bits === 0) return n;
  return isSmall(n) && bits < 32 ? n >> bits : exact(BigInt(n) >> BigInt(bits));
}

/** Wraps as a 64-bit integer does. */
export function wrap64(n: Int, unsigned = false): Int {
  if (typeof n === "number" && !(unsigned && n < 0)) return n;
  return exact(unsigned ? BigInt.asUintN(64, BigInt(n)) : BigInt.asIntN(64, BigInt(n)));
}

export function clamp<T extends Int>(n: T, lo: T, hi: T): T {
  const raised = n < lo ? lo : n;
  return raised > hi ? hi : raised;
}

/** The nearest whole number, halves away from zero. */
export function round(x: number): number {
  return x < 0 ? -Math.round(-x) : Math.round(x);
}

/** Cuts towards zero, and holds within what a signed or an unsigned 64-bit integer can be. NaN gives 0. */
export function wholeNumber(x: number | bigint): Int {
  return exact(clamp<Int>(typeof x === "bigint" ? x : Math.trunc(x) || 0, MIN_INT64, 2n ** 64n - 1n));
}

/** The bits needed for n, which is not negative. */
export function bitLength(n: Int): number {
  return n < 2 ** 32 ? 32 - Math.clz32(Number(n)) : n.toString(2).length;
}

/** The Golomb order of the gaps between `count` places among `total`. */
export function gapOrder(total: number, count: number): number {
  return bitLength(Math.floor(total / (count || 1) / 2));
}

export function zigzag(n: Int): Int {
  return n < 0 ? sum(-n, sum(-n, -1)) : sum(n, n);
}

export function unzigzag(n: Int): Int {
  if (typeof n === "number" && n < 2 ** 31) return (n >> 1) ^ -(n & 1);
  const wide = BigInt(n);
  return exact((wide >> 1n) ^ -(wide & 1n));
}

export function modulo(x: number, n: number): number {
  return ((x % n) + n) % n;
}
