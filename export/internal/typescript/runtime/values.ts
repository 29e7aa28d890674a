// Between plain values and the game's own.

import type { Replica } from "./api.ts";
import { type Int, round, wholeNumber } from "./integers.ts";
import {
  ARRAY,
  axesOf,
  BYTES,
  CLASS,
  ENUM,
  FLAGS,
  INT,
  MAP,
  mapParts,
  ONEOF,
  type Plain,
  placeNamed,
  QUAT,
  REF,
  ROTATOR,
  STRING,
  STRUCT,
  type TypeInfo,
} from "./types.ts";
import { READS_CUSTOM_TYPES, USES_CUSTOM_TYPES, USES_LISTS, USES_NAMES, USES_ONEOFS, USES_VECTORS } from "./uses.ts";
import { bytesOf, decodeText, encodeText, octetsOf } from "./utf8.ts";

export type Finder = (id: Int) => Replica | null;

/** Makes null each reference to an object that is not found. */
export function resolve(type: TypeInfo, plain: Plain, find: Finder): Plain {
  if (!type.refers) return plain;
  if (READS_CUSTOM_TYPES && type.like) return resolve(type.like, plain, find);
  if (type.kind === REF) return plain && find(plain) ? plain : 0;
  return mapParts(type, plain, (inner, part) => resolve(inner, part, find));
}

/** Gives a plain value as the game sees it. */
export function show(type: TypeInfo, plain: Plain, find: Finder): unknown {
  if (USES_CUSTOM_TYPES && type.like) return show(type.like, plain, find);
  const axes = axesOf(type);
  if (axes === 0) return showOther(type, plain, find);
  return USES_VECTORS && axes > 1 ? showVector(type, plain) : plain;
}

function showVector({ kind }: TypeInfo, axes: Plain): object {
  const x = axes[0];
  const y = axes[1];
  if (axes.length === 2) return { x, y };
  const z = axes[2];
  return kind === ROTATOR ? { pitch: x, yaw: y, roll: z } : kind === QUAT ? { x, y, z, w: axes[3] } : { x, y, z };
}

/** This is apart from `show` because a function that holds closures allocates on every call. */
function showOther(type: TypeInfo, plain: Plain, find: Finder): unknown {
  const { kind, names } = type;
  const parts = kind < ARRAY ? plain : mapParts(type, plain, (inner, part) => show(inner, part, find));
  if (kind === INT) {
    const { lo, hi } = type.numbers.lanes[0] as Plain;
    return typeof lo === "bigint" || typeof hi === "bigint" ? BigInt(plain) : Number(plain);
  }
  if (USES_NAMES && kind === ENUM) return names[plain]?.name;
  if (USES_NAMES && kind === FLAGS) return plain.map((place: number) => names[place]?.name);
  if (USES_NAMES && kind === CLASS) return names[plain - 1]?.name ?? null;
  if (kind === STRING) return decodeText(plain);
  if (USES_LISTS && kind === BYTES) return bytesOf(plain);
  if (USES_LISTS && kind === MAP) return new Map(parts);
  if (kind === STRUCT) return Object.fromEntries(type.fields.map(({ name }, i) => [name, parts[i]]));
  if (USES_ONEOFS && kind === ONEOF)
    return plain[0] ? { kind: type.options[plain[0] - 1]?.name, value: parts[1] } : null;
  if (kind === REF && type.refers) return plain ? find(plain) : null;
  return parts;
}

/** Undoes `show`. What is left out takes its default. */
export function take(type: TypeInfo, given: Plain): Plain {
  if (given === undefined) return type.initial;
  if (USES_CUSTOM_TYPES && type.like) return take(type.like, given);
  const { kind } = type;
  if (kind === INT)
    return Number.isNaN(given) ? type.initial : wholeNumber(typeof given === "bigint" ? given : round(given));
  if (USES_NAMES && kind === ENUM)
    return placeNamed(type.names, given) < 0 ? type.initial : placeNamed(type.names, given);
  if (USES_NAMES && kind === FLAGS)
    return type.names.flatMap(({ name }, place) => (given.includes(name) ? [place] : []));
  if (USES_NAMES && kind === CLASS) return placeNamed(type.names, given) + 1;
  if (kind === STRING) return encodeText(given);
  if (USES_LISTS && kind === BYTES) return octetsOf(given);
  if (USES_LISTS && type.item) return mapParts(type, Array.from(given), take);
  if (kind === STRUCT) {
    return type.fields.map(({ name, type }) =>
      take(type, name in Object.prototype && !Object.hasOwn(given, name) ? undefined : given[name]),
    );
  }
  if (USES_ONEOFS && kind === ONEOF) {
    const tag = placeNamed(type.options, given?.kind) + 1;
    return mapParts(type, tag ? [tag, given.value] : [0], take);
  }
  if (kind === REF && type.refers) return given?.id ?? 0;
  if (USES_VECTORS && kind === ROTATOR) return [given.pitch, given.yaw, given.roll];
  if (USES_VECTORS && axesOf(type) > 1) return [given.x, given.y, given.z, given.w].slice(0, axesOf(type));
  return given;
}
