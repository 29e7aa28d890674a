// Codecs for normals and quats.

import { type Codec, codecOf } from "./codec.ts";
import { clamp, round } from "./integers.ts";
import { type Coding, type Lane, lanesOf, stepOf } from "./lane.ts";
import { dot, laneSteps, magnitude, normalize, VECTOR_FORMS, type Vector, zip } from "./vectors.ts";

interface DirectionType extends Coding {
  readonly bits: number;
  readonly initial: Vector;
}

const DEGREES = 180 / Math.PI;

function directionLanes(type: DirectionType, count: number): [m: number, lanes: Lane[]] {
  const m = 2 ** (type.bits - 1) - 1;
  return [m, lanesOf(new Array(count).fill({ lo: -m, hi: m, kind: "direction" }), type)];
}

/** Divides by the largest magnitude. What has no direction takes the default's. */
function scaled(v: Vector, initial: Vector): number[] {
  const most = Math.max(...v.map(Math.abs));
  return most > 0 && most < Infinity ? v.map((x) => x / most) : scaled(initial, initial);
}

function negated(v: Vector): number[] {
  return v.map((x) => 0 - x);
}

function blendUnits(a: Vector, b: Vector, part: number): Vector {
  const between = zip(a, b, (x, y) => x + (y - x) * part);
  return magnitude(between) > 0 ? normalize(between) : b;
}

/** A unit vector, as a point on an unfolded octahedron. */
export function normalCodec(type: DirectionType): Codec {
  const [m, lanes] = directionLanes(type, 2);
  const mirror = (u: number, v: number): [number, number] => [
    u < 0 ? Math.abs(v) - m : m - Math.abs(v),
    v < 0 ? Math.abs(u) - m : m - Math.abs(u),
  ];
  return codecOf({
    ...VECTOR_FORMS.vec3,
    ...laneSteps(lanes),
    initial: type.initial,
    floating: true,
    quantize(plain) {
      const [x, y, z] = scaled(plain, type.initial) as [number, number, number];
      const s = Math.abs(x) + Math.abs(y) + Math.abs(z);
      const u = round((x / s) * m) + 0;
      const v = round((y / s) * m) + 0;
      return z < 0 ? mirror(u, v) : [u, v];
    },
    dequantize([u, v]) {
      const z = m - Math.abs(u) - Math.abs(v);
      return normalize([...(z < 0 ? mirror(u, v) : [u, v]), z]);
    },
    blend: blendUnits,
    distance: (a, b) => Math.acos(clamp(dot(a, b), -1, 1)) * DEGREES,
  });
}

/** A rotation, as the place of its largest component, and the other three. */
export function quatCodec(type: DirectionType): Codec {
  const [m, lanes] = directionLanes(type, 3);
  const three = laneSteps(lanes);
  const fourthSquared = (others: Vector) => Math.max(2 * m * m - dot(others, others), 0);
  const joined = (others: Vector, place: number, x: number) => [...others.slice(0, place), x, ...others.slice(place)];
  const without = (v: Vector, place: number) => v.filter((_, i) => i !== place);
  const expand = ([largest, others]: [number, Vector]) =>
    joined(others, largest, Math.floor(Math.sqrt(fourthSquared(others))));
  const facing = (v: Vector, toward: Vector) => (dot(v, toward) < 0 ? negated(v) : v);
  const greatest = (v: Vector) => v.map(Math.abs).indexOf(Math.max(...v.map(Math.abs)));
  const read: Codec["read"] = (r) => [r.bits(2), three.read(r)];

  const readChange: Codec["readChange"] = (r, base, prior, pace) => {
    const from = expand(base);
    const steps = prior && zip(from, facing(expand(prior), from), (b, p) => stepOf(b - p, pace));
    const guess = steps && type.predict === "linear" ? zip(from, steps, (b, step) => b + step) : from;
    const largest = r.bool() ? r.bits(2) : greatest(guess);
    const guesses = without((guess[largest] as number) < 0 ? negated(guess) : guess, largest);
    const laneStep = (i: number) => steps?.[i < largest ? i : i + 1];
    return [largest, lanes.map((lane, i) => lane.readError(r, clamp(guesses[i] as number, -m, m), laneStep(i)))];
  };

  return codecOf({
    ...VECTOR_FORMS.quat,
    initial: type.initial,
    floating: true,
    quantize(plain) {
      const q = scaled(plain, type.initial);
      const largest = greatest(q);
      const scale = ((q[largest] as number) * m * Math.SQRT2) / magnitude(q);
      return [largest, without(q, largest).map((x) => clamp(round(x * scale), -m, m) + 0)];
    },
    dequantize([largest, others]) {
      const fourth = fourthSquared(others);
      const size = Math.sqrt(dot(others, others) + fourth);
      return joined(others, largest, Math.sqrt(fourth)).map((x) => x / size);
    },
    write(w, [largest, others]) {
      w.bits(largest, 2);
      three.write(w, others);
    },
    read,
    readChange: type.predict === "none" ? read : readChange,
    blend: (a, b, part) => blendUnits(a, facing(b, a), part),
    distance: (a, b) => 2 * Math.acos(Math.min(Math.abs(dot(a, b)), 1)) * DEGREES,
  });
}
