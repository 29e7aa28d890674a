// Reading an object's state against the snapshots that came before.

import { atMost, type BitReader, refuse } from "./bits.ts";
import type { Cells, SentField } from "./cells.ts";
import { partHistory, statesWith } from "./coder.ts";
import { readGrain } from "./estimates.ts";
import type { ClassLayout } from "./layouts.ts";
import { historyFlags, MARKED, OPEN, readMask } from "./masks.ts";
import type { MaskGroup } from "./models.ts";
import { listOf, same } from "./types.ts";
import { READS_ACCURACY } from "./uses.ts";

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

/** One that no packet can need any more is filled again, so that an update makes no garbage. */
export interface Snapshot {
  /** The number of the packet that brought it. */
  seq: number;
  tick: number;
  due: Due;
  /** The tick of the teleport that it tells of, or 0. */
  teleport: number;
  readonly cells: Cells;
  /** The object's snapshot before it, for as long as a packet may need that. */
  previous: Snapshot | undefined;
}

/** The snapshots of one object. */
export interface SnapshotHolder {
  readonly layout: ClassLayout;
  newest: Snapshot;
  /** What its next update is read into. More that are unused may follow as its `previous`. */
  spare: Snapshot | undefined;
}

/** The most states that an update is coded against, and the most ticks between two of them. */
const MOST_BASELINES = 4;
const MOST_TICKS_APART = 32;
/** How many ticks older than the baseline the states before the prior may be. */
const OLDER_REACH = 16;
/** In the place of a restated update's count of baselines. The teleport's age follows, and then the count. */
const TELEPORT_MARK = 7;

// Every update uses these again: its timing, and a list of baselines of each length.
const updateTiming = [0, 0, 0, 0];
const baselineLists: Cells[][] = [[], [], [], [], []];

function readDue(r: BitReader, { server }: ClassLayout): Due {
  const [owned, autonomous, all] = [r.bool(), r.bool(), r.bool()];
  const fields = server.body.fields.map(({ sent }) => sent && (all || r.bool()));
  const grains = server.body.fields.map(({ type, estimated }, i) =>
    READS_ACCURACY && estimated && fields[i] ? readGrain(r, type) : undefined,
  );
  return { owned, autonomous, fields, grains };
}

function newSnapshot({ defaults }: ClassLayout, seq: number, tick: number, due: Due): Snapshot {
  return { seq, tick, due, teleport: 0, cells: listOf(defaults.length, () => undefined), previous: undefined };
}

/** Reads what follows a spawn's class. */
export function readFirst(r: BitReader, layout: ClassLayout, seq: number, tick: number): Snapshot {
  const snapshot = newSnapshot(layout, seq, tick, readDue(r, layout));
  readCells(r, layout, snapshot, []);
  return snapshot;
}

/** Reads what follows an update's slot into the object's spare. Its baselines are from the packets up to `through`. */
export function readNext(
  r: BitReader,
  holder: SnapshotHolder,
  seq: number,
  tick: number,
  through: number,
  restated: boolean,
): void {
  const { layout, newest } = holder;
  if (tick <= newest.tick) refuse("an object goes back in time");
  const base = baselineThrough(newest, through) ?? refuse("an update has no baseline");
  let count = countUsable(base, tick);
  holder.spare ??= newSnapshot(layout, seq, tick, base.due);
  const snapshot = holder.spare;
  snapshot.seq = seq;
  snapshot.tick = tick;
  snapshot.teleport = 0;
  if (restated) {
    const first = r.bits(3);
    if (first === TELEPORT_MARK) snapshot.teleport = tick - atMost(r.golomb(0), tick);
    count = atMost(first === TELEPORT_MARK ? r.bits(3) : first, count);
  }
  snapshot.due = restated ? reused(readDue(r, layout), newest.due) : base.due;
  const past = baselineLists[count] as Cells[];
  for (let i = 0, s = base, later = tick; i < count; i++, later = s.tick, s = s.previous as Snapshot) {
    past[i] = s.cells;
    const gap = later - s.tick;
    updateTiming[i] = i === 0 ? gap : Math.floor(((tick - base.tick) * 256 + (gap >> 1)) / gap);
  }
  readCells(r, layout, snapshot, past);
}

/** Gives the old one if they are equal, so that later comparisons are quick. */
function reused(due: Due, old: Due): Due {
  return same(Object.values(due), Object.values(old)) ? old : due;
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

/** Makes the spare the newest snapshot. Those that no packet with this `base` or a later one can use become spares. */
export function acceptSpare(holder: SnapshotHolder, base: number): void {
  const { newest } = holder;
  const snapshot = holder.spare as Snapshot;
  let oldest = baselineThrough(newest, base);
  for (let n = 1; n < MOST_BASELINES; n++) oldest = oldest?.previous;
  holder.spare = oldest?.previous ?? snapshot.previous;
  if (oldest) oldest.previous = undefined;
  snapshot.previous = newest;
  holder.newest = snapshot;
}

/** The newest snapshot from the packets up to `seq`. */
export function baselineThrough(newest: Snapshot, seq: number): Snapshot | undefined {
  let found: Snapshot | undefined = newest;
  while (found && found.seq > seq) found = found.previous;
  return found;
}

/** A field is fresh if it is due, and the baseline lacks it. */
function freshFlags(sent: readonly SentField[], due: Due, heldFlags: readonly number[]): number[] {
  return sent.map(({ place }, entry) => (due.fields[place] && !heldFlags[entry] ? OPEN : 0));
}

function readCells(r: BitReader, layout: ClassLayout, { due, cells }: Snapshot, past: readonly Cells[]): void {
  const { sent, decoder, groups, flags, defaults } = layout;
  let anyFresh = false;
  for (let entry = 0; entry < sent.length; entry++) {
    const field = sent[entry] as SentField;
    flags[entry] = due.fields[field.place] ? historyFlags(field, past) : 0;
    anyFresh ||= due.fields[field.place] === true && !flags[entry];
  }
  const fresh = anyFresh ? freshFlags(sent, due, flags) : undefined;
  readMask(r, flags, groups[0] as MaskGroup[], past.length);
  if (fresh) readMask(r, fresh, groups[1] as MaskGroup[], 0);

  for (let entry = 0; entry < sent.length; entry++) {
    const { place, type, name, at, end } = sent[entry] as SentField;
    const changed = flags[entry] === MARKED;
    if (changed || fresh?.[entry] === MARKED) {
      const read = decoder(place, type, name);
      if (!type.numbers) cells[at] = read(r, partHistory(past, at), updateTiming);
      else if (changed) read(r, statesWith(past, at), updateTiming, due.grains[place]?.level, cells, at);
      else read(r, [defaults], [], 0, cells, at); // a fresh number is coded against its default
    } else {
      for (let i = at; i < end; i++) cells[i] = due.fields[place] ? (past[0]?.[i] ?? defaults[i]) : undefined;
    }
  }
}
