import type { Replica, ReplicaRole } from "./api.ts";
import type { ServerClock } from "./clock.ts";
import { features } from "./features.ts";
import type { ClassLayout } from "./layouts.ts";
import type { Motion } from "./motion.ts";
import type { SpawnRecord } from "./records.ts";
import { append, type Due, type Snapshot } from "./snapshots.ts";
import { dequantize, derived } from "./states.ts";
import type { Timeline } from "./timeline.ts";
import { type ClassInfo, type FieldInfo, type Plain, same, type TypeInfo } from "./types.ts";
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
  readonly entity: Entity;
  /** The fields that have changed or become due. */
  readonly names: string[];
  /** Those with `notify` that have changed, each with its old value. */
  readonly notifies: [name: string, old: unknown][];
  readonly newRole: boolean;
}

/** An object's fields with `accuracy`, in the server's terms. */
export interface Estimates {
  take(snapshot: Snapshot): void;
  /** Puts among some values the estimates for a tick, or what is drawn of them. */
  write(values: Plain[], tick: number, drawn: boolean): void;
  changeAfter(tick: number): boolean;
}

/** What shows an object ahead of the server. */
export interface Forecast {
  /** Undefined unless inputs have changed it. */
  readonly predicted: object | undefined;
  shownValues(): Plain[];
}

/** A Replica, with its workings. A predicted spawn is started again when the server's object arrives. */
export class Entity implements Replica {
  id!: number;
  className!: string;
  role: ReplicaRole = "simulated";
  owned = false;
  stateTick = 0;
  fields!: Record<string, unknown>;

  layout!: ClassLayout;
  /** Of its class in the client's schema. */
  body!: TypeInfo;
  slot!: number;
  newest!: Snapshot;
  /** The plain values that `fields` were last made from. */
  values: readonly Plain[] = [];
  motion: Motion | undefined;
  forecast: Forecast | undefined;
  estimates: Estimates | undefined;
  /** The tick of its first state after its last teleport, or 0. */
  teleported = 0;
  /** Whether the server still replicates it. */
  attached = true;
  /** Whether it began as a predicted spawn, so that its events are shown as they arrive. */
  guessed = false;
  /** Whether its spawn hooks have run, and whether the shown time has reached its removal. */
  announced = false;
  removalShown = false;
  /** On the timeline. */
  spawnTick = 0;
  lastEventTick = 0;

  #class!: ClassInfo;
  /** The server's fields as plain values, with the ids of references as they were received. Some may never have been. */
  #received!: Plain[];
  #publishedDue: Due | undefined;
  readonly #around: Surroundings;

  constructor(record: SpawnRecord, around: Surroundings) {
    this.#around = around;
    this.start(record);
  }

  start({ id, slot, layout, snapshot }: SpawnRecord): void {
    this.#class = layout.own ?? layout.server;
    const { name, body } = this.#class;
    this.id = id;
    this.className = name;
    // Once they are its own keys, even `__proto__` can be assigned.
    this.fields = Object.fromEntries(body.fields.map((field) => [field.name, undefined]));
    this.layout = layout;
    this.body = body;
    this.slot = slot;
    this.newest = snapshot;
    this.spawnTick = snapshot.tick;
    const moves = body.fields.some((field) => field.smooth || field.simulate);
    // The game never sees an object of a class that it lacks, so that needs no motion.
    const maker = layout.own && (this.#around.timeline ?? (moves ? features : undefined));
    this.motion = maker?.motionOf(body, this.#around, id);
    const { fields } = layout.server.body;
    this.estimates = fields.some((field) => field.estimated) ? features.accuracy().estimatesOf(fields) : undefined;
    this.#received = [];
    this.#publishedDue = undefined;
    this.#take(snapshot, undefined);
  }

  get replicated(): boolean {
    return this.attached && !this.#around.ended;
  }

  get predicted(): object {
    return this.forecast?.predicted ?? this.fields;
  }

  get shown(): object {
    const { timeline, find, findShown } = this.#around;
    const forecast = this.role === "authority" ? undefined : this.forecast;
    const values = forecast?.shownValues() ?? this.unpredictedValues();
    if (values === this.values) return this.fields;
    const shown = { ...this.fields };
    const late = timeline && !forecast;
    for (const [i, { name, type }] of this.body.fields.entries()) {
      if (values[i] !== this.values[i] || (late && type.refers))
        shown[name] = show(type, values[i], late ? findShown : find);
    }
    return shown;
  }

  /** What is shown of it while it is not predicted. */
  unpredictedValues(): readonly Plain[] {
    // After a removal, what is shown is the game's affair.
    if (!this.motion || (this.#around.timeline ? this.removalShown : !this.attached)) return this.values;
    const values = [...this.values];
    this.motion.show(values);
    return values;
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
    if (snapshot.teleport > this.newest.tick) this.teleported = snapshot.tick;
    this.#take(snapshot, this.newest);
    append(snapshot, this.newest, base);
    this.newest = snapshot;
  }

  /** Brings what the game sees up to date, and says how that differs. Estimates are for the tick `now`. */
  publish(find: Finder, now = 0): News {
    const { server, sources } = this.layout;
    const { fields, order, refers } = server.body;
    const { due } = this.newest;
    const tick = Math.max(this.newest.tick, now);
    this.estimates?.write(this.#received, tick, false);
    const received = fields.map(({ resting }, i) => (i in this.#received ? this.#received[i] : resting));
    const known = refers
      ? fields.map(({ type, sent }, i) => (sent ? resolve(type, received[i], find) : received[i]))
      : received;
    for (const i of order) received[i] = known[i] = derived(fields[i] as FieldInfo, known);
    const values = this.#converted(known);
    const isDue = (place: number, { fields } = due) => fields[sources[place] as number] === true;
    if (this.motion) {
      // On a timeline, references are resolved against the objects that are shown.
      const sample = [...(this.#around.timeline ? received : known)];
      this.estimates?.write(sample, tick, true);
      this.motion.record(tick, this.#converted(sample), isDue, !due.autonomous, this.teleported > this.stateTick);
    }

    const role = due.autonomous ? "autonomous" : "simulated";
    const news: News = { entity: this, names: [], notifies: [], newRole: role !== this.role };
    for (let i = 0; i < values.length; i++) {
      const { name, type, notify } = this.body.fields[i] as FieldInfo;
      if (!this.#publishedDue || !same(values[i], this.values[i])) {
        news.names.push(name);
        if (notify) news.notifies.push([name, this.fields[name]]);
        this.fields[name] = show(type, values[i], this.#around.find);
      } else if (due !== this.#publishedDue && isDue(i) && !isDue(i, this.#publishedDue)) {
        news.names.push(name);
      }
    }
    this.role = role;
    this.owned = due.owned;
    this.stateTick = tick;
    this.values = values;
    this.#publishedDue = due;
    return news;
  }

  /** Gives the server's values in the client's schema, where a field that has never been due has its own default. */
  #converted(values: Plain[]): Plain[] {
    const { server, own, convert } = this.layout;
    if (own === server) return values;
    return convert(
      values.map((value, i) => (server.body.fields[i]?.sent && !(i in this.#received) ? undefined : value)),
    );
  }

  #take(snapshot: Snapshot, last: Snapshot | undefined): void {
    const { states } = snapshot;
    this.estimates?.take(snapshot);
    const { fields } = this.layout.server.body;
    for (let i = 0; i < states.length; i++) {
      if (states[i] === undefined || same(states[i], last?.states[i])) continue;
      this.#received[i] = dequantize((fields[i] as FieldInfo).type, states[i]);
    }
  }
}
