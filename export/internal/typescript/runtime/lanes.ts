// One integer on the wire: its full value, and its change against up to four states that the client holds.

import { atMost, type BitReader, type BitWriter, refuse } from "./bits.ts";
import { bitLength, clamp, type Int, MAX_INT64, negated, shifted, sum, unzigzag, wrap64 } from "./integers.ts";
import type { LaneModel } from "./models.ts";
import type { Lane } from "./numbers.ts";
import { readSymbol } from "./prefix.ts";
import { dot } from "./vectors.ts";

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

/** A step is cut to this many bits, so that a guess is exact in a float. */
const STEP_BITS = 28;

/** The ticks from the baseline to now, and then between older states. Empty if the baseline is a field's default. */
export type Gaps = readonly number[];

/** What a lane's history says of its next value. */
export interface LaneMotion {
  readonly base: Int;
  readonly regime: number;
  /** Its last three steps, scaled to the baseline's age, and a correction from the other lanes. All in 256ths. */
  readonly inputs: [number, number, number, number];
  /** Its speed, its roughness, the baseline's age, and how surprising the lane before was. */
  readonly features: readonly [number, number, number, number];
  /** How many low bits the steps have lost. */
  readonly coarse: number;
}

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
  const straight = wrap64(sum(a, negated(b)));
  return wrapBits ? ((straight as number) << (32 - wrapBits)) >> (32 - wrapBits) : straight;
}

/** About 8 log2(2x + 1), for an x in 256ths. */
function eighthBits(x: number): number {
  const n = x + 128;
  const length = bitLength(n);
  return 8 * (length - 8) + ((length < 32 ? n >> (length - 4) : n / 2 ** (length - 4)) & 7);
}

/** The baseline's age over the ticks of the ith step, in 256ths. */
export function stepScale(gaps: Gaps, i: number): number {
  const gap = gaps[i + 1] as number;
  return Math.floor(((gaps[0] as number) * 256 + (gap >> 1)) / gap);
}

/** `past` is the lane's values, newest first. This runs for every lane that changes, so it makes few arrays. */
export function measure(past: readonly Int[], gaps: Gaps, sibling: number, wrapBits = 0): LaneMotion {
  const base = past[0] as Int;
  const count = past.length - 1;
  if (count === 0) {
    return {
      base,
      regime: gaps.length > 0 ? UNKNOWN : FRESH,
      inputs: [0, 0, 0, 0],
      features: [0, 0, 0, sibling],
      coarse: 0,
    };
  }
  // A missing step repeats the oldest one that there is.
  const middle = count > 1 ? 1 : 0;
  const first = difference(base, past[1] as Int, wrapBits);
  const second = difference(past[middle] as Int, past[middle + 1] as Int, wrapBits);
  const third = difference(past[count - 1] as Int, past[count] as Int, wrapBits);
  const widest = Math.max(widthOf(first), widthOf(second), widthOf(third));
  const coarse = Math.max(widest - STEP_BITS, 0);
  const a = (shifted(first, -coarse) as number) * stepScale(gaps, 0);
  const b = (shifted(second, -coarse) as number) * stepScale(gaps, middle);
  const c = (shifted(third, -coarse) as number) * stepScale(gaps, count - 1);
  const recent = Math.abs(a) + Math.abs(b);
  const roughness = (Math.abs(a - b) + Math.abs(b - c)) * (count === 2 ? 2 : 1);
  return {
    base,
    regime: count === 1 ? YOUNG : widest === 0 ? STILL : roughness < recent ? STEADY : ERRATIC,
    inputs: [a, b, c, 0],
    features: [eighthBits(recent + Math.abs(c)), eighthBits(roughness), eighthBits((gaps[0] as number) * 256), sibling],
    coarse,
  };
}

function widthOf(step: Int): number {
  return bitLength(step < 0 ? -step : step);
}

/** How far a lane's new value is from repeating its last step. It is a feature of the next lane. */
export function surprise(m: LaneMotion, value: Int, wrapBits: number): number {
  const moved = clamp(Number(difference(value, m.base, wrapBits)), -(2 ** STEP_BITS), 2 ** STEP_BITS);
  return eighthBits(Math.abs(moved * 256 - (m.inputs[0] as number)));
}

/** Reads a change. It gives the new value, which is yet to be wrapped; or else the symbol that stands in its place. */
export function readLaneChange(r: BitReader, model: LaneModel, m: LaneMotion): Int | "whole" | "switch" {
  const rules = model[m.regime];
  if (!rules) return "whole";
  const { weights, factors, tables } = rules;
  const weighted = dot(weights, m.inputs);
  const moved = Math.floor((weighted + 32768) / 65536);
  // How far the guess was from a whole number is a fifth feature, and says which side of it is likelier.
  const lean = weighted - moved * 65536;
  const level = (dot(m.features, factors) + (factors[4] as number) * (Math.abs(lean) >> 10)) >> 7;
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
  return sum(sum(m.base, shifted(moved, m.coarse)), (lean || m.inputs[0]) > 0 ? negated(error) : error);
}
