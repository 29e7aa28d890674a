// IEEE floats of 16, 32 and 64 bits. Their states are their bit patterns.

import { type BitReader, refuse } from "./bits.ts";
import { type ChangeReader, UNRANGED_SHIFT, withFitted } from "./changes.ts";
import { clamp, exact, type Int, sum, wrap64 } from "./integers.ts";
import { type Timing, measure, readLane, readLaneChange, SWITCH, WHOLE } from "./lanes.ts";
import { defaultModel, type FittedEntry, type LaneModel } from "./models.ts";
import { allOnes, byAxis, gridValue, type Lane, laneOf, type Numbers } from "./numbers.ts";
import { axesOf, listOf, type TypeInfo } from "./types.ts";

/** The farthest from zero that a float counts as on its grid. */
const MOST_GRID_STEPS = 2 ** 40;

export function floatNumbers(type: TypeInfo): Numbers {
  const { bits } = type;
  const lanes = listOf(axesOf(type), () => laneOf(0, allOnes(bits)));
  const dequantize = (word: Int) => fromPattern(word, bits);
  return {
    ...byAxis(type, lanes, (x) => toPattern(x, bits), dequantize),
    changes: (fitted) => floatReader(type, fitted),
    isMalformed: (word) => !Number.isFinite(dequantize(word)),
  };
}

const scratch = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Clamps to the largest finite value, and rounds to nearest even. Negative zero becomes zero. */
function toPattern(x: number, bits: number): Int {
  if (bits === 64) {
    scratch.setFloat64(0, x + 0);
    return exact(scratch.getBigUint64(0));
  }
  const most = bits === 32 ? 3.4028234663852886e38 : 65504;
  const single = Math.fround(clamp(x, -most, most)) + 0;
  scratch.setFloat32(0, single);
  if (bits === 32) return scratch.getUint32(0);
  const exponent = Math.max(((scratch.getUint32(0) >> 23) & 255) - 127, -14);
  const units = Math.abs(single) * 2 ** (10 - exponent);
  const pattern = ((exponent + 14) << 10) + (units % 1 === 0.5 ? 2 * Math.round(units / 2) : Math.round(units));
  return x < 0 && pattern > 0 ? pattern | 0x8000 : pattern;
}

function fromPattern(n: Int, bits: number): number {
  if (bits === 64) {
    scratch.setBigUint64(0, BigInt(n));
    return scratch.getFloat64(0);
  }
  const pattern = n as number;
  scratch.setUint32(0, pattern);
  if (bits === 32) return scratch.getFloat32(0);
  const exponent = (pattern >> 10) & 31;
  const units = (pattern & 1023) + (exponent > 0 ? 1024 : 0);
  return exponent === 31 ? NaN : ((pattern >> 15 ? -units : units) / 2 ** 24) * (1 << Math.max(exponent - 1, 0));
}

/** An IEEE float is predicted as a step of a grid while it lies on one, and otherwise as its bit pattern. */
function floatReader(type: TypeInfo, fitted: FittedEntry["lanes"]): ChangeReader {
  const { bits } = type;
  const { lanes } = type.numbers;
  const signBit = exact(2 ** (bits - 1));
  const traits = {
    shift: UNRANGED_SHIFT,
    width: 0,
    code: -1,
    component: lanes.length > 1,
    pattern: false,
    carriesOn: true,
  };
  const steps = defaultModel(traits);
  const patterns = defaultModel({ ...traits, shift: bits === 16 ? 5 : bits === 32 ? 18 : 47, pattern: true });
  const models = lanes.map((_, i) => [withFitted(patterns, fitted[i]?.words), withFitted(steps, fitted[i]?.steps)]);
  // Patterns are signed, so that they are in the same order as the floats. This converts either way.
  const flipSign = (n: Int) => (n < 0 || n >= signBit ? sum(signBit, -n) : n);

  function readFloat(
    r: BitReader,
    i: number,
    past: readonly Int[][],
    cell: number,
    timing: Timing,
    level: number,
  ): Int {
    // A level of accuracy has a grid of its own, which is never fitted, and no other view.
    const spacing = level > 0 ? 2 ** (level - 32) : (fitted[i]?.spacing ?? 1);
    const stepOf = (word: Int) =>
      clamp(Math.floor(fromPattern(word, bits) / spacing + 0.5), -MOST_GRID_STEPS, MOST_GRID_STEPS);
    const wordOf = (step: Int) => toPattern(gridValue(step, spacing), bits);
    const base = past[0]?.[cell] as Int;
    const expected = wordOf(stepOf(base)) === base;
    for (const onGrid of level > 0 ? [true] : [expected, !expected]) {
      const model = level > 0 ? steps : (models[i]?.[Number(onGrid)] as LaneModel);
      const view = past.map((state) => [(onGrid ? stepOf : flipSign)(state[cell] as Int)]);
      const change = readLaneChange(r, model, measure(view, 0, timing), 0);
      if (change === WHOLE) return readLane(r, lanes[i] as Lane);
      if (change === SWITCH) continue;
      const value = wrap64(change);
      const size = value < 0 ? -value : value;
      if (onGrid ? size > MOST_GRID_STEPS : size >= signBit) break;
      return onGrid ? wordOf(value) : flipSign(value);
    }
    return refuse("a float is out of range");
  }
  return (r, past, timing, level, into, at) => {
    for (let i = 0; i < lanes.length; i++) into[at + i] = readFloat(r, i, past, at + i, timing, level);
  };
}
