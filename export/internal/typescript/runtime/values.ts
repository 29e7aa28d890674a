// Between plain values and the game's own, and what the game is shown between two of them.

import type { Replica } from "./api.ts";
import { clamp, type Int, round, sum, wholeNumber } from "./integers.ts";
import {
  ANGLE,
  ARRAY,
  axesOf,
  BYTES,
  CLASS,
  ENUM,
  FLAGS,
  INT,
  MAP,
  mapParts,
  NORMAL,
  ONEOF,
  type Plain,
  QUAT,
  REF,
  ROTATOR,
  STRING,
  STRUCT,
  type TypeInfo,
} from "./types.ts";
import { bytesOf, decodeText, encodeText, octetsOf } from "./utf8.ts";
import { dot, facing, magnitude, modulo, normalize, zip } from "./vectors.ts";

export type Finder = (id: Int) => Replica | null;

/** Makes null each reference to an object that is not found. */
export function resolve(type: TypeInfo, plain: Plain, find: Finder): Plain {
  if (!type.refers) return plain;
  if (type.like) return resolve(type.like, plain, find);
  if (type.kind === REF) return plain && find(plain) ? plain : 0;
  return mapParts(type, plain, (inner, part) => resolve(inner, part, find));
}

/** Gives a plain value as the game sees it. */
export function show(type: TypeInfo, plain: Plain, find: Finder): unknown {
  if (type.like) return show(type.like, plain, find);
  const { kind, names } = type;
  if (axesOf(type) > 1) {
    const [x, y, z, w] = plain;
    if (kind === ROTATOR) return { pitch: x, yaw: y, roll: z };
    return kind === QUAT ? { x, y, z, w } : plain.length > 2 ? { x, y, z } : { x, y };
  }
  const parts = mapParts(type, plain, (inner, part) => show(inner, part, find));
  switch (kind) {
    case INT: {
      const { lo, hi } = type.numbers.lanes[0] as Plain;
      return typeof lo === "bigint" || typeof hi === "bigint" ? BigInt(plain) : Number(plain);
    }
    case ENUM:
      return names[plain]?.name;
    case FLAGS:
      return plain.map((place: number) => names[place]?.name);
    case CLASS:
      return names[plain - 1]?.name ?? null;
    case STRING:
      return decodeText(plain);
    case BYTES:
      return bytesOf(plain);
    case MAP:
      return new Map(parts);
    case STRUCT:
      return Object.fromEntries(type.fields.map(({ name }, i) => [name, parts[i]]));
    case ONEOF:
      return plain[0] ? { kind: type.options[plain[0] - 1]?.name, value: parts[1] } : null;
    case REF:
      return type.refers ? (plain ? find(plain) : null) : plain;
    default:
      return parts;
  }
}

/** Undoes `show`. What is left out takes its default. */
export function take(type: TypeInfo, given: Plain): Plain {
  if (given === undefined) return type.initial;
  if (type.like) return take(type.like, given);
  const { kind } = type;
  const placeOf = (list: TypeInfo["names"], name: string) => list.findIndex((item) => item.name === name);
  switch (kind) {
    case INT:
      return Number.isNaN(given) ? type.initial : wholeNumber(typeof given === "bigint" ? given : round(given));
    case ENUM:
      return placeOf(type.names, given) < 0 ? type.initial : placeOf(type.names, given);
    case FLAGS:
      return type.names.flatMap(({ name }, place) => (given.includes(name) ? [place] : []));
    case CLASS:
      return placeOf(type.names, given) + 1;
    case STRING:
      return encodeText(given);
    case BYTES:
      return octetsOf(given);
    case ARRAY:
    case MAP:
      return mapParts(type, Array.from(given), take);
    case STRUCT:
      return type.fields.map(({ name, type }) =>
        take(type, name in Object.prototype && !Object.hasOwn(given, name) ? undefined : given[name]),
      );
    case ONEOF: {
      const tag = placeOf(type.options, given?.kind) + 1;
      return mapParts(type, tag ? [tag, given.value] : [0], take);
    }
    case REF:
      return type.refers ? (given?.id ?? 0) : given;
    default:
      if (axesOf(type) < 2) return given;
      return kind === ROTATOR
        ? [given.pitch, given.yaw, given.roll]
        : [given.x, given.y, given.z, given.w].slice(0, axesOf(type));
  }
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
