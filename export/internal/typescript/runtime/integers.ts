/** An exact integer: a number while that is safe, and a bigint only beyond. So `===` and `<` just work. */
export type Int = number | bigint;

export const MIN_INT64 = -(2n ** 63n);
export const MAX_INT64 = 2n ** 63n - 1n;

/** Puts a whole number in the form of an Int. */
export function exact(n: number | bigint): Int {
  const near = Number(n);
  return Number.isSafeInteger(near) ? near + 0 : BigInt(n); // adding 0 turns -0 into 0
}

export function sum(a: Int, b: Int): Int {
  if (typeof a === "number" && typeof b === "number" && Math.abs(a + b) <= Number.MAX_SAFE_INTEGER) return a + b;
  return exact(BigInt(a) + BigInt(b));
}

/** Unlike `-n`, it never gives -0, which would slow down all the arithmetic that follows. */
export function negated(n: Int): Int {
  return n && -n;
}

/** n times 2 to some power, rounded down. */
export function shifted(n: Int, power: number): Int {
  if (power === 0) return n;
  if (typeof n === "bigint") return exact(n << BigInt(power));
  return exact(power > 0 && power < 31 ? n * (1 << power) : Math.floor(n * 2 ** power));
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
