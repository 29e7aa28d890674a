// Maps between versions the types that have parts: vectors, arrays, flags, maps and oneofs.

import { type Conversion, conversion, fitAxes, mapFields, placeOf } from "./mapping.ts";
import {
  ARRAY,
  axesOf,
  byKey,
  ENUM,
  FLAGS,
  FLOAT,
  listOf,
  MAP,
  NORMAL,
  ONEOF,
  type Plain,
  QUAT,
  type TypeInfo,
  VEC2,
  VEC3,
} from "./types.ts";

export function convertParts(from: TypeInfo, to: TypeInfo): Conversion | undefined {
  const { kind } = to;
  if (kind !== MAP && kind !== ONEOF) return toList(from, to);
  if (kind !== from.kind) return undefined;
  return kind === MAP ? toMap(from, to) : toOneOf(from, to);
}

function toOneOf(from: TypeInfo, to: TypeInfo): Conversion {
  const options = from.options.map((option): Conversion | undefined => {
    const place = placeOf(to.options, option);
    const members = place < 0 ? undefined : mapFields(option, to.options[place] as TypeInfo);
    return members && ((plain) => [place + 1, members.convert(plain)]);
  });
  return ([tag, members]) => (tag ? options[tag - 1]?.(members) : [0]);
}

function toMap(from: TypeInfo, to: TypeInfo): Conversion | undefined {
  const [key, item] = [conversion(from.key, to.key), conversion(from.item, to.item)];
  if (!key || !item) return undefined;
  return (pairs: Plain[]) =>
    pairs
      .map(([k, v]) => [key(k), item(v) ?? to.item.initial])
      .filter(([k]) => k !== undefined)
      .sort(byKey)
      .filter(([k], i, all) => k !== all[i - 1]?.[0])
      .slice(0, to.max);
}

/** Gives undefined if that cannot be. It rounds as Go's `math.Hypot` does, which JavaScript's need not. */
function withLengthOne(axes: readonly number[]): number[] | undefined {
  const hypot = (p = 0, q = 0) => {
    const [long, short] = [Math.max(Math.abs(p), Math.abs(q)), Math.min(Math.abs(p), Math.abs(q))];
    return long && long * Math.sqrt(1 + (short / long) * (short / long));
  };
  const length = hypot(hypot(axes[0], axes[1]), hypot(axes[2], axes[3]));
  return length > 0 && length < Infinity ? axes.map((x) => x / length) : undefined;
}

/** Converts among vectors, arrays and flags, each of which is a list of items. */
function toList(from: TypeInfo, to: TypeInfo): Conversion | undefined {
  const { kind } = to;
  const itemOf = (type: TypeInfo) =>
    type.kind === FLAGS ? { ...type, kind: ENUM } : axesOf(type) > 1 ? ({ kind: FLOAT } as TypeInfo) : type.item;
  const written = from.kind !== MAP && itemOf(from);
  const convert = written && conversion(written, itemOf(to));
  const fills = (count: number) =>
    count === axesOf(to) || (count === 2 && kind === VEC3) || (count === 3 && kind === VEC2);
  if (!convert || (axesOf(to) > 1 && from.kind !== ARRAY && !fills(axesOf(from)))) return undefined;
  return (plain) => {
    const items: Plain[] = plain.map((item: Plain) => convert(item));
    if (kind === FLAGS) return [...to.names.keys()].filter((place) => items.includes(place));
    if (kind === ARRAY)
      return listOf(to.fixed ? to.max : Math.min(items.length, to.max), (i) => items[i] ?? to.item.initial);
    if (!fills(items.length)) return undefined;
    const axes = listOf(axesOf(to), (i) => items[i] ?? 0);
    if (kind !== NORMAL && kind !== QUAT) return fitAxes(axes, from, to);
    return kind === from.kind ? axes : withLengthOne(axes);
  };
}
