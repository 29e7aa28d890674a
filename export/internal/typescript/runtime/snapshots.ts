// Reading an object's state against the snapshots that came before.

import { atMost, type BitReader, refuse } from "./bits.ts";
import { partHistory } from "./coder.ts";
import { features } from "./features.ts";
import type { ClassLayout } from "./layouts.ts";
import { historyFlags, OPEN, readMask } from "./masks.ts";
import { type FieldInfo, type State, same } from "./types.ts";

/** What a client is due of an object. */
export interface Due {
  readonly owned: boolean;
  readonly autonomous: boolean;
  /** By the place of each of the server's fields. */
  readonly fields: readonly boolean[];
  /** The same, for those with `accuracy`. */
  readonly grains: readonly (Grain | undefined)[];
}

/** How coarsely a state holds a field with `accuracy`, and whether the client carries it on. */
export interface Grain {
  readonly moves: boolean;
  readonly level: number;
}

export interface Snapshot {
  /** The number of the packet that brought it. */
  readonly seq: number;
  readonly tick: number;
  readonly due: Due;
  /** The tick of the teleport that it tells of, or 0. */
  readonly teleport: number;
  /** By the field's place; undefined for those that are not due. */
  readonly states: State[];
  /** The object's snapshot before it, for as long as a packet may need that. */
  previous: Snapshot | undefined;
}

/** The most states that an update is coded against, and the most ticks between two of them. */
const MOST_BASELINES = 4;
const MOST_TICKS_APART = 32;
/** How many ticks older than the baseline the states before the prior may be. */
const OLDER_REACH = 16;
/** In the place of a restated update's count of baselines. The teleport's age follows, and then the count. */
const TELEPORT_MARK = 7;

function readDue(r: BitReader, { server }: ClassLayout): Due {
  const [owned, autonomous, all] = [r.bool(), r.bool(), r.bool()];
  const fields = server.body.fields.map(({ sent }) => sent && (all || r.bool()));
  const grains = server.body.fields.map(({ type, estimated }, i) =>
    estimated && fields[i] ? features.accuracy().readGrain(r, type) : undefined,
  );
  return { owned, autonomous, fields, grains };
}

/** Reads what follows a spawn's class. */
export function readFirst(r: BitReader, layout: ClassLayout, seq: number, tick: number): Snapshot {
  return readSnapshot(r, layout, seq, tick, readDue(r, layout), [], []);
}

/** Reads what follows an update's slot. Its baselines are from the packets up to `through`. */
export function readNext(
  r: BitReader,
  layout: ClassLayout,
  seq: number,
  tick: number,
  newest: Snapshot,
  through: number,
  restated: boolean,
): Snapshot {
  if (tick <= newest.tick) refuse("an object goes back in time");
  const base = baselineThrough(newest, through) ?? refuse("an update has no baseline");
  const count = countUsable(base, tick);
  const past: State[] = new Array(count);
  const gaps: number[] = new Array(count);
  for (let i = 0, s = base, later = tick; i < count; i++, later = s.tick, s = s.previous as Snapshot) {
    past[i] = s.states;
    gaps[i] = later - s.tick;
  }
  if (!restated) return readSnapshot(r, layout, seq, tick, base.due, past, gaps);
  const first = r.bits(3);
  const teleport = first === TELEPORT_MARK ? tick - atMost(r.golomb(0), tick) : 0;
  past.length = atMost(first === TELEPORT_MARK ? r.bits(3) : first, count);
  return { ...readSnapshot(r, layout, seq, tick, readDue(r, layout), past, gaps), teleport };
}

/** How many snapshots, from the baseline back, an update at some tick is coded against. */
function countUsable(base: Snapshot, tick: number): number {
  let count = 1;
  for (let later = base, s = base.previous; s && count < MOST_BASELINES; later = s, s = s.previous, count++) {
    if (tick - base.tick > MOST_TICKS_APART || later.tick - s.tick > MOST_TICKS_APART) break;
    if (count > 1 && (base.tick - s.tick > OLDER_REACH || !dueAlike(s, base) || !dueAlike(later, base))) break;
  }
  return count;
}

function dueAlike({ due: a }: Snapshot, { due: b }: Snapshot): boolean {
  return a === b || (a.owned === b.owned && a.autonomous === b.autonomous && same(a.fields, b.fields));
}

/** Makes a snapshot the newest, and forgets those that no packet with this `base` or a later one can use. */
export function append(snapshot: Snapshot, newest: Snapshot, base: number): void {
  snapshot.previous = newest;
  let oldest = baselineThrough(newest, base);
  for (let n = 1; n < MOST_BASELINES; n++) oldest = oldest?.previous;
  if (oldest) oldest.previous = undefined;
}

/** The newest snapshot from the packets up to `seq`. */
export function baselineThrough(newest: Snapshot, seq: number): Snapshot | undefined {
  let found: Snapshot | undefined = newest;
  while (found && found.seq > seq) found = found.previous;
  return found;
}

/** A field is fresh if it is due, and the baseline lacks it. */
function freshFlags(sent: readonly number[], due: Due, heldFlags: readonly number[]): number[] {
  return sent.map((i, entry) => (due.fields[i] && !heldFlags[entry] ? OPEN : 0));
}

function readSnapshot(
  r: BitReader,
  layout: ClassLayout,
  seq: number,
  tick: number,
  due: Due,
  past: readonly State[],
  gaps: number[],
): Snapshot {
  const { server, sent, decoder, groups, defaultStates } = layout;
  const { fields } = server.body;
  const flags: number[] = new Array(sent.length);
  let anyFresh = false;
  for (let entry = 0; entry < sent.length; entry++) {
    const i = sent[entry] as number;
    flags[entry] = due.fields[i] ? historyFlags((fields[i] as FieldInfo).type, past, i) : 0;
    anyFresh ||= due.fields[i] === true && !flags[entry];
  }
  const changed = readMask(r, flags, groups[0], past.length);
  const given = anyFresh ? readMask(r, freshFlags(sent, due, flags), groups[1], 0) : undefined;

  const states: State[] = new Array(fields.length);
  for (let entry = 0; entry < sent.length; entry++) {
    const i = sent[entry] as number;
    const { type, name } = fields[i] as FieldInfo;
    const part = decoder.part(i, type, name);
    if (changed[entry]) states[i] = part.read(r, partHistory(past, i), gaps, due.grains[i]?.level);
    // A fresh number is coded against its default.
    else if (given?.[entry]) states[i] = part.read(r, type.numbers ? [defaultStates[i]] : []);
    else if (due.fields[i]) states[i] = past[0]?.[i] ?? defaultStates[i];
  }
  return { seq, tick, due, teleport: 0, states, previous: undefined };
}
