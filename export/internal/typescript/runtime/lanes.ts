// One integer on the wire: its full value, and its change against up to four states that the client holds.

import { atMost, type BitReader, type BitWriter, refuse } from "./bits.ts";
import {
  bitLength,
  clamp,
  coarsened,
  type Int,
  isSmall,
  MAX_INT64,
  negated,
  shifted,
  sum,
  unzigzag,
  wrap64,
} from "./integers.ts";
import type { LaneModel } from "./models.ts";
import type { Lane } from "./numbers.ts";
import { readSymbol } from "./prefix.ts";

// How a lane has been moving. Each regime has its own rules.
const FRESH = 0;
const UNKNOWN = 1;
const YOUNG = 2;
const STILL = 3;
const ERRATIC = 4;
const STEADY = 5;

// The first symbols of a table. Then come the baseline's value, the literals, and the classes of error.
const WHOLE_SYMBOL = 0;
const SWITCH_SYMBOL = 1;
const FIRST_LITERAL = 3;

/** A step is cut to this many bits, so that a guess is exact in a float. A small one needs no cut. */
const STEP_BITS = 28;

/** The ticks from the baseline to now, and then between older states. Empty if the baseline is a field's default. */
export type Gaps = readonly number[];

/** What a lane's history says of its next value. */
export class LaneMotion {
  base: Int = 0;
  regime = FRESH;
  /** Its last three steps, newest first and scaled to the baseline's age, and a quat's correction. All in 256ths. */
  a = 0;
  b = 0;
  c = 0;
  correction = 0;
  /** How far those steps differ, in 256ths, and the baseline's age in ticks. */
  roughness = 0;
  age = 0;
  /** How many low bits the steps have lost. */
  coarse = 0;
}

/** There is only one, since making one for every lane would take much of a client's time. */
const measured = new LaneMotion();

export function writeLane(w: BitWriter, { lo, width }: Lane, value: Int): void {
  if (width !== undefined) w.bits(sum(value, -lo), width);
  else if (lo) w.int(value);
  else w.uint(value);
}

export function readLane(r: BitReader, { lo, width }: Lane): Int {
  return width === undefined ? (lo ? r.int() : r.uint()) : sum(lo, r.wide(width));
}

/** Wraps a value that was worked out, and refuses one that is then out of range. */
export function inLane({ lo, hi, wraps }: Lane, n: Int): Int {
  if (wraps) return (lowBits(n) & (hi as number)) >>> 0;
  const value = wrap64(n, typeof hi === "bigint" && hi > MAX_INT64);
  return value >= lo && value <= hi ? value : refuse(`${value} is out of range`);
}

function lowBits(n: Int): number {
  return typeof n === "number" ? n : Number(BigInt.asUintN(32, n));
}

/** a - b: the short way round in a lane that wraps at so many bits, and otherwise as a signed 64-bit integer. */
function difference(a: Int, b: Int, wrapBits: number): Int {
  const straight = isSmall(a) && isSmall(b) ? a - b : wrap64(sum(a, -b));
  return wrapBits ? ((straight as number) << (32 - wrapBits)) >> (32 - wrapBits) : straight;
}

/** About 8 log2(2x + 1), for an x in 256ths. Only the top four bits count, so a wide one is first cut to fit in 31. */
function eighthBits(x: number): number {
  const cut = x < 0x40000000 ? 0 : 24;
  const n = cut ? (x + 128) / 0x1000000 : x + 128;
  const length = 32 - Math.clz32(n);
  return 8 * (length + cut - 8) + ((n >> (length - 4)) & 7);
}

/** The baseline's age over the ticks of the ith step, in 256ths. */
export function stepScale(gaps: Gaps, i: number): number {
  const gap = gaps[i + 1] as number;
  return Math.floor(((gaps[0] as number) * 256 + (gap >> 1)) / gap);
}

