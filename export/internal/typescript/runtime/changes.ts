// The changes of the types whose state is a few lanes.

import { type BitReader, refuse } from "./bits.ts";
import { coarsened, type Int, shifted } from "./integers.ts";
import { type Gaps, inLane, type LaneMotion, measure, readLane, readLaneChange, surprise } from "./lanes.ts";
import { defaultModel, type FittedEntry, type LaneModel } from "./models.ts";
import type { Lane } from "./numbers.ts";
import { INT, PREDICT_LINEAR, QUAT, type TypeInfo } from "./types.ts";

/** What a quat's history says of its next state. */
export interface Turning {
  /** The place of the component that is left out. */
  largest: number;
  /** The motion of the ith of the other three. */
  measure(i: number): LaneMotion;
}

/** Reads a state against earlier ones, newest first. At a level of accuracy, it goes in steps of 2 to that power. */
export type ChangeReader = (r: BitReader, past: readonly Int[][], gaps: Gaps, level: number) => Int[];

/** The widest int that goes whole unless it has a code or is fitted. */
const SMALL_INT = 8;
/** The raw bits of an error that nothing foretells, in a lane with no range. */
export const UNRANGED_SHIFT = 4;

export function withFitted(defaults: LaneModel, fitted: LaneModel = []): LaneModel {
  return [0, 1, 2, 3, 4, 5].map((regime) => fitted[regime] ?? defaults[regime]);
}

export function changeReader(type: TypeInfo, entry: FittedEntry | undefined): ChangeReader {
  const { kind, codes } = type;
  const { lanes, changes } = type.numbers;
  const fitted = entry?.lanes.length === lanes.length && entry.masks.length === 0 ? entry.lanes : [];
  if (changes) return changes(fitted);
  const models = lanes.map(({ width }, i) => {
    const code = (codes.length === 1 ? codes[0] : codes.length === lanes.length ? codes[i] : -1) ?? -1;
    const whole = kind > QUAT || width === 0 || (kind === INT && code < 0 && (width ?? 64) <= SMALL_INT);
    const traits = {
      shift: width === undefined ? UNRANGED_SHIFT : Math.floor(width / 3),
      width: kind === QUAT && i === 0 ? 0 : (width ?? 0), // that lane needs a table for its switch
      code,
      component: lanes.length > 1,
      pattern: false,
      carriesOn: kind !== INT || type.predict === PREDICT_LINEAR,
    };
    return withFitted(whole ? [] : defaultModel(traits), fitted[i]?.words);
  });

  return (r, past, gaps, level) => {
    const turning = type.numbers.turning?.(past, gaps, level);
    let sibling = 0;
    const state: Int[] = new Array(turning ? 4 : lanes.length);
    for (let i = 0; i < lanes.length; i++) {
      const lane = lanes[i] as Lane;
      const model = models[i] as LaneModel;
      const wrapBits = lane.wraps ? (lane.width as number) - level : 0;
      let m = turning?.measure(i) ?? measure(past, i, gaps, level, wrapBits);
      let change = readLaneChange(r, model, m, sibling);
      if (turning && i === 0 && change === "switch") {
        turning.largest = r.bits(2);
        m = turning.measure(0);
        change = readLaneChange(r, model, m, 0);
      }
      if (change === "switch") refuse("a number switches where it cannot");
      const value = inLane(lane, change === "whole" ? readLane(r, lane) : shifted(change, level));
      if (i + 1 < lanes.length) sibling = surprise(m, coarsened(value, level), wrapBits);
      state[i] = value;
    }
    if (turning) state[3] = turning.largest;
    return state;
  };
}
