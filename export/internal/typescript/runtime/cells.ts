// A snapshot holds all of an object's states in one array of cells, which takes far less memory than an array for each
// field. A number has a cell for each lane, and any other value has one cell for its whole state.

import { dequantize, quantize } from "./states.ts";
import { type FieldInfo, type Plain, QUAT, type State, same, type TypeInfo } from "./types.ts";

/** Those of a field that is not due are undefined. */
export type Cells = State[];

/** A field or a member that goes on the wire. */
export interface SentField {
  /** Among all the fields. */
  readonly place: number;
  readonly name: string;
  readonly type: TypeInfo;
  readonly estimated: boolean | undefined;
  /** Its cells are from `at` to just before `end`. */
  readonly at: number;
  readonly end: number;
}

/** A struct's state has one cell for each member, whatever its type. A class's is `flat`. */
export function sentFields(fields: readonly FieldInfo[], flat: boolean): SentField[] {
  let end = 0;
  return fields.flatMap(({ name, type, sent, estimated }, place) => {
    if (!sent) return [];
    const at = flat ? end : place;
    end = at + (flat && type.numbers ? type.numbers.lanes.length + Number(type.kind === QUAT) : 1);
    return { place, name, type, estimated, at, end };
  });
}

/** Quantizes the values of a class's fields. */
export function cellsOf(sent: readonly SentField[], values: readonly Plain[]): Cells {
  return sent.flatMap(({ type, place }) => {
    const state = quantize(type, values[place]);
    return type.numbers ? state : [state];
  });
}

/** Dequantizes one of a class's fields. */
export function valueIn(cells: Cells, { type, at }: SentField): Plain {
  return type.numbers ? type.numbers.dequantize(cells, at) : dequantize(type, cells[at]);
}

export function sameCells(a: Cells, b: Cells, { at, end }: SentField): boolean {
  for (let i = at; i < end; i++) if (a[i] !== b[i] && !(typeof a[i] === "object" && same(a[i], b[i]))) return false;
  return true;
}
