// One integer on the wire: its full value, and its change against up to four states that the client holds.

import { atMost, type BitReader, type BitWriter, refuse } from "./bits.ts";
import {
  bitLength,
  clamp,
  coarsened,
  type Int,
  isSmall,
  MAX_INT64,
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

// What a change gives where it has no value. An engine tells these two from a number faster than it would a string.
export const WHOLE = undefined;
export const SWITCH = null;

/** A step is cut to this many bits, so that a guess is exact in a float. A small one needs no cut. */
const STEP_BITS = 28;

/**
 * The baseline's age in ticks. Then, for each step between older states, that age over the step's ticks, in 256ths.
 * Empty if the baseline is a field's default.
 */
export type Timing = readonly number[];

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
  if (wraps) return ((typeof n === "number" ? n : Number(BigInt.asUintN(32, n))) & (hi as number)) >>> 0;
  const value = wrap64(n, typeof hi === "bigint" && hi > MAX_INT64);
  return value >= lo && value <= hi ? value : refuse(`${value} is out of range`);
}

function wideDifference(a: Int, b: Int, level: number): Int {
  return wrap64(sum(coarsened(a, level), -coarsened(b, level)));
}

/**
 * a - b, each without its lowest `level` bits: the short way round in a lane that wraps at so many bits, and otherwise
 * as a signed 64-bit integer.
 */
function difference(a: Int, b: Int, level: number, wrapBits: number): Int {
  const straight = isSmall(a) && isSmall(b) ? (a >> level) - (b >> level) : wideDifference(a, b, level);
  return wrapBits ? ((straight as number) << (32 - wrapBits)) >> (32 - wrapBits) : straight;
}

/** About 8 log2(2x + 1), for an x in 256ths. Only the top four bits count, so a wide one is first cut to fit in 31. */
function eighthBits(x: number): number {
  const cut = x < 0x40000000 ? 0 : 24;
  const n = cut ? (x + 128) / 0x1000000 : x + 128;
  const length = 32 - Math.clz32(n);
  return 8 * (length + cut - 8) + ((n >> (length - 4)) & 7);
}

/** Measures one lane of some states, newest first, without its lowest `level` bits. The result lasts until the next. */
export function measure(past: readonly Int[][], lane: number, timing: Timing, level = 0, wrapBits = 0): LaneMotion {
  const m = measured;
  const count = past.length - 1;
  const base = past[0]?.[lane] as Int;
  m.base = coarsened(base, level);
  m.a = m.b = m.c = m.correction = m.roughness = m.age = m.coarse = 0;
  m.regime = timing.length > 0 ? UNKNOWN : FRESH;
  if (count === 0) return m;

  const prior = past[1]?.[lane] as Int;
  const older = count > 1 ? (past[2]?.[lane] as Int) : 0;
  // A missing step repeats the oldest one that there is.
  let first = difference(base, prior, level, wrapBits);
  let second = count > 1 ? difference(prior, older, level, wrapBits) : first;
  let third = count > 2 ? difference(older, past[3]?.[lane] as Int, level, wrapBits) : second;
  if (!(isSmall(first) && isSmall(second) && isSmall(third))) {
    m.coarse = Math.max(widthOf(first), widthOf(second), widthOf(third)) - STEP_BITS;
    first = coarsened(first, m.coarse);
    second = coarsened(second, m.coarse);
    third = coarsened(third, m.coarse);
  }
  m.a = (first as number) * (timing[1] as number);
  m.b = count > 1 ? (second as number) * (timing[2] as number) : m.a;
  m.c = count > 2 ? (third as number) * (timing[3] as number) : m.b;
  m.roughness = (Math.abs(m.a - m.b) + Math.abs(m.b - m.c)) * (count === 2 ? 2 : 1);
  m.age = timing[0] as number;
  const moving = m.roughness < Math.abs(m.a) + Math.abs(m.b) ? STEADY : ERRATIC;
  m.regime = count === 1 ? YOUNG : first || second || third ? moving : STILL;
  return m;
}

function widthOf(step: Int): number {
  return bitLength(step < 0 ? -step : step);
}

/** How far a lane's new value is from repeating its last step. */
export function surprise(m: LaneMotion, value: Int, wrapBits: number): number {
  const moved = clamp(Number(difference(value, m.base, 0, wrapBits)), -(2 ** STEP_BITS), 2 ** STEP_BITS);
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
): Int | typeof WHOLE | typeof SWITCH {
  const rules = model[m.regime];
  if (!rules) return WHOLE;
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
  if (!table || symbol === WHOLE_SYMBOL) return WHOLE;
  if (symbol === SWITCH_SYMBOL) return SWITCH;
  const errorClass = symbol - FIRST_LITERAL - rules.literals.length;
  if (errorClass < 0) {
    const [relative, value] = rules.literals[symbol - FIRST_LITERAL] ?? [true, 0];
    return relative ? sum(m.base, value) : value;
  }
  // The eight smallest errors have a class each. Above them, each doubling has two.
  const high = errorClass < 8 ? errorClass : 2 + (errorClass & 1);
  const rawBits = Math.min(table[1] + m.coarse, 63) + (errorClass < 8 ? 0 : (errorClass >> 1) - 2);
  const negates = (lean || m.a) > 0;
  if (rawBits < 24 && m.coarse === 0 && isSmall(m.base) && isSmall(moved)) {
    // The usual case, in which nothing can leave 32 bits.
    const zigzagged = (high << rawBits) + r.bits(rawBits);
    const error = (zigzagged >> 1) ^ -(zigzagged & 1);
    return (m.base + moved + (negates ? -error : error)) | 0;
  }
  const error = unzigzag(sum(shifted(high, rawBits), r.wide(atMost(rawBits, 64 - bitLength(high)))));
  return sum(sum(m.base, shifted(moved, m.coarse)), negates ? -error : error);
}
