// The types whose state is a few integers, each in a lane.

import type { ChangeReader, Turning } from "./changes.ts";
import { directionNumbers } from "./directions.ts";
import { floatNumbers } from "./floats.ts";
import { setNumbers } from "./sets.ts";
import type { Timing } from "./lanes.ts";
import type { FittedEntry } from "./models.ts";
import { bitLength, clamp, exact, type Int, MAX_INT64, MIN_INT64, modulo, round, sum } from "./integers.ts";
import {
  ANGLE,
  axesOf,
  BOOL,
  CLASS,
  ENUM,
  FLAGS,
  INT,
  listOf,
  NORMAL,
  type Plain,
  QUAT,
  REF,
  ROTATOR,
  type TypeInfo,
} from "./types.ts";
import { READS_ANGLES, READS_DIRECTIONS, READS_GRIDS, READS_IEEE_FLOATS, READS_SETS } from "./uses.ts";

export interface Lane {
  readonly lo: Int;
  readonly hi: Int;
  /** The bits of its full value; undefined if that is a varint. */
  readonly width: number | undefined;
  /** Whether hi + 1 is the same as lo. */
  readonly wraps: boolean;
}

export interface Numbers {
  readonly lanes: readonly Lane[];
  quantize(plain: Plain): Int[];
  /** The state starts at `at`. */
  dequantize(cells: Plain, at: number): Plain;
  /** Only IEEE floats have these two. */
  changes?(fitted: FittedEntry["lanes"]): ChangeReader;
  isMalformed?(lane: Int): boolean;
  /** Only quats have this. */
  turning?(past: readonly Int[][], at: number, timing: Timing, level: number): Turning;
}

export function laneOf(lo: Int, hi: Int, ranged = true, wraps = false): Lane {
  return { lo: exact(lo), hi: exact(hi), width: ranged ? bitLength(sum(hi, -lo)) : undefined, wraps };
}

/** The greatest number in that many bits. */
export function allOnes(bits: number): Int {
  return sum(exact(2 ** bits), -1);
}

export function oneLane(lane: Lane, quantize: (plain: Plain) => Int, dequantize = (n: Plain) => n): Numbers {
  return { lanes: [lane], quantize: (plain) => [quantize(plain)], dequantize: (cells, at) => dequantize(cells[at]) };
}

/** The value of so many steps. It divides where it can, since 7 / 100 is the float nearest 0.07 and 7 * 0.01 is not. */
export function gridValue(steps: Int, precision: number): number {
  const divisor = round(1 / precision);
  return divisor > 1 && 1 / divisor === precision ? Number(steps) / divisor : Number(steps) * precision;
}

/** Gives undefined for a kind that the design does not send, which then only an expression can have. */
export function numbersOf(type: TypeInfo): Numbers | undefined {
  const { kind, names } = type;
  if (kind === BOOL) return oneLane(laneOf(0, 1), Number, Boolean);
  if (kind === ENUM) return oneLane(laneOf(0, names.length - 1), Number);
  if (kind === REF) return oneLane(laneOf(0, allOnes(64), false), exact);
  if (kind === INT) {
    const [lo, hi] = type.ranges[0] ?? [MIN_INT64, MAX_INT64];
    return oneLane(laneOf(lo, hi, type.ranges.length > 0), (n) => clamp(n, lo, hi));
  }
  if (kind === FLAGS || kind === CLASS) return READS_SETS ? setNumbers(type) : undefined;
  if (kind === NORMAL || kind === QUAT) return READS_DIRECTIONS ? directionNumbers(type) : undefined;
  if (kind === ANGLE || kind === ROTATOR) return READS_ANGLES ? angleNumbers(type) : undefined;
  if (type.bits) return READS_IEEE_FLOATS ? floatNumbers(type) : undefined;
  return READS_GRIDS ? gridNumbers(type) : undefined;
}

/** For floats, angles, and the vectors that are made of them axis by axis. */
export function byAxis(
  type: TypeInfo,
  lanes: readonly Lane[],
  quantize: (x: number, lane: Lane) => Int,
  dequantize: (n: Int) => number,
): Numbers {
  // Only a range gives an infinite value somewhere to go.
  const usable = (x: number) => (type.ranges.length > 0 ? !Number.isNaN(x) : Number.isFinite(x));
  return {
    lanes,
    quantize: (plain) =>
      [plain].flat().map((x, axis) => quantize(usable(x) ? x : [type.initial].flat()[axis], lanes[axis] as Lane)),
    dequantize(cells, at) {
      const x = dequantize(cells[at]);
      if (lanes.length === 1) return x;
      const y = dequantize(cells[at + 1]);
      return lanes.length === 2 ? [x, y] : [x, y, dequantize(cells[at + 2])];
    },
  };
}

function angleNumbers(type: TypeInfo): Numbers {
  const steps = 2 ** type.bits;
  const precision = 360 / steps;
  return byAxis(
    type,
    listOf(axesOf(type), () => laneOf(0, steps - 1, true, true)),
    (x) => modulo(round((x % 360) / precision), steps),
    (n) => Number(n) * precision,
  );
}

function gridNumbers(type: TypeInfo): Numbers {
  const { precision, ranges } = type;
  const end = (x: Int, outward: (q: number) => number) => {
    const q = Number(x) / precision;
    return exact(Math.abs(q - round(q)) <= Math.abs(q) * 1e-14 ? round(q) : outward(q));
  };
  const lanes = listOf(axesOf(type), (axis) => {
    const range = ranges[axis] ?? ranges[0];
    return range ? laneOf(end(range[0], Math.floor), end(range[1], Math.ceil)) : laneOf(-(2n ** 62n), 2n ** 62n, false);
  });
  return byAxis(
    type,
    lanes,
    (x, { lo, hi }) => exact(clamp<Int>(round(x / precision), lo, hi)),
    (n) => gridValue(n, precision),
  );
}
