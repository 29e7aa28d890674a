// Reading the types whose state is a few lanes.

import { type BitReader, refuse } from "./bits.ts";
import type { Decoder } from "./coder.ts";
import { coarsened, type Int, shifted } from "./integers.ts";
import {
  type Timing,
  inLane,
  type LaneMotion,
  measure,
  readLane,
  readLaneChange,
  SWITCH,
  surprise,
  WHOLE,
} from "./lanes.ts";
import { defaultModel, type FittedEntry, type LaneModel } from "./models.ts";
import type { Lane } from "./numbers.ts";
import { BOOL, INT, PREDICT_LINEAR, PREDICT_NONE, QUAT, type TypeInfo } from "./types.ts";
import { READS_DIRECTIONS, READS_IEEE_FLOATS } from "./uses.ts";

/** What a quat's history says of its next state. */
export interface Turning {
  /** The place of the component that is left out. */
  largest: number;
  /** The motion of the ith of the other three. */
  measure(i: number): LaneMotion;
}

/** Reads a state against earlier ones, newest first. At a level of accuracy, it goes in steps of 2 to that power. */
export type ChangeReader = (
  r: BitReader,
  past: readonly Int[][],
  timing: Timing,
  level: number,
  into: Int[],
  at: number,
) => void;

/** The widest int that goes whole unless it has a code or is fitted. */
const SMALL_INT = 8;
/** The raw bits of an error that nothing foretells, in a lane with no range. */
export const UNRANGED_SHIFT = 4;

export function withFitted(defaults: LaneModel, fitted: LaneModel = []): LaneModel {
  return [0, 1, 2, 3, 4, 5].map((regime) => fitted[regime] ?? defaults[regime]);
}

export function numbersDecoder(type: TypeInfo, entry: FittedEntry | undefined): Decoder {
  const { kind, numbers } = type;
  const { lanes, isMalformed } = numbers;
  const alwaysWhole = type.predict === PREDICT_NONE || kind === BOOL;
  let readChange: ChangeReader | undefined;
  return (r, past = [], timing = [], level = 0, into = [], at = 0) => {
    if (alwaysWhole || past.length === 0 || (kind === QUAT && timing.length === 0)) {
      if (kind === QUAT) into[at + 3] = r.bits(2);
      for (let i = 0; i < lanes.length; i++) into[at + i] = inLane(lanes[i] as Lane, readLane(r, lanes[i] as Lane));
    } else {
      readChange ??= changeReader(type, entry);
      readChange(r, past, timing, level, into, at);
    }
    for (let i = 0; READS_IEEE_FLOATS && isMalformed && i < lanes.length; i++)
      if (isMalformed(into[at + i])) refuse("a float is not finite");
    return into;
  };
}

function changeReader(type: TypeInfo, entry: FittedEntry | undefined): ChangeReader {
  const { kind, codes } = type;
  const { lanes, changes, turning: turningOf } = type.numbers;
  const fitted = entry?.lanes.length === lanes.length && entry.masks.length === 0 ? entry.lanes : [];
  if (READS_IEEE_FLOATS && changes) return changes(fitted);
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

  return (r, past, timing, level, into, at) => {
    const turning = READS_DIRECTIONS ? turningOf?.(past, at, timing, level) : undefined;
    let sibling = 0;
    for (let i = 0; i < lanes.length; i++) {
      const lane = lanes[i] as Lane;
      const model = models[i] as LaneModel;
      const wrapBits = lane.wraps ? (lane.width as number) - level : 0;
      let m = turning?.measure(i) ?? measure(past, at + i, timing, level, wrapBits);
      let change = readLaneChange(r, model, m, sibling);
      if (READS_DIRECTIONS && turning && i === 0 && change === SWITCH) {
        turning.largest = r.bits(2);
        m = turning.measure(0);
        change = readLaneChange(r, model, m, 0);
      }
      if (change === SWITCH) refuse("a number switches where it cannot");
      const value = inLane(lane, change === WHOLE ? readLane(r, lane) : shifted(change, level));
      if (i + 1 < lanes.length) sibling = surprise(m, coarsened(value, level), wrapBits);
      into[at + i] = value;
    }
    if (turning) into[at + 3] = turning.largest;
  };
}
