import { type BitReader, refuse } from "./bits.ts";

/** A canonical prefix code. */
export interface PrefixCode {
  /** For each length from 1 on, the symbols whose codes are that long, in order. */
  readonly byLength: readonly (readonly number[])[];
  /**
   * By the next byte of the stream: 16 times the symbol that it starts with, plus the length of its code. An entry is 0
   * until that byte has been met, so a code that is never read costs nothing.
   */
  lookup: Uint16Array | undefined;
}

const LONGEST_CODE = 15;

/** A length of 0 is no code. */
export function prefixCode(lengths: readonly number[]): PrefixCode {
  const byLength: number[][] = [];
  for (let length = 1, unused = 1; length <= LONGEST_CODE; length++) {
    const symbols = [...lengths.keys()].filter((symbol) => lengths[symbol] === length);
    unused = 2 * unused - symbols.length;
    if (unused < 0) refuse("a code's lengths make no prefix code");
    byLength.push(symbols);
  }
  return { byLength, lookup: undefined };
}

export function readSymbol(r: BitReader, code: PrefixCode): number {
  code.lookup ??= new Uint16Array(256);
  const next = r.peek();
  const entry = code.lookup[next & 255] || findSymbol(code, next);
  r.skip(entry & 15);
  return entry >> 4;
}

/** Works out the entry for some bits, and keeps it if one byte decides it. */
function findSymbol({ byLength, lookup }: PrefixCode, next: number): number {
  let rank = 0; // among the codes of this length
  for (let length = 1; length <= LONGEST_CODE; length++) {
    const symbols = byLength[length - 1] as number[];
    rank = 2 * rank + ((next >> (length - 1)) & 1);
    if (rank < symbols.length) {
      const entry = 16 * (symbols[rank] as number) + length;
      if (length <= 8) (lookup as Uint16Array)[next & 255] = entry;
      return entry;
    }
    rank -= symbols.length;
  }
  return refuse("some bits are no symbol");
}
