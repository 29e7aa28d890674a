// Codecs for floats and angles, and for the vectors that are made of them axis by axis.

import { refuse } from "./bits.ts";
import { type Codec, codecOf, type State } from "./codec.ts";
import { clamp, exact, type Int, round } from "./integers.ts";
import { type Coding, type Lane, type LaneShape, lanesOf } from "./lane.ts";
import { laneSteps, magnitude, VECTOR_FORMS, type Vector, zip } from "./vectors.ts";

interface FloatType extends Coding {
  /** Without one, the value is a single number. */
  readonly shape?: "vec2" | "vec3" | "rotator";
  readonly initial?: number | Vector;
}

/** How each component of a type is quantized. */
interface AxisRules {
  lane(axis: number): LaneShape;
  /** Gives undefined for what cannot be sent. */
  quantize(x: number, lane: Lane): Int | undefined;
  dequantize(n: Int): number;
  /** The way from a to b. */
  span(a: number, b: number): number;
  /** Brings a blended value into the type's own interval. */
  settle(x: number): number;
}

const STRAIGHT = { span: (a: number, b: number) => b - a, settle: (x: number) => x };

function floatCodec(type: FloatType, rules: AxisRules): Codec {
  const { shape } = type;
  const zero = shape === "vec2" ? [0, 0] : shape ? [0, 0, 0] : [0];
  const defaults = [type.initial ?? zero].flat();
  const lanes = lanesOf([...zero.keys()].map(rules.lane), type);
  const quantize = (x: number, axis: number): State =>
    rules.quantize(x, lanes[axis] as Lane) ?? rules.quantize(defaults[axis] as number, lanes[axis] as Lane);
  const blend = (a: number, b: number, part: number) => rules.settle(a + rules.span(a, b) * part);
  const { dequantize } = rules;
  if (shape) {
    return codecOf({
      ...VECTOR_FORMS[shape],
      ...laneSteps(lanes),
      initial: defaults,
      floating: true,
      quantize: (v: Vector) => v.map(quantize),
      dequantize: (state) =>
        shape === "vec2"
          ? [dequantize(state[0]), dequantize(state[1])]
          : [dequantize(state[0]), dequantize(state[1]), dequantize(state[2])],
      blend: (a, b, part) => zip(a, b, (x, y) => blend(x, y, part)),
      distance: (a, b) => magnitude(zip(a, b, rules.span)),
    });
  }
  const [lane] = lanes as [Lane];
  return codecOf({
    initial: defaults[0],
    floating: true,
    quantize: (x) => quantize(x, 0),
    dequantize,
    write: (w, state) => lane.write(w, state),
    read: (r) => lane.read(r),
    readChange: (r, base, prior, pace) => lane.readChange(r, base, prior, pace),
    blend,
    distance: (a, b) => Math.abs(rules.span(a, b)),
  });
}

/** Whole multiples of a precision. `ranges` has one entry for each axis. */
export function gridCodec(type: FloatType & { precision: number; ranges?: readonly [number, number][] }): Codec {
  const { precision, ranges } = type;
  const divisor = round(1 / precision);
  const end = (x: number, outward: (q: number) => number) => {
    const q = x / precision;
    return exact(Math.abs(q - round(q)) <= Math.abs(q) * 1e-14 ? round(q) : outward(q));
  };
  return floatCodec(type, {
    ...STRAIGHT,
    lane(axis) {
      const range = ranges?.[axis];
      if (!range) return { lo: -(2n ** 62n), hi: 2n ** 62n, kind: "grid", unranged: true };
      return { lo: end(range[0], Math.floor), hi: end(range[1], Math.ceil), kind: "grid" };
    },
    quantize: (x, { lo, hi }) =>
      (ranges ? !Number.isNaN(x) : Number.isFinite(x)) ? exact(clamp<Int>(round(x / precision), lo, hi)) : undefined,
    dequantize: divisor > 1 && 1 / divisor === precision ? (n) => Number(n) / divisor : (n) => Number(n) * precision,
  });
}

/** Degrees from 0 up to 360. */
export function angleCodec(type: FloatType & { bits: number }): Codec {
  const steps = 2 ** type.bits;
  const step = 360 / steps;
  const modulo = (x: number, n: number) => ((x % n) + n) % n;
  return floatCodec(type, {
    lane: () => ({ lo: 0, hi: steps - 1, kind: "angle" }),
    quantize: (x) => (Number.isFinite(x) ? modulo(round((x % 360) / step), steps) : undefined),
    dequantize: (n) => Number(n) * step,
    span: (a, b) => modulo(b - a + 180, 360) - 180,
    settle: (x) => modulo(x, 360),
  });
}

const scratch = new DataView(new ArrayBuffer(8));

/** The largest finite value of each size, and its conversions to and from a bit pattern. */
const IEEE_FORMATS = {
  16: { most: 65504, encode: encodeHalf, decode: decodeHalf },
  32: {
    most: 3.4028234663852886e38,
    encode(x: number): Int {
      scratch.setFloat32(0, Math.fround(x) + 0);
      return scratch.getUint32(0);
    },
    decode(n: Int): number {
      scratch.setUint32(0, Number(n));
      return scratch.getFloat32(0);
    },
  },
  64: {
    most: Number.MAX_VALUE,
    encode(x: number): Int {
      scratch.setFloat64(0, x + 0);
      return exact(scratch.getBigUint64(0));
    },
    decode(n: Int): number {
      scratch.setBigUint64(0, BigInt(n));
      return scratch.getFloat64(0);
    },
  },
};

function encodeHalf(x: number): Int {
  const size = Math.abs(Math.fround(x));
  scratch.setFloat32(0, size);
  const exponent = Math.max((scratch.getUint32(0) >> 23) - 127, -14);
  const units = size * 2 ** (10 - exponent);
  const nearestEven = units % 1 === 0.5 ? 2 * Math.round(units / 2) : Math.round(units);
  const pattern = ((exponent + 14) << 10) + nearestEven;
  return x < 0 && pattern > 0 ? pattern | 0x8000 : pattern;
}

function decodeHalf(n: Int): number {
  const pattern = Number(n);
  const exponent = (pattern >> 10) & 31;
  const units = (pattern & 1023) + (exponent > 0 ? 1024 : 0);
  return exponent === 31 ? NaN : ((pattern >> 15 ? -units : units) / 2 ** 24) * (1 << Math.max(exponent - 1, 0));
}

export function ieeeCodec(type: FloatType & { bits: 16 | 32 | 64 }): Codec {
  const { most, encode, decode } = IEEE_FORMATS[type.bits];
  const codec = floatCodec(type, {
    ...STRAIGHT,
    lane: () => ({ lo: 0, hi: exact(2n ** BigInt(type.bits) - 1n), kind: "grid" }),
    quantize: (x) => (Number.isFinite(x) ? encode(clamp(x, -most, most)) : undefined),
    dequantize: decode,
  });
  const read: Codec["read"] = (r) => {
    const state = codec.read(r);
    return isFinitePlain(codec.dequantize(state)) ? state : refuse("a float is not finite");
  };
  return codecOf({ ...codec, read, readChange: read });
}

export function isFinitePlain(value: number | Vector): boolean {
  return typeof value === "number" ? Number.isFinite(value) : value.every(Number.isFinite);
}
