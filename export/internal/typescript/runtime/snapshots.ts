// Reading an object's state against the snapshots that came before.

import { type BitReader, refuse } from "./bits.ts";
import { type Codec, readMask, type State, same } from "./codec.ts";
import type { ClassLayout } from "./schema.ts";

/** What a client is due of an object. */
export interface Due {
  readonly owned: boolean;
  readonly autonomous: boolean;
  /** The fields' places, ascending. */
  readonly fields: readonly number[];
}

export interface Snapshot {
  /** The number of the packet that brought it. */
  readonly seq: number;
  readonly tick: number;
  readonly due: Due;
  /** By the field's place; undefined for those that are not due. */
  readonly states: readonly State[];
}

const MOST_TICKS_APART = 32;

function readDue(r: BitReader, layout: ClassLayout): Due {
  return { owned: r.bool(), autonomous: r.bool(), fields: r.bool() ? layout.sent : layout.sent.filter(() => r.bool()) };
}

/** Reads what follows a spawn's class. */
export function readFirst(r: BitReader, layout: ClassLayout, seq: number, tick: number): Snapshot {
  const due = readDue(r, layout);
  return { seq, tick, due, states: readStates(r, layout, due.fields, tick, undefined, undefined) };
}

/** An object's recent snapshots, oldest first. */
export class SnapshotHistory {
  readonly #layout: ClassLayout;
  readonly #snapshots: Snapshot[];
  newest: Snapshot;

  constructor(layout: ClassLayout, first: Snapshot) {
    this.#layout = layout;
    this.#snapshots = [first];
    this.newest = first;
  }

  /** Reads what follows an update's slot. Its baselines are from the packets up to `through`. */
  read(r: BitReader, seq: number, tick: number, through: number, restated: boolean): Snapshot {
    if (tick <= this.newest.tick) refuse("an object goes back in time");
    const baselines = restated ? r.upTo(2, "the number of baselines") : 2;
    const at = baselines > 0 ? this.#newestThrough(through) : -1;
    if (baselines > 0 && at < 0) refuse("an update has no baseline");
    const base = at >= 0 ? this.#snapshots[at] : undefined;
    const prior = at >= 1 && baselines === 2 ? this.#snapshots[at - 1] : undefined;
    const due = restated ? readDue(r, this.#layout) : (base as Snapshot).due;
    return { seq, tick, due, states: readStates(r, this.#layout, due.fields, tick, base, prior) };
  }

  /** Adds a snapshot, and forgets those that no packet with this `base` or a later one can use. */
  add(snapshot: Snapshot, base: number): void {
    const snapshots = this.#snapshots;
    while (snapshots.length > 2 && (snapshots[2] as Snapshot).seq <= base) snapshots.shift();
    snapshots.push(snapshot);
    this.newest = snapshot;
  }

  #newestThrough(seq: number): number {
    let at = this.#snapshots.length - 1;
    while (at >= 0 && (this.#snapshots[at] as Snapshot).seq > seq) at--;
    return at;
  }
}

function readStates(
  r: BitReader,
  layout: ClassLayout,
  due: readonly number[],
  tick: number,
  base: Snapshot | undefined,
  prior: Snapshot | undefined,
): State[] {
  const pace = { ahead: base ? tick - base.tick : 0, behind: base && prior ? base.tick - prior.tick : 0 };
  const paced = prior !== undefined && Math.max(pace.ahead, pace.behind) <= MOST_TICKS_APART;
  const earlier = paced ? prior.states : undefined;

  const states: State[] = new Array(layout.codecs.length);
  let held = 0;
  if (base) {
    for (const i of due) {
      states[i] = base.states[i];
      if (states[i] !== undefined) held++;
    }
  }
  const repeats = paced && held >= 3 && r.bool();
  const changed = repeats ? undefined : readMask(r, held);
  const given = held < due.length ? due.map((i) => states[i] === undefined && r.bool()) : undefined;

  for (let place = 0, mark = 0; place < due.length; place++) {
    const i = due[place] as number;
    const codec = layout.codecs[i] as Codec;
    const state = states[i];
    const before = earlier?.[i];
    if (state === undefined) {
      states[i] = given?.[place] ? codec.read(r) : layout.defaultStates[i];
    } else if (changed ? changed[mark++] : before !== undefined && !codec.opaque && !same(state, before)) {
      states[i] = codec.readChange(r, state, before, pace);
    }
  }
  return states;
}
