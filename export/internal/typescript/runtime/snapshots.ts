// Reading an object's state against the snapshots that came before.

import { type BitReader, refuse } from "./bits.ts";
import { type Codec, type Pace, readMarks, readMask, type State, same } from "./codec.ts";
import type { ClassLayout } from "./schema.ts";

/** What a client is due of an object. */
export interface Due {
  readonly owned: boolean;
  readonly autonomous: boolean;
  /** The fields' places, ascending. */
  readonly fields: readonly number[];
}

export interface Snapshot extends Pace {
  /** The number of the packet that brought it. */
  readonly seq: number;
  readonly tick: number;
  readonly due: Due;
  /** By the field's place; undefined for those that are not due. */
  readonly states: State[];
  /** The object's snapshot before it, for as long as a packet may need that. */
  previous: Snapshot | undefined;
}

const MOST_TICKS_APART = 32;

function readDue(r: BitReader, layout: ClassLayout): Due {
  return { owned: r.bool(), autonomous: r.bool(), fields: r.bool() ? layout.sent : layout.sent.filter(() => r.bool()) };
}

/** Reads what follows a spawn's class. */
export function readFirst(r: BitReader, layout: ClassLayout, seq: number, tick: number): Snapshot {
  return readSnapshot(r, layout, seq, tick, readDue(r, layout), undefined, undefined);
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
  const baselines = restated ? r.upTo(2) : 2;
  const base = baselines > 0 ? (newestThrough(newest, through) ?? refuse("an update has no baseline")) : undefined;
  const due = restated ? readDue(r, layout) : (base as Snapshot).due;
  return readSnapshot(r, layout, seq, tick, due, base, baselines === 2 ? base?.previous : undefined);
}

/** Makes a snapshot the newest, and forgets those that no packet with this `base` or a later one can use. */
export function append(snapshot: Snapshot, newest: Snapshot, base: number): void {
  snapshot.previous = newest;
  const oldest = newestThrough(newest, base)?.previous;
  if (oldest) oldest.previous = undefined;
}

function newestThrough(newest: Snapshot, seq: number): Snapshot | undefined {
  let snapshot: Snapshot | undefined = newest;
  while (snapshot && snapshot.seq > seq) snapshot = snapshot.previous;
  return snapshot;
}

function readSnapshot(
  r: BitReader,
  layout: ClassLayout,
  seq: number,
  tick: number,
  due: Due,
  base: Snapshot | undefined,
  prior: Snapshot | undefined,
): Snapshot {
  const ahead = base ? tick - base.tick : 0;
  const behind = base && prior ? base.tick - prior.tick : 0;
  const earlier = Math.max(ahead, behind) <= MOST_TICKS_APART ? prior?.states : undefined;

  const { fields } = due;
  const allHeld = fields === base?.due.fields;
  const states: State[] = allHeld ? base.states.slice() : Array.from(layout.codecs, () => undefined);
  let held = fields.length;
  if (!allHeld) {
    for (const i of fields) {
      states[i] = base?.states[i];
      if (states[i] === undefined) held--;
    }
  }
  const repeats = earlier && held >= 3 && r.bool();
  const changed = repeats ? undefined : readMask(r, held);
  const given = allHeld ? undefined : readMarks(r, fields.length - held);

  const snapshot = { seq, tick, due, states, ahead, behind, previous: undefined };
  let mark = 0;
  let fresh = 0;
  for (const i of fields) {
    const codec = layout.codecs[i] as Codec;
    const state = states[i];
    const before = earlier?.[i];
    if (state === undefined) {
      states[i] = given?.[fresh++] ? codec.read(r) : layout.defaultStates[i];
    } else if (changed ? changed[mark++] : before !== undefined && !codec.opaque && !same(state, before)) {
      states[i] = codec.readChange(r, state, before, snapshot);
    }
  }
  return snapshot;
}