/** Measures one lane of some states, newest first, without its lowest `level` bits. The result lasts until the next. */
export function measure(past: readonly Int[][], lane: number, gaps: Gaps, level = 0, wrapBits = 0): LaneMotion {
  const m = measured;
  const count = past.length - 1;
  m.base = valueIn(past, 0, lane, level);
  m.a = m.b = m.c = m.correction = m.roughness = m.age = m.coarse = 0;
  m.regime = gaps.length > 0 ? UNKNOWN : FRESH;
  if (count === 0) return m;

  const prior = valueIn(past, 1, lane, level);
  const older = count > 1 ? valueIn(past, 2, lane, level) : 0;
  // A missing step repeats the oldest one that there is.
  const first = difference(m.base, prior, wrapBits);
  const second = count > 1 ? difference(prior, older, wrapBits) : first;
  const third = count > 2 ? difference(older, valueIn(past, 3, lane, level), wrapBits) : second;
  if (!(isSmall(first) && isSmall(second) && isSmall(third))) {
    m.coarse = Math.max(widthOf(first), widthOf(second), widthOf(third)) - STEP_BITS;
  }
  m.a = (coarsened(first, m.coarse) as number) * stepScale(gaps, 0);
  m.b = count > 1 ? (coarsened(second, m.coarse) as number) * stepScale(gaps, 1) : m.a;
  m.c = count > 2 ? (coarsened(third, m.coarse) as number) * stepScale(gaps, 2) : m.b;
  m.roughness = (Math.abs(m.a - m.b) + Math.abs(m.b - m.c)) * (count === 2 ? 2 : 1);
  m.age = gaps[0] as number;
  const moving = m.roughness < Math.abs(m.a) + Math.abs(m.b) ? STEADY : ERRATIC;
  m.regime = count === 1 ? YOUNG : first || second || third ? moving : STILL;
  return m;
}

function valueIn(past: readonly Int[][], state: number, lane: number, level: number): Int {
  return coarsened((past[state] as Int[])[lane] as Int, level);
}

function widthOf(step: Int): number {
  return bitLength(step < 0 ? -step : step);
}

/** How far a lane's new value is from repeating its last step. */
export function surprise(m: LaneMotion, value: Int, wrapBits: number): number {
  const moved = clamp(Number(difference(value, m.base, wrapBits)), -(2 ** STEP_BITS), 2 ** STEP_BITS);
  return eighthBits(Math.abs(moved * 256 - m.a));
}

/**
 * Reads a change. It gives the new value, which is yet to be wrapped; or else the symbol that stands in its place.
 * `sibling` is the surprise of the lane before.
 */
export function readLaneChange(
  r: BitReader,
  model: LaneModel,
  m: LaneMotion,
  sibling: number,
): Int | "whole" | "switch" {
  const rules = model[m.regime];
  if (!rules) return "whole";
  const { weights, factors, tables } = rules;
  const weighted = weights[0] * m.a + weights[1] * m.b + weights[2] * m.c + weights[3] * m.correction;
  const moved = Math.floor((weighted + 32768) / 65536);
  // How far the guess was from a whole number counts in the level, and says which side of it is likelier.
  const lean = weighted - moved * 65536;
  const expected =
    factors[0] * eighthBits(Math.abs(m.a) + Math.abs(m.b) + Math.abs(m.c)) +
    factors[1] * eighthBits(m.roughness) +
    factors[2] * eighthBits(m.age * 256) +
    factors[3] * sibling;
  const level = (expected + factors[4] * (Math.abs(lean) >> 10)) >> 7;
  const table = tables[clamp(level - rules.lowest, 0, tables.length - 1)];
  const symbol = table ? readSymbol(r, table[0]) : WHOLE_SYMBOL;
  if (!table || symbol === WHOLE_SYMBOL) return "whole";
  if (symbol === SWITCH_SYMBOL) return "switch";
  const errorClass = symbol - FIRST_LITERAL - rules.literals.length;
  if (errorClass < 0) {
    const [relative, value] = rules.literals[symbol - FIRST_LITERAL] ?? [true, 0];
    return relative ? sum(m.base, value) : value;
  }
  // The eight smallest errors have a class each. Above them, each doubling has two.
  const high = errorClass < 8 ? errorClass : 2 + (errorClass & 1);
  const rawBits = Math.min(table[1] + m.coarse, 63) + (errorClass < 8 ? 0 : (errorClass >> 1) - 2);
  const error = unzigzag(sum(shifted(high, rawBits), r.wide(atMost(rawBits, 64 - bitLength(high)))));
  return sum(sum(m.base, shifted(moved, m.coarse)), (lean || m.a) > 0 ? negated(error) : error);
}
