// What the game is shown between two plain values.

import { clamp, type Int, modulo, round, sum, wholeNumber } from "./integers.ts";
import {
  ANGLE,
  ARRAY,
  axesOf,
  type FieldInfo,
  INT,
  NORMAL,
  type Plain,
  QUAT,
  ROTATOR,
  STRUCT,
  type TypeInfo,
} from "./types.ts";
import { facing } from "./quats.ts";
import { dot, magnitude, normalize, zip } from "./vectors.ts";

/** A field's value a part of the way from a to b, if it is `smooth` and that is no jump. */
export function smoothed({ type, smooth }: FieldInfo, a: Plain, b: Plain, part: number): Plain {
  return smooth && part > 0 && a !== b && distance(type, a, b) < smooth ? blend(type, a, b, part) : a;
}

/** The way from one number of a type to another: the short way round for an angle. */
function span({ kind }: TypeInfo, a: Int, b: Int): number {
  const straight = Number(b) - Number(a);
  return kind === ANGLE || kind === ROTATOR ? modulo(straight + 180, 360) - 180 : straight;
}

/** The types of the parts of two structs, or of two arrays of one length. Other values do not move part by part. */
function movingParts(type: TypeInfo, a: Plain, b: Plain): TypeInfo[] | undefined {
  if (type.kind === STRUCT) return type.fields.map((field) => field.type);
  return type.kind === ARRAY && a.length === b.length ? a.map(() => type.item) : undefined;
}

/** The value that is a part, from 0 to 1, of the way from a to b. */
export function blend(type: TypeInfo, a: Plain, b: Plain, part: number): Plain {
  return shift(type, a, a, b, part);
}

/** v, moved by a part of the step from a to b. */
export function shift(type: TypeInfo, v: Plain, a: Plain, b: Plain, part: number): Plain {
  const { kind } = type;
  if (a === b) return v;
  if (type.like) return shift(type.like, v, a, b, part);
  if (kind === INT) return wholeNumber(sum(v, round(span(type, a, b) * part)));
  if (axesOf(type) === 0) {
    const inner = movingParts(type, a, v) && movingParts(type, a, b);
    return inner?.map((partType, i) => shift(partType, v[i], a[i], b[i], part)) ?? v;
  }
  const isDirection = kind === NORMAL || kind === QUAT;
  const from = kind === QUAT ? facing(a, v) : [a].flat();
  const step = zip(from, kind === QUAT ? facing(b, from) : [b].flat(), (x, y) => span(type, x, y));
  // For an even turn, take the point of the chord that lies under the wanted point of the arc.
  const arc = isDirection && v === a ? 2 * Math.asin(Math.min(magnitude(step) / 2, 1)) : 0;
  const share = Math.sin(arc) > 1e-6 ? 1 / (1 + Math.sin((1 - part) * arc) / Math.sin(part * arc)) : part;
  const moved = zip([v].flat(), step, (x, by) =>
    kind === ANGLE || kind === ROTATOR ? modulo(x + by * share, 360) : x + by * share,
  );
  if (isDirection) return magnitude(moved) > 0 ? normalize(moved) : v;
  return axesOf(type) > 1 ? moved : moved[0];
}

/** The size of a jump, as `snap` measures it. */
export function distance(type: TypeInfo, a: Plain, b: Plain): number {
  const { kind } = type;
  if (type.like) return distance(type.like, a, b);
  if (kind === NORMAL) return (Math.acos(clamp(dot(a, b), -1, 1)) * 180) / Math.PI;
  if (kind === QUAT) return (Math.acos(Math.min(Math.abs(dot(a, b)), 1)) * 360) / Math.PI;
  if (kind === INT || axesOf(type) > 0) return magnitude(zip([a].flat(), [b].flat(), (x, y) => span(type, x, y)));
  return movingParts(type, a, b)?.reduce((most, inner, i) => Math.max(most, distance(inner, a[i], b[i])), 0) ?? 0;
}
