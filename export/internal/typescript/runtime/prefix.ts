import { type BitReader, refuse } from "./bits.ts";

/** A canonical prefix code. The key of each symbol is a one bit, and then its code. */
export type PrefixCode = ReadonlyMap<number, number>;

const LONGEST_CODE = 15;

/** Shorter codes come first, and those of one length are in order of symbol. A length of 0 is no code. */
export function prefixCode(lengths: readonly number[]): PrefixCode {
  const code = new Map<number, number>();
  for (let length = 1, next = 2; length <= LONGEST_CODE; length++, next *= 2) {
    for (const [symbol, own] of lengths.entries()) if (own === length) code.set(next++, symbol);
    if (next > 2 << length) refuse("a code's lengths make no prefix code");
  }
  return code;
}

export function readSymbol(r: BitReader, code: PrefixCode): number {
  for (let key = 1; key < 1 << LONGEST_CODE; ) {
    key = 2 * key + r.bits(1);
    const symbol = code.get(key);
    if (symbol !== undefined) return symbol;
  }
  return refuse("some bits are no symbol");
}
