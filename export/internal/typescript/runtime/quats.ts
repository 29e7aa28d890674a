import { dot, type Vector } from "./vectors.ts";

/** v, or its opposite if that is nearer to `toward`. As quats, the two are one rotation. */
export function facing(v: Vector, toward: Vector): Vector {
  return dot(v, toward) < 0 ? v.map((x) => 0 - x) : v;
}
