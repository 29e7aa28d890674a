import type { Replica, ReplicaRole } from "./api.ts";
import type { ServerClock } from "./clock.ts";
import { type Codec, type Finder, type Plain, same } from "./codec.ts";
import { Motion } from "./motion.ts";
import type { SpawnRecord } from "./records.ts";
import type { CallInfo, ClassLayout, FieldInfo } from "./schema.ts";
import { append, type Due, type Snapshot } from "./snapshots.ts";
import { derived } from "./structs.ts";
import type { Timeline } from "./timeline.ts";

/** What an object needs of its client. */
export interface Surroundings {
  readonly clock: ServerClock;
  readonly timeline: Timeline | undefined;
  readonly ended: boolean;
  readonly find: Finder;
  /** Finds among the objects that are shown. */
  readonly findShown: Finder;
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
  /** Whether the server still replicates it. */
  attached = true;
  /** Whether its spawn hooks have run, and whether the shown time has reached its removal. */
  announced = false;
  removalShown = false;
  /** On the timeline. */
  readonly spawnTick: number;
  lastEventTick = 0;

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
    this.spawnTick = snapshot.tick;
    this.#motion = layout.moves || around.timeline ? new Motion(layout, around.clock, around.timeline, id) : undefined;
    this.#take(snapshot, undefined);
  }

  get replicated(): boolean {
    return this.attached && !this.#around.ended;
  }

  get shown(): object {
    const { timeline, find, findShown } = this.#around;
    // After a removal, what is shown is the game's affair.
    if (!this.#motion || (timeline ? this.removalShown : !this.attached)) return this.fields;
    const shown = { ...this.fields };
    this.#motion.show(({ name, codec }, value) => {
      shown[name] = codec.show(value, timeline ? findShown : find);
    });
    return shown;
  }

  get call(): object {
    const calls = this.layout.calls.filter((call) => call.toServer);
    const bound = (call: CallInfo) => [call.name, (args = {}) => this.#around.call(this, call, args)];
    return Object.fromEntries(calls.map(bound));
  }

  /** Whether it is of that class or a subclass. */
  is(className: string): boolean {
    return this.layout.lineage.includes(className);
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
    if (this.#motion) {
      const sample = values.slice();
      // On a timeline, references are resolved against the objects that are shown.
      if (this.#around.timeline) for (const i of layout.referring) sample[i] = this.#unresolved[i];
      this.#motion.record(tick, sample, due.fields, !due.autonomous);
    }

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
