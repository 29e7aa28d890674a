// Between plain values and states. A struct's state has an entry for every member, which is undefined unless that
// member is sent and present.

import { quantizeList } from "./lists.ts";
import {
  ARRAY,
  axesOf,
  BYTES,
  type FieldInfo,
  MAP,
  mapParts,
  type Plain,
  STRING,
  STRUCT,
  type State,
  type TypeInfo,
} from "./types.ts";
import { READS_EXPRESSIONS, READS_LISTS } from "./uses.ts";
import { cutText, mendText } from "./utf8.ts";

/** A value as the other side of a connection would have it. */
export function asReceived(type: TypeInfo, plain: Plain): Plain {
  return dequantize(type, quantize(type, plain));
}

export function derived({ type, derive }: FieldInfo, siblings: readonly Plain[]): Plain {
  const value = derive?.(siblings);
  return axesOf(type) > 0 && ![value].flat().every(Number.isFinite) ? type.initial : value;
}

export function absentValue(member: FieldInfo, siblings: readonly Plain[]): Plain {
  return member.else ? asReceived(member.type, member.else(siblings)) : member.resting;
}

export function quantize(type: TypeInfo, plain: Plain): State {
  const simple = type.numbers ?? type.custom;
  if (simple) return simple.quantize(plain);
  const { max } = type;
  switch (type.kind) {
    case STRING:
      return cutText(mendText(plain), max);
    case BYTES:
      return plain.slice(0, max);
    case ARRAY:
    case MAP:
      return READS_LISTS ? quantizeList(type, plain) : plain;
    case STRUCT: {
      const { fields } = type;
      const states = fields.map((m, i) => (m.derive ? undefined : quantize(m.type, plain[i])));
      for (const [i, m] of fields.entries())
        if (READS_EXPRESSIONS && m.if && !m.if(dequantize(type, states))) states[i] = undefined;
      return fields.map((m, i) => (m.local ? undefined : states[i]));
    }
    default:
      return mapParts(type, plain, quantize);
  }
}

export function dequantize(type: TypeInfo, state: State): Plain {
  const simple = type.numbers ?? type.custom;
  if (simple) return simple.dequantize(state, 0);
  const { fields } = type;
  if (type.kind !== STRUCT) return mapParts(type, state, dequantize);
  const values = fields.map((m, i) => (state[i] === undefined ? m.resting : dequantize(m.type, state[i])));
  for (const i of type.order) {
    const m = fields[i] as FieldInfo;
    if (READS_EXPRESSIONS && state[i] === undefined) values[i] = m.derive ? derived(m, values) : absentValue(m, values);
  }
  return values;
}
