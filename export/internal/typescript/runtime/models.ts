// The rules by which a lane's changes are coded: the default ones, and those that a design has fitted.

import type { BitReader } from "./bits.ts";
import type { Int } from "./integers.ts";
import { type PrefixCode, prefixCode } from "./prefix.ts";
import { listOf, type Plain } from "./types.ts";

/** Codes the error of a guess. Its lowest `shift` bits are raw, and the rest choose a symbol. */
export type CodeTable = readonly [code: PrefixCode, shift: number];

export interface LaneRules {
  /** In the guess, in 256ths. */
  readonly weights: readonly [a: number, b: number, c: number, correction: number];
  /** In the level, in 64ths. */
  readonly factors: readonly [speed: number, roughness: number, age: number, sibling: number, lean: number];
  /** Values that have a symbol each. A relative one is a difference from the baseline. */
  readonly literals: readonly (readonly [relative: boolean, value: Int])[];
  /** There is a table for each level from this one on. With no table, the lane goes whole. */
  readonly lowest: number;
  readonly tables: readonly (CodeTable | undefined)[];
}

/** By regime. With no rules, the lane goes whole. */
export type LaneModel = readonly (LaneRules | undefined)[];

/** Each digit is the length of a symbol's code. The first four are for errors of about 0.5, 1, 2 and 4. */
const DEFAULT_CODES = [
  "667123567887999ababbbbbbbbbbbbbbb",
  "87812355678789aabbccddddddccccccc",
  "8761334556656789aabbccddccccccccc",
  "876233344554556789aabbcbccccccccc",
  "6671344556656676778899bacbccccccc",
  "561245667776778888a9aacbccccccccc",
];
const WIDE_CODE = 4;
const RESTING_CODE = 5;
const defaultCodes: PrefixCode[] = [];

function defaultTable(which: number, shift: number): CodeTable {
  defaultCodes[which] ??= prefixCode([...(DEFAULT_CODES[which] as string)].map((digit) => Number.parseInt(digit, 16)));
  return [defaultCodes[which], shift];
}

/** All that a lane's default rules depend on. */
export interface LaneTraits {
  /** The raw bits of an error that nothing foretells. */
  readonly shift: number;
  /** The lane goes whole where its errors are expected to be about this wide; 0 for never. */
  readonly width: number;
  /** The design's own `code`, or -1. */
  readonly code: number;
  /** Whether it is one of several lanes, and so may be written without having changed. */
  readonly component: boolean;
  /** Whether it is the bit pattern of a float. */
  readonly pattern: boolean;
  /** Whether one step is enough to expect another. */
  readonly carriesOn: boolean;
}

export function defaultModel({ shift, width, code, component, pattern, carriesOn }: LaneTraits): LaneModel {
  const sized = listOf(4 * 37, (level) => {
    const size = level >> 2;
    return width > 0 && size >= width ? undefined : defaultTable(Math.min(size, 3), Math.max(size - 3, 0));
  });
  const unknown = [defaultTable(component && pattern ? RESTING_CODE : WIDE_CODE, shift)];
  const rules = (tables: LaneRules["tables"], lowest = 0, factors: number[] = [], weights = [0, 0, 0, 0]) => ({
    weights: weights as Plain,
    factors: listOf(5, (i) => factors[i] ?? 0) as Plain,
    literals: [],
    lowest,
    tables: code < 0 ? tables : [defaultTable(WIDE_CODE, code)],
  });
  return [
    undefined,
    rules(unknown),
    carriesOn ? rules(sized, 5, [48], [256, 0, 0, 256]) : rules(sized, 4, [64]),
    rules(component && !pattern ? [defaultTable(WIDE_CODE, 0)] : unknown),
    rules(sized, 0, [64]),
    rules(sized, 5, [18, 46, 16], [192, 48, 16, 256]),
  ];
}

/** Reads the one symbol that marks some entries of a mask. It sets the flags of those that were open to MARKED or 0. */
export type MaskGroup = (r: BitReader, flags: number[]) => void;

export interface FittedEntry {
  /** A float has one model for its patterns, and one for its steps on a grid of some spacing. */
  readonly lanes: readonly { spacing: number; words: LaneModel; steps: LaneModel }[];
  readonly masks: readonly { entries: number; groups: readonly MaskGroup[] }[];
}
