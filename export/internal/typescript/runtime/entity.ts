import type { Replica, ReplicaRole } from "./api.ts";
import type { ServerClock } from "./clock.ts";
import { type Codec, type Finder, type Plain, same } from "./codec.ts";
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

/** What has happened to an object that the game has not yet been told of. */
export interface News {
  readonly entity: Entity;
  /** The places of the fields that have another value. */
  readonly changed: number[];
  /** The places of those that have become due, changed or not. */
  fresh?: number[];
  newRole?: boolean;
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
  /** The fields as plain values, with references resolved. */
  readonly values: Plain[];
  /** The serial number of the last packet that named it. */
  namedBy = 0;

  /** The fields that can hold references, as they were received. */
  readonly #unresolved: Plain[];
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
    this.#unresolved = layout.referring.length > 0 ? this.values.slice() : this.values;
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

  /** Applies an update. `settle` must follow, once every object of the packet is there to refer to. */
  update(snapshot: Snapshot, base: number): News {
    const news = this.#take(snapshot, this.history.newest);
    this.history.add(snapshot, base);
    return news;
  }

  /** Works out what follows from the received values, and adds to `changed` the fields that this alters. */
  settle(changed: number[], find: Finder): void {
    const { layout, values } = this;
    for (const i of layout.referring) this.#put(i, layout.codecs[i]?.resolve(this.#unresolved[i], find), changed);
    for (const i of layout.order) this.#put(i, derived(layout.fields[i] as FieldInfo, values), changed);
    if (layout.referring.length + layout.order.length > 0) changed.sort((a, b) => a - b);
    this.#motion?.record(this.stateTick, values, this.history.newest.due.fields);
  }

  #take({ tick, due, states }: Snapshot, last: Snapshot | undefined): News {
    const role = due.autonomous ? "autonomous" : "simulated";
    const news: News = { entity: this, changed: [], newRole: role !== this.role };
    this.role = role;
    this.owned = due.owned;
    this.stateTick = tick;
    for (const i of due.fields) {
      const before = last?.states[i];
      if (same(before, states[i])) continue;
      if (before === undefined) {
        news.fresh ??= [];
        news.fresh.push(i);
      }
      const codec = this.layout.codecs[i] as Codec;
      if (codec.refers) this.#unresolved[i] = codec.dequantize(states[i]);
      else this.#put(i, codec.dequantize(states[i]), news.changed);
    }
    return news;
  }

  #put(i: number, value: Plain, changed: number[]): void {
    if (same(this.values[i], value)) return;
    this.values[i] = value;
    changed.push(i);
  }
}
