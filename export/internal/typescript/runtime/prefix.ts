import { type BitReader, refuse } from "./bits.ts";

/** A canonical prefix code: for each length from 1 on, the symbols whose codes are that long, in order. */
export type PrefixCode = readonly (readonly number[])[];

const LONGEST_CODE = 15;

/** A length of 0 is no code. */
export function prefixCode(lengths: readonly number[]): PrefixCode {
  const code: number[][] = [];
  for (let length = 1, unused = 1; length <= LONGEST_CODE; length++) {
    const symbols = [...lengths.keys()].filter((symbol) => lengths[symbol] === length);
    unused = 2 * unused - symbols.length;
    if (unused < 0) refuse("a code's lengths make no prefix code");
    code.push(symbols);
  }
  return code;
}

export function readSymbol(r: BitReader, code: PrefixCode): number {
  let rank = 0; // among the codes of this length
  for (let length = 0; length < LONGEST_CODE; length++) {
    const symbols = code[length] as number[];
    rank = 2 * rank + r.bits(1);
    if (rank < symbols.length) return symbols[rank] as number;
    rank -= symbols.length;
  }
  return refuse("some bits are no symbol");
}
