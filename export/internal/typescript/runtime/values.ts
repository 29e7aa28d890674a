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
  REF,
  ROTATOR,
  STRING,
  STRUCT,
  type TypeInfo,
} from "./types.ts";
import { bytesOf, decodeText, encodeText, octetsOf } from "./utf8.ts";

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
  const axes = axesOf(type);
  if (axes === 0) return showOther(type, plain, find);
  if (axes === 1) return plain;
  const x = plain[0];
  const y = plain[1];
  if (axes === 2) return { x, y };
  const z = plain[2];
  return type.kind === ROTATOR ? { pitch: x, yaw: y, roll: z } : axes === 4 ? { x, y, z, w: plain[3] } : { x, y, z };
}

/** This is apart from `show` because a function that holds closures allocates on every call. */
function showOther(type: TypeInfo, plain: Plain, find: Finder): unknown {
  const { kind, names } = type;
  const parts = kind < ARRAY ? plain : mapParts(type, plain, (inner, part) => show(inner, part, find));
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
