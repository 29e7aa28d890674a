import type { Replica, ReplicaRole } from "./api.ts";
import type { ServerClock } from "./clock.ts";
import type { ClassLayout } from "./layouts.ts";
import { Motion } from "./motion.ts";
import type { SpawnRecord } from "./records.ts";
import { append, type Due, type Snapshot } from "./snapshots.ts";
import { dequantize, derived } from "./states.ts";
import type { Timeline } from "./timeline.ts";
import { type ClassInfo, type FieldInfo, type Plain, same } from "./types.ts";
import { type Finder, resolve, show } from "./values.ts";

/** What an object needs of its client. */
export interface Surroundings {
  readonly clock: ServerClock;
  readonly timeline: Timeline | undefined;
  readonly ended: boolean;
  readonly find: Finder;
  /** Finds among the objects that are shown. */
  readonly findShown: Finder;
  /** Makes the call at that place among those of the client's class. */
  call(entity: Entity, place: number, args: unknown): void;
}

/** What an object's hooks are to hear. */
export interface News {
  /** The fields that have changed or become due. */
  readonly names: string[];
  /** Those with `notify` that have changed, each with its old value. */
  readonly notifies: [name: string, old: unknown][];
  readonly newRole: boolean;
}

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
  /** Whether the server still replicates it. */
  attached = true;
  /** Whether its spawn hooks have run, and whether the shown time has reached its removal. */
  announced = false;
  removalShown = false;
  /** On the timeline. */
  readonly spawnTick: number;
  lastEventTick = 0;

  readonly #class: ClassInfo;
  /** The server's fields as plain values, with the ids of references as they were received. Some may never have been. */
  readonly #received: Plain[] = [];
  /** The client's, as `fields` were last made from them. Empty until then. */
  #published: readonly Plain[] = [];
  #publishedDue: Due | undefined;
  readonly #around: Surroundings;
  readonly #motion: Motion | undefined;

  constructor({ id, slot, layout, snapshot }: SpawnRecord, around: Surroundings) {
    this.#class = layout.own ?? layout.server;
    const { name, body } = this.#class;
    this.id = id;
    this.className = name;
    // Once they are its own keys, even `__proto__` can be assigned.
    this.fields = Object.fromEntries(body.fields.map((field) => [field.name, undefined]));
    this.layout = layout;
    this.slot = slot;
    this.newest = snapshot;
    this.spawnTick = snapshot.tick;
    this.#around = around;
    const moves = around.timeline || body.fields.some((field) => field.smooth || field.simulate);
    this.#motion = moves ? new Motion(body, around, id) : undefined;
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
    this.#motion.show(({ name, type }, value) => {
      shown[name] = show(type, value, timeline ? findShown : find);
    });
    return shown;
  }

  get call(): object {
    return Object.fromEntries(
      this.#class.calls.flatMap(({ name, toServer }, place) =>
        toServer ? [[name, (args = {}) => this.#around.call(this, place, args)]] : [],
      ),
    );
  }

  /** Whether it is of that class or a subclass. */
  is(className: string): boolean {
    return this.#class.lineage.some(({ name }) => name === className);
  }

  /** Applies an update. `publish` must follow, once every object of the packet is there to refer to. */
  update(snapshot: Snapshot, base: number): void {
    this.#take(snapshot, this.newest);
    append(snapshot, this.newest, base);
    this.newest = snapshot;
  }

  /** Brings what the game sees up to date, and says how that differs. */
  publish(find: Finder): News {
    const { server, own, sources, convert } = this.layout;
    const { fields, order } = server.body;
    const { tick, due } = this.newest;
    const received = fields.map(({ resting }, i) => (i in this.#received ? this.#received[i] : resting));
    const known = fields.map(({ type, sent }, i) => (sent ? resolve(type, received[i], find) : received[i]));
    for (const i of order) received[i] = known[i] = derived(fields[i] as FieldInfo, known);
    // A field that has never been due has the default of the client's own schema.
    const converted = (all: Plain[]) =>
      convert(
        own === server ? all : all.map((value, i) => (fields[i]?.sent && !(i in this.#received) ? undefined : value)),
      );
    const values = converted(known);
    const isDue = (place: number, { fields } = due) => fields[sources[place] as number] === true;
    // On a timeline, references are resolved against the objects that are shown.
    const sample = this.#around.timeline && converted(received);
    this.#motion?.record(tick, sample ?? [...values], isDue, !due.autonomous);

    const role = due.autonomous ? "autonomous" : "simulated";
    const news: News = { names: [], notifies: [], newRole: role !== this.role };
    for (const [i, { name, type, notify }] of this.#class.body.fields.entries()) {
      if (!this.#publishedDue || !same(values[i], this.#published[i])) {
        news.names.push(name);
        if (notify) news.notifies.push([name, this.fields[name]]);
        this.fields[name] = show(type, values[i], this.#around.find);
      } else if (isDue(i) && !isDue(i, this.#publishedDue)) {
        news.names.push(name);
      }
    }
    this.role = role;
    this.owned = due.owned;
    this.stateTick = tick;
    this.#published = values;
    this.#publishedDue = due;
    return news;
  }

  #take({ states }: Snapshot, last: Snapshot | undefined): void {
    for (const [i, { type }] of this.layout.server.body.fields.entries()) {
      if (states[i] !== undefined && !same(last?.states[i], states[i])) this.#received[i] = dequantize(type, states[i]);
    }
  }
}
