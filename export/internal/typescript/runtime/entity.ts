import type { Replica, ReplicaRole } from "./api.ts";
import type { ServerClock } from "./clock.ts";
import { type Codec, type Finder, type Plain, same } from "./codec.ts";
import { Motion } from "./motion.ts";
import type { SpawnRecord } from "./records.ts";
import type { CallInfo, ClassLayout, FieldInfo } from "./schema.ts";
import { append, type Due, type Snapshot } from "./snapshots.ts";
import { derived } from "./structs.ts";

/** What an object needs of its client. */
export interface Surroundings {
  readonly clock: ServerClock;
  readonly find: Finder;
  call(entity: Entity, call: CallInfo, args: unknown): void;
}

/** What an object's hooks are to hear. */
export interface News {
  /** The fields that have changed or become due. */
  readonly names: string[];
  /** Those with `notify` that have changed, each with its old value. */
  readonly notifies: [name: string, old: unknown][];
  newRole: boolean;
}

const UNPUBLISHED = Symbol();

/** A Replica, with its workings. */
export class Entity implements Replica {
  readonly id: number;
  readonly className: string;
  role: ReplicaRole = "simulated";
  owned = false;
  stateTick = 0;
  readonly fields: Record<string, unknown>;

  readonly layout: ClassLayout;
  readonly slot: number;
  newest: Snapshot;
  /** The serial number of the last packet that named it. */
  namedBy = 0;

  /** The fields as plain values, with references resolved. One is replaced only by another that differs. */
  readonly #values: Plain[];
  /** Those that can hold references, as they were received. */
  readonly #unresolved: Plain[];
  /** What `fields` were last made from. */
  readonly #published: Plain[];
  #publishedDue: Due | undefined;
  readonly #around: Surroundings;
  readonly #motion: Motion | undefined;

  constructor({ id, slot, layout, snapshot }: SpawnRecord, around: Surroundings) {
    this.id = id;
    this.className = layout.name;
    this.fields = { ...layout.blank };
    this.layout = layout;
    this.slot = slot;
    this.newest = snapshot;
    this.#values = layout.defaultValues.slice();
    this.#unresolved = layout.defaultValues.slice();
    this.#published = layout.defaultValues.map(() => UNPUBLISHED);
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
    return Object.fromEntries(calls.map(bound));
  }

  /** Applies an update. `publish` must follow, once every object of the packet is there to refer to. */
  update(snapshot: Snapshot, base: number): void {
    this.#take(snapshot, this.newest);
    append(snapshot, this.newest, base);
    this.newest = snapshot;
  }

  /** Brings what the game sees up to date, and notes in `news` how that differs. */
  publish(find: Finder, news?: News): void {
    const { layout } = this;
    const { tick, due } = this.newest;
    const values = this.#values;
    for (const i of layout.referring) this.#put(i, layout.codecs[i]?.resolve(this.#unresolved[i], find));
    for (const i of layout.order) this.#put(i, derived(layout.fields[i] as FieldInfo, values));
    this.#motion?.record(tick, values, due.fields);

    const role = due.autonomous ? "autonomous" : "simulated";
    if (news) news.newRole = role !== this.role;
    this.role = role;
    this.owned = due.owned;
    this.stateTick = tick;
    const wasDue = this.#publishedDue?.fields;
    this.#publishedDue = due;
    for (let i = 0; i < values.length; i++) {
      const { name, codec, notify } = layout.fields[i] as FieldInfo;
      if (!Object.is(values[i], this.#published[i])) {
        news?.names.push(name);
        if (notify) news?.notifies.push([name, this.fields[name]]);
        this.#published[i] = values[i];
        this.fields[name] = codec.show(values[i], this.#around.find);
      } else if (news && due.fields !== wasDue && due.fields.includes(i) && !wasDue?.includes(i)) {
        news.names.push(name);
      }
    }
  }

  #take({ due, states }: Snapshot, last: Snapshot | undefined): void {
    for (const i of due.fields) {
      if (same(last?.states[i], states[i])) continue;
      const codec = this.layout.codecs[i] as Codec;
      if (codec.refers) this.#unresolved[i] = codec.dequantize(states[i]);
      else this.#put(i, codec.dequantize(states[i]));
    }
  }

  #put(i: number, value: Plain): void {
    if (!same(this.#values[i], value)) this.#values[i] = value;
  }
}
