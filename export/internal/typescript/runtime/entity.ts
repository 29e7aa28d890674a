import type { Replica, ReplicaRole } from "./api.ts";
import type { ServerClock } from "./clock.ts";
import { type Codec, type Finder, type Plain, same } from "./codec.ts";
import type { Int } from "./integers.ts";
import { Motion } from "./motion.ts";
import type { SpawnRecord } from "./records.ts";
import type { CallInfo, ClassLayout, FieldInfo } from "./schema.ts";
import { type Snapshot, SnapshotHistory } from "./snapshots.ts";
import { derived } from "./structs.ts";

/** What an object needs of its client. */
export interface Surroundings {
  readonly clock: ServerClock;
  readonly find: Finder;
  call(entity: Entity, call: CallInfo, args: unknown): void;
}

/** A Replica, with its workings. */
export class Entity implements Replica {
  readonly id: number;
  readonly className: string;
  role: ReplicaRole;
  owned: boolean;
  stateTick: number;
  readonly fields: Record<string, unknown>;

  readonly layout: ClassLayout;
  readonly slot: number;
  readonly history: SnapshotHistory;
  /** The received fields, plain. */
  readonly values: Plain[];
  /** The ids inside each field that has references. */
  mentions: Map<number, Set<Int>> | undefined;
  /** The serial number of the last packet that named it. */
  namedBy = 0;

  readonly #around: Surroundings;
  readonly #motion: Motion | undefined;
  #calls: object | undefined;

  constructor({ id, slot, layout, snapshot }: SpawnRecord, around: Surroundings) {
    this.id = id;
    this.className = layout.name;
    this.role = "simulated";
    this.owned = false;
    this.stateTick = 0;
    this.fields = { ...layout.blank };
    this.layout = layout;
    this.slot = slot;
    this.history = new SnapshotHistory(layout, snapshot);
    this.values = layout.defaultValues.slice();
    this.#around = around;
    this.#motion = layout.moves ? new Motion(layout, around.clock, id) : undefined;
    this.#take(snapshot, undefined);
  }

  get shown(): object {
    if (!this.#motion || this.role === "authority") return this.fields;
    const shown = { ...this.fields };
    this.#motion.show(this.role === "simulated", ({ name, codec }, value) => {
      shown[name] = codec.show(value, this.#around.find);
    });
    return shown;
  }

  get call(): object {
    const calls = this.layout.calls.filter((call) => call.toServer);
    const bound = (call: CallInfo) => [call.name, (args = {}) => this.#around.call(this, call, args)];
    this.#calls ??= Object.fromEntries(calls.map(bound));
    return this.#calls as object;
  }

  /** Applies an update to `values`, and returns the places of the fields that changed or became due. */
  update(snapshot: Snapshot, base: number): number[] {
    const changed = this.#take(snapshot, this.history.newest);
    this.history.add(snapshot, base);
    return changed;
  }

  #take({ tick, due, states }: Snapshot, last: Snapshot | undefined): number[] {
    const { layout, values } = this;
    this.role = due.autonomous ? "autonomous" : "simulated";
    this.owned = due.owned;
    this.stateTick = tick;
    const changed: number[] = [];
    for (const i of due.fields) {
      if (last && same(last.states[i], states[i])) continue;
      values[i] = (layout.codecs[i] as Codec).dequantize(states[i]);
      changed.push(i);
    }
    for (const i of layout.order) {
      const value = derived(layout.fields[i] as FieldInfo, values);
      if (!same(values[i], value)) changed.push(i);
      values[i] = value;
    }
    this.#motion?.record(tick, values, due.fields);
    return changed;
  }
}
