// Maps the values of one version of a schema to another, by names and former names. docs/versions.md has the rules.

import { refuse } from "./bits.ts";
import { convertParts } from "./parts.ts";
import { clamp, modulo, round, wholeNumber } from "./integers.ts";
import type { CallMapping, ClassMapping, FieldMapping } from "./layouts.ts";
import { gridValue, type Lane } from "./numbers.ts";
import { derived } from "./states.ts";
import {
  ANGLE,
  ARRAY,
  axesOf,
  BOOL,
  BYTES,
  type CallInfo,
  CLASS,
  type ClassInfo,
  ENUM,
  type FieldInfo,
  FLAGS,
  FLOAT,
  INT,
  MAP,
  type Named,
  ONEOF,
  type Plain,
  placeNamed,
  ROTATOR,
  STRING,
  STRUCT,
  type TypeInfo,
} from "./types.ts";
import { USES_CUSTOM_TYPES, USES_PARTS } from "./uses.ts";
import { cutText, decodeText, encodeText, mendText } from "./utf8.ts";

/** Gives undefined for a value that has no place in the reader's type. */
export type Conversion = (plain: Plain) => Plain;

/** The place in a list of what another schema calls so, or -1. An item's present name counts before any former one. */
export function placeOf(list: readonly Named[], { name, was }: Named): number {
  for (const wanted of [name, ...was]) {
    const present = placeNamed(list, wanted);
    const place = present < 0 ? list.findIndex((item) => item.was.includes(wanted)) : present;
    if (place >= 0) return place;
  }
  return -1;
}

/** The place of the reader's class that is the writer's, or else of its nearest base; or -1. */
function nearestClass(classes: readonly Named[], { lineage }: ClassInfo): number {
  return lineage.map((info) => placeOf(classes, info)).find((place) => place >= 0) ?? -1;
}

export function matchClass(server: ClassInfo, ownClasses: readonly ClassInfo[]): ClassMapping {
  const checked = new Map<TypeInfo, boolean>();
  for (const type of [server.body, ...server.calls.map(({ args }) => args)]) checkFraming(type, checked);
  const own = ownClasses[nearestClass(ownClasses, server)];
  return {
    own,
    ...mapFields(server.body, own?.body ?? server.body),
    incoming: mapCalls(server.calls, own?.calls ?? []),
    outgoing: mapCalls(own?.calls ?? [], server.calls),
  };
}

/** Returns whether a type holds a custom value that is skipped. It throws if that says which members are sent. */
function checkFraming(type: TypeInfo, checked: Map<TypeInfo, boolean>): boolean {
  if (!checked.has(type)) {
    const { fields = [], options = [], order = [], item, custom } = type;
    const unknown = fields.map((field) => checkFraming(field.type, checked));
    for (const i of order) unknown[i] ||= (fields[i] as FieldInfo).reads.some((read) => unknown[read]);
    const stuck = fields.find(({ free, ifReads }) => free && ifReads.some((read) => unknown[read]));
    if (stuck) refuse(`the \`if\` of ${stuck.name} reads a value that needs a serializer which this client lacks`);
    const inner = (item ? [item] : options).map((part) => checkFraming(part, checked));
    checked.set(type, [custom && !custom.serializer, ...unknown, ...inner].includes(true));
  }
  return checked.get(type) as boolean;
}

function mapCalls(from: readonly CallInfo[], to: readonly CallInfo[]): (CallMapping | undefined)[] {
  return from.map((written) => {
    const call = to[placeOf(to, written)];
    if (call?.toServer !== written.toServer || (call.input === undefined) !== (written.input === undefined))
      return undefined;
    return { call, convert: mapFields(written.args, call.args).convert };
  });
}

