// What floats, angles and vectors have in common.

import type { Codec, Plain } from "./codec.ts";
import type { Lane } from "./lane.ts";

export type Vector = readonly number[];

export type VectorShape = "vec2" | "vec3" | "quat" | "rotator";

/** Converts between arrays of components and the game's objects. */
export const VECTOR_FORMS: Record<VectorShape, Pick<Codec, "take" | "show">> = {
  vec2: { take: (v) => [v.x, v.y], show: (v) => ({ x: v[0], y: v[1] }) },
  vec3: { take: (v) => [v.x, v.y, v.z], show: (v) => ({ x: v[0], y: v[1], z: v[2] }) },
  quat: { take: (v) => [v.x, v.y, v.z, v.w], show: (v) => ({ x: v[0], y: v[1], z: v[2], w: v[3] }) },
  rotator: { take: (v) => [v.pitch, v.yaw, v.roll], show: (v) => ({ pitch: v[0], yaw: v[1], roll: v[2] }) },
};

/** Combines two vectors axis by axis. A number stands for every axis. */
export function zip(a: Vector, b: Vector | number, f: (x: number, y: number) => number): number[] {
  return a.map((x, i) => f(x, typeof b === "number" ? b : (b[i] as number)));
}

export function dot(a: Vector, b: Vector): number {
  return a.reduce((total, x, i) => total + x * (b[i] as number), 0);
}

export function magnitude(v: Vector): number {
  return Math.sqrt(dot(v, v));
}

/** The zero vector stays as it is. */
export function normalize(v: Vector): Vector {
  const size = magnitude(v);
  return size === 0 ? v : v.map((x) => x / size);
}

/** The wire's steps for a value that is these lanes in order. */
export function laneSteps(lanes: readonly Lane[]): Pick<Codec, "write" | "read" | "readChange"> {
  return {
    write(w, state) {
      for (const [i, lane] of lanes.entries()) lane.write(w, state[i]);
    },
    read: (r) => lanes.map((lane) => lane.read(r)),
    readChange(r, base, prior, pace) {
      const state: Plain[] = new Array(lanes.length);
      for (let i = 0; i < state.length; i++) state[i] = (lanes[i] as Lane).readChange(r, base[i], prior?.[i], pace);
      return state;
    },
  };
}
