// Reads and writes the states of every type.

import { type BitReader, type BitWriter, refuse } from "./bits.ts";
import { type Cells, sentFields } from "./cells.ts";
import { numbersDecoder } from "./changes.ts";
import { readList } from "./lists.ts";
import { type Timing, writeLane } from "./lanes.ts";
import { historyFlags, MARKED, readMask } from "./masks.ts";
import type { FittedEntry, MaskGroup } from "./models.ts";
import { absentValue, dequantize } from "./states.ts";
import { BYTES, mapParts, ONEOF, QUAT, STRING, STRUCT, type State, type TypeInfo } from "./types.ts";
import { READS_CUSTOM_TYPES, READS_EXPRESSIONS, READS_FITTED, READS_LISTS, READS_ONEOFS } from "./uses.ts";
import { mendText } from "./utf8.ts";

/** The history of the part at one place of some states, back to the first state that lacks it. */
export function partHistory(past: readonly State[], place: number): State[] {
  return statesWith(past, place).map((state) => state[place]);
}

/** Some states, back to the first that lacks the part at one place. */
export function statesWith(past: readonly State[], place: number): readonly State[] {
  for (let i = 0; i < past.length; i++) if (past[i]?.[place] === undefined) return past.slice(0, i);
  return past;
}

/**
 * Reads a change against some states, newest first. With none, it reads a full value.
 *
 * A number can also be read in place: from its lanes at `at` in the cells of `past`, to the same place of `into`.
 */
export type Decoder = (
  r: BitReader,
  past?: readonly State[],
  timing?: Timing,
  level?: number,
  into?: Cells,
  at?: number,
) => State;

/** Gives the decoder of a member, an option, or a list's items or keys. Each has a place of its own. */
export type PartDecoders = (place: number, type: TypeInfo, name?: string) => Decoder;

export type FittedEntries = ReadonlyMap<string, FittedEntry>;

/** Each is made when it is first needed, so a schema costs only what is read of it. */
export function partDecoders(outer: string, fitted: FittedEntries): PartDecoders {
  const parts: Decoder[] = [];
  return (place, type, name) => {
    parts[place] ??= decoderOf(type, name ? `${outer}.${name}` : outer, fitted);
    return parts[place];
  };
}

/** The fitted groups of each mask, if an entry has so many masks of so many entries. */
export function fittedGroups(entry: FittedEntry | undefined, masks: number, entries: number): (readonly MaskGroup[])[] {
  if (!READS_FITTED || entry?.lanes.length !== 0 || entry.masks.length !== masks) return [[], []];
  return entry.masks.every((m) => m.entries === entries) ? entry.masks.map((m) => m.groups) : [[], []];
}

/** For one use of a type. Its name, such as "Pawn.aim.yaw", is that of its fitted entry. */
function decoderOf(type: TypeInfo, name: string, fitted: FittedEntries): Decoder {
  const { kind } = type;
  const part = partDecoders(name, fitted);
  if (type.numbers) return numbersDecoder(type, fitted.get(name));
  if (kind === STRUCT) return structDecoder(type, part, fitted.get(name));
  return (r, past = [], timing) => {
    const base = past[0];
    if (READS_LISTS && type.item) return readList(part, type, r, past, timing);
    if (READS_CUSTOM_TYPES && type.custom) return type.custom.read(r, base);
    if (READS_ONEOFS && kind === ONEOF) {
      const stays = base?.[0] && !r.bool();
      const tag = stays ? base[0] : r.upTo(type.options.length);
      const option = type.options[tag - 1];
      const alike = past.map((state) => (stays && state[0] === tag ? state : undefined));
      return option ? [tag, part(tag, option, option.name)(r, partHistory(alike, 1), timing)] : [0];
    }
    const octets = r.octets(r.upTo(type.max));
    return kind === BYTES || mendText(octets) === octets ? octets : refuse("a string is not UTF-8");
  };
}

function structDecoder({ fields }: TypeInfo, part: PartDecoders, entry: FittedEntry | undefined): Decoder {
  const sent = sentFields(fields, false);
  const [groups] = fittedGroups(entry, 1, sent.length) as [MaskGroup[]];
  const anyFree = READS_EXPRESSIONS && fields.some(({ free }) => free);
  return (r, past = [], timing) => {
    const flags = sent.map((field) => historyFlags(field, past));
    readMask(r, flags, groups, past.length);
    const known = anyFree && fields.map(({ resting }) => resting);
    let next = 0;
    return fields.map((m, i) => {
      if (!m.sent) return undefined;
      let state = past[0]?.[i];
      const marked = flags[next++] === MARKED;
      if (READS_EXPRESSIONS && m.if && !(m.free && known ? m.if(known) : r.bool())) state = undefined;
      else if (state === undefined || marked) state = part(i, m.type, m.name)(r, partHistory(past, i), timing);
      if (READS_EXPRESSIONS && known)
        known[i] = state === undefined ? absentValue(m, known) : dequantize(m.type, state);
      return state;
    });
  };
}

/** Writes a full value, which is all that a client sends. */
export function writeState(w: BitWriter, type: TypeInfo, state: State): void {
  const { kind, numbers } = type;
  if (numbers) {
    if (kind === QUAT) w.bits(state[3], 2);
    for (const [i, lane] of numbers.lanes.entries()) writeLane(w, lane, state[i]);
  } else if (kind === STRUCT) {
    for (const [i, m] of type.fields.entries()) {
      if (m.if && !m.free && m.sent) w.bool(state[i] !== undefined);
      if (state[i] !== undefined) writeState(w, m.type, state[i]);
    }
  } else if (READS_CUSTOM_TYPES && type.custom) {
    type.custom.write(w, state);
  } else {
    if (kind === ONEOF) w.upTo(state[0], type.options.length);
    else if (!type.fixed) w.upTo(state.length, type.max);
    if (kind === STRING || kind === BYTES) w.octets(state);
    mapParts(type, state, (inner, part) => writeState(w, inner, part));
  }
}
