// Normals and quats.

import type { Turning } from "./changes.ts";
import { clamp, type Int, round } from "./integers.ts";
import { type Timing, measure } from "./lanes.ts";
import { laneOf, type Numbers } from "./numbers.ts";
import { axesOf, listOf, NORMAL, type Plain, type TypeInfo } from "./types.ts";
import { facing } from "./quats.ts";
import { dot, magnitude, normalize, type Vector } from "./vectors.ts";

/** Bounds a quat's component that has been carried on. */
const MOST_AHEAD = 2 ** 25;

/** The place of the first component with the greatest magnitude. */
function greatest(v: Vector): number {
  return v.map(Math.abs).indexOf(Math.max(...v.map(Math.abs)));
}

/** A quat's state is its three smallest components, and then the place of the largest. This gives all four. */
function allFour([a, b, c, largest]: Plain, m: number, rounded: (x: number) => number): Vector {
  const four = [a, b, c];
  four.splice(largest, 0, rounded(Math.sqrt(Math.max(2 * m * m - dot(four, four), 0))));
  return four;
}

/** A normal is a point on an unfolded octahedron. */
export function directionNumbers(type: TypeInfo): Numbers {
  const m = 2 ** (type.bits - 1) - 1;
  const lanes = listOf(axesOf(type) - 1, () => laneOf(-m, m));
  // What has no direction takes the default's.
  const scaled = (given: Vector) => {
    const v: Vector = given.every(Number.isFinite) && given.some(Boolean) ? given : type.initial;
    const most = Math.max(...v.map(Math.abs));
    return v.map((x) => x / most);
  };
  const folded = (u: number, v: number, z: number) =>
    z < 0 ? [u < 0 ? Math.abs(v) - m : m - Math.abs(v), v < 0 ? Math.abs(u) - m : m - Math.abs(u)] : [u, v];
  if (type.kind === NORMAL) {
    return {
      lanes,
      quantize(plain) {
        const [x, y, z] = scaled(plain) as [number, number, number];
        const s = Math.abs(x) + Math.abs(y) + Math.abs(z);
        return folded(round((x / s) * m) + 0, round((y / s) * m) + 0, z);
      },
      dequantize(cells, at) {
        const [u, v] = cells.slice(at, at + 2);
        const z = m - Math.abs(u) - Math.abs(v);
        return normalize([...folded(u, v, z), z]);
      },
    };
  }
  return {
    lanes,
    turning: (past, at, timing, level) =>
      turningOf(
        type,
        past.map((cells) => cells.slice(at, at + 4)),
        timing,
        level,
      ),
    quantize(plain) {
      const q = scaled(plain);
      const largest = greatest(q);
      const scale = ((q[largest] as number) * m * Math.SQRT2) / magnitude(q);
      return [...q.filter((_, i) => i !== largest).map((x) => clamp(round(x * scale), -m, m) + 0), largest];
    },
    dequantize(cells, at) {
      const state = cells.slice(at, at + 4);
      const three = state.slice(0, 3);
      const size = Math.sqrt(Math.max(dot(three, three), 2 * m * m));
      return allFour(state, m, Number).map((x) => x / size);
    },
  };
}

/** A quat's motion is followed among all four components, so a change stays cheap when another becomes the largest. */
function turningOf({ bits }: TypeInfo, past: readonly Int[][], timing: Timing, level: number): Turning {
  const fours: Vector[] = [];
  for (const state of past) {
    const four = allFour(state, 2 ** (bits - 1) - 1, Math.floor).map((x) => x >> level);
    fours.push(facing(four, fours.at(-1) ?? [0, 0, 0, 0]));
  }
  const [base, prior] = fours as [Vector, Vector?];
  const ahead = base.map((x, c) =>
    prior
      ? clamp(x + Math.trunc(((x - (prior[c] as number)) * (timing[1] as number)) / 256), -MOST_AHEAD, MOST_AHEAD)
      : x,
  );
  const squared = (v: Vector) => Math.floor(dot(v, v) / 2 ** Math.max(0, 2 * bits - 30));
  // About what brings `ahead` back to the baseline's length, as a share of it in 65536ths.
  const shrink = Math.trunc(((squared(base) - squared(ahead)) * 65536) / Math.max(squared(base) + squared(ahead), 1));
  return {
    largest: greatest(ahead),
    measure(i) {
      const c = i < this.largest ? i : i + 1;
      const signed = (v: Vector) => ((ahead[this.largest] as number) < 0 ? 0 - (v[c] as number) : (v[c] as number));
      const m = measure(
        fours.map((v) => [signed(v)]),
        0,
        timing,
      );
      m.correction = Math.trunc((signed(ahead) * shrink) / 256);
      return m;
    },
  };
}