/** Matches the fields of two classes, structs or calls. */
export function mapFields(from: TypeInfo, to: TypeInfo): FieldMapping {
  const { fields } = to;
  const sources = fields.map(({ name, local }) => from.fields.findIndex((f) => !local && !f.local && f.name === name));
  const renamed = fields.filter((field, i) => !field.local && sources[i] === -1);
  for (const [i, field] of from.fields.entries()) {
    const place = fields.indexOf(renamed[placeOf(renamed, field)] as FieldInfo);
    if (!field.local && !sources.includes(i) && sources[place] === -1) sources[place] = i;
  }
  const conversions = fields.map(({ type }, i) => {
    const source = from.fields[sources[i] as number];
    const convert = source && conversion(source.type, type);
    if (!convert) sources[i] = -1;
    return convert;
  });
  return {
    sources,
    convert(written) {
      const values = conversions.map((convert, i) => {
        const value = written[sources[i] as number];
        return (value === undefined ? value : convert?.(value)) ?? to.initial[i];
      });
      for (const i of to.order) {
        const field = fields[i] as FieldInfo;
        const formula = field.derive ?? (field.if?.(values) ? undefined : field.else);
        if (formula && !conversions[i]) values[i] = derived({ ...field, derive: formula }, values);
      }
      return values;
    },
  };
}

/** Gives undefined if no value of the one type can be read as the other. */
export function conversion(from: TypeInfo, to: TypeInfo): Conversion | undefined {
  if (from.custom) {
    // Only a serializer that both sides have is understood.
    const { serializer } = from.custom;
    if (!USES_CUSTOM_TYPES || !serializer || serializer !== to.custom?.serializer) return undefined;
    return (from.like && conversion(from.like, to)) ?? ((plain) => plain);
  }
  if (to.custom) return to.like && conversion(from, to.like);
  const { kind } = to;
  const isNumber = [INT, FLOAT, ANGLE].includes(from.kind);
  if (kind === BOOL) return from.kind <= INT ? Boolean : undefined;
  if (kind === INT) {
    const { lo, hi } = to.numbers.lanes[0] as Lane;
    const convert: Conversion = (x) => clamp(wholeNumber(from.kind === INT ? x : round(Number(x))), lo, hi);
    return isNumber || from.kind === BOOL ? convert : undefined;
  }
  if (axesOf(to) === 1) return isNumber ? (x) => fitAxes([Number(x)], from, to)[0] : undefined;
  if (kind === FLAGS && from.kind !== FLAGS && from.kind !== ARRAY) {
    // One name makes flags too.
    const convert = toName(from, { ...to, kind: ENUM });
    return convert && ((plain) => [convert(plain) ?? []].flat());
  }
  // Only a type with parts gives one, and so a client with no such type has nothing to convert.
  if (axesOf(to) > 1 || [ARRAY, FLAGS, MAP, ONEOF].includes(kind))
    return USES_PARTS ? convertParts(from, to) : undefined;
  if ([ENUM, CLASS, STRING, BYTES].includes(kind)) return toName(from, to);
  if (kind !== from.kind) return undefined;
  return kind === STRUCT ? mapFields(from, to).convert : (id) => id;
}

/** Makes some floats a legal value of the reader's type, unless that is a direction. They are never rounded to its precision. */
export function fitAxes(axes: number[], from: TypeInfo, to: TypeInfo): readonly number[] {
  const { kind } = to;
  if (kind === ANGLE || kind === ROTATOR) return kind === from.kind ? axes : axes.map((x) => modulo(x, 360));
  return axes.map((x, i) => {
    const lane = to.ranges?.length > 0 && to.numbers.lanes[i];
    return lane ? clamp(x, gridValue(lane.lo, to.precision), gridValue(lane.hi, to.precision)) : x;
  });
}

/** Converts among enums, classes and text. */
function toName(from: TypeInfo, to: TypeInfo): Conversion | undefined {
  const { kind, names } = to;
  const isText = from.kind === STRING || from.kind === BYTES;
  if (!(isText || from.kind === ENUM || from.kind === CLASS) || (from.kind === BYTES && names)) return undefined;
  return (plain) => {
    const named = isText ? { name: decodeText(plain), was: [] } : from.names[from.kind === CLASS ? plain - 1 : plain];
    if (!named) return kind === CLASS ? 0 : undefined;
    if (!names) {
      const octets = isText ? plain : encodeText(named.name);
      return kind === STRING ? cutText(mendText(octets), to.max) : octets.slice(0, to.max);
    }
    const alike = kind === from.kind;
    const place =
      alike && kind === CLASS
        ? nearestClass(names, named as ClassInfo)
        : placeOf(names, alike ? named : { ...named, was: [] });
    if (place < 0) return undefined;
    return kind === ENUM ? place : to.allowed.find((allowed) => allowed === place + 1);
  };
}
