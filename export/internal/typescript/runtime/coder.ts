// Reads and writes the states of every type.

import { type BitReader, type BitWriter, refuse } from "./bits.ts";
import { type ChangeReader, changeReader } from "./changes.ts";
import { features } from "./features.ts";
import type { Int } from "./integers.ts";
import { type Gaps, inLane, readLane, writeLane } from "./lanes.ts";
import { historyFlags, readMask } from "./masks.ts";
import type { FittedEntry, MaskGroup } from "./models.ts";
import { absentValue, dequantize } from "./states.ts";
import {
  ARRAY,
  BOOL,
  BYTES,
  MAP,
  mapParts,
  ONEOF,
  PREDICT_NONE,
  QUAT,
  STRING,
  STRUCT,
  type State,
  type TypeInfo,
} from "./types.ts";
import { mendText } from "./utf8.ts";

/** The history of the part at one place of some states, back to the first state that lacks it. */
export function partHistory(past: readonly State[], place: number): State[] {
  let count = 0;
  while (count < past.length && past[count]?.[place] !== undefined) count++;
  const parts: State[] = new Array(count);
  for (let i = 0; i < count; i++) parts[i] = past[i][place];
  return parts;
}

/** Reads one use of a type. Its name, such as "Pawn.aim.yaw", is that of its fitted entry. */
export class Decoder {
  readonly #type: TypeInfo;
  readonly #name: string;
  readonly #fitted: ReadonlyMap<string, FittedEntry>;
  /** These are made when they are first needed, so a schema costs only what is read of it. */
  readonly #parts: Decoder[] = [];
  #readChange: ChangeReader | undefined;

  constructor(type: TypeInfo, name: string, fitted: ReadonlyMap<string, FittedEntry>) {
    this.#type = type;
    this.#name = name;
    this.#fitted = fitted;
  }

  /** The decoder of a member, an option, or a list's items or keys. */
  part(i: number, type: TypeInfo, name?: string): Decoder {
    this.#parts[i] ??= new Decoder(type, name ? `${this.#name}.${name}` : this.#name, this.#fitted);
    return this.#parts[i];
  }

  /** The fitted groups of one of its masks, if it has so many masks of so many entries. */
  groups(mask: number, masks: number, entries: number): readonly MaskGroup[] {
    const fitted = this.#fitted.get(this.#name);
    const suits =
      fitted?.lanes.length === 0 && fitted.masks.length === masks && fitted.masks.every((m) => m.entries === entries);
    return (suits && fitted.masks[mask]?.groups) || [];
  }

  /** Reads a change against some states, newest first. With none, it reads a full value. */
  read(r: BitReader, past: readonly State[] = [], gaps: Gaps = [], level = 0): State {
    const type = this.#type;
    const { kind, numbers } = type;
    if (numbers) return this.#readNumbers(r, past, gaps, level);
    const base = past[0];
    if (kind === STRUCT) return this.#readStruct(r, past, gaps);
    if (kind === ARRAY || kind === MAP) return features.listSteps().readList(this, type, r, past, gaps);
    if (kind === STRING || kind === BYTES) {
      const octets = r.octets(r.upTo(type.max));
      return kind === BYTES || mendText(octets) === octets ? octets : refuse("a string is not UTF-8");
    }
    if (kind === ONEOF) {
      const stays = base?.[0] && !r.bool();
      const tag = stays ? base[0] : r.upTo(type.options.length);
      const option = type.options[tag - 1];
      const before = stays
        ? partHistory(
            past.map((state) => (state[0] === tag ? state : undefined)),
            1,
          )
        : [];
      return option ? [tag, this.part(tag, option, option.name).read(r, before, gaps)] : [0];
    }
    return type.custom.read(r, base);
  }

  #readNumbers(r: BitReader, past: readonly Int[][], gaps: Gaps, level: number): Int[] {
    const type = this.#type;
    const { kind } = type;
    let state: Int[];
    if (past.length === 0 || type.predict === PREDICT_NONE || kind === BOOL || (kind === QUAT && gaps.length === 0)) {
      state = readWhole(r, type);
    } else {
      this.#readChange ??= changeReader(type, this.#fitted.get(this.#name));
      state = this.#readChange(r, past, gaps, level);
    }
    return type.numbers.isMalformed?.(state) ? refuse("a float is not finite") : state;
  }

  #readStruct(r: BitReader, past: readonly State[], gaps: Gaps): State[] {
    const { fields } = this.#type;
    const flags = fields.flatMap(({ sent, type }, i) => (sent ? historyFlags(type, past, i) : []));
    const marks = readMask(r, flags, this.groups(0, 1, flags.length), past.length);
    const known = fields.some(({ free }) => free) && fields.map(({ resting }) => resting);
    return fields.map((m, i) => {
      if (!m.sent) return undefined;
      let state = past[0]?.[i];
      const marked = marks.shift();
      if (m.if && !(m.free && known ? m.if(known) : r.bool())) state = undefined;
      else if (state === undefined || marked) state = this.part(i, m.type, m.name).read(r, partHistory(past, i), gaps);
      if (known) known[i] = state === undefined ? absentValue(m, known) : dequantize(m.type, state);
      return state;
    });
  }
}

function readWhole(r: BitReader, { kind, numbers }: TypeInfo): Int[] {
  const largest = kind === QUAT ? [r.bits(2)] : [];
  return numbers.lanes.map((lane) => inLane(lane, readLane(r, lane))).concat(largest);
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
  } else if (type.custom) {
    type.custom.write(w, state);
  } else {
    if (kind === ONEOF) w.upTo(state[0], type.options.length);
    else if (!type.fixed) w.upTo(state.length, type.max);
    if (kind === STRING || kind === BYTES) w.octets(state);
    mapParts(type, state, (inner, part) => writeState(w, inner, part));
  }
}
