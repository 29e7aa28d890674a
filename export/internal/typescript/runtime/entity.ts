import type { Replica, ReplicaRole } from "./api.ts";
import { sameCells, valueIn } from "./cells.ts";
import type { ServerClock } from "./clock.ts";
import { estimatesOf } from "./estimates.ts";
import type { ClassLayout } from "./layouts.ts";
import { Motion } from "./motion.ts";
import type { SpawnRecord } from "./records.ts";
import { acceptSpare, type Due, type Snapshot } from "./snapshots.ts";
import { derived } from "./states.ts";
import type { Timeline } from "./timeline.ts";
import { axesOf, type ClassInfo, type FieldInfo, type Plain, same, type TypeInfo } from "./types.ts";
import {
  READS_ACCURACY,
  READS_DESCRIPTIONS,
  READS_EXPRESSIONS,
  READS_REFERENCES,
  USES_INPUTS,
  USES_MOTION,
  USES_NOTIFY,
  USES_VECTORS,
} from "./uses.ts";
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
  readonly notifies: [name: string, old: unknown][] | undefined;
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
  shownFields(): object;
}

/** Where `publish` collects names. An array that grows from empty would take room for many more. */
const changedNames: string[] = [];

/** `same` for vectors. Since that meets arrays of every kind, an engine would box each float that it was given. */
function sameAxes(a: readonly number[], b: readonly number[]): boolean {
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return true;
}

/** A Replica, with its workings. A predicted spawn is started again when the server's object arrives. */
export class Entity implements Replica {
  id!: number;
  className!: string;
  role: ReplicaRole = "simulated";
  owned = false;
  stateTick = 0;
  fields!: Record<string, unknown>;

  readonly around: Surroundings;
  layout!: ClassLayout;
  /** Of its class in the client's schema. */
  body!: TypeInfo;
  slot!: number;
  newest!: Snapshot;
  spare: Snapshot | undefined;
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
  /** Whether it has a new state, or refers to an object that has come or gone, and has yet to be published. */
  stale = false;
  /** The serial of the last packet or message that named it, even if that was refused. */
  namedIn = 0;
  /** The ticks of its first event and of its last, on a timeline. */
  spawnTick = 0;
  lastEventTick = 0;

  #class!: ClassInfo;
  /** The server's fields as plain values, with the ids of references as they were received. */
  #received!: Plain[];
  /** By place, whether each of those has ever been due. */
  #everDue!: boolean[];
  #publishedDue: Due | undefined;

  constructor(record: SpawnRecord, around: Surroundings) {
    this.around = around;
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
    // The game never sees an object of a class that it lacks, so that needs no motion.
    this.motion = layout.own && this.around.timeline?.motionOf(this);
    if (USES_MOTION && layout.own && body.fields.some((field) => field.smooth || field.simulate)) {
      this.motion ??= new Motion(this);
    }
    const { fields } = layout.server.body;
    if (READS_ACCURACY) this.estimates = estimatesOf(layout.sent);
    this.#received = fields.map(({ resting }) => resting);
    this.#everDue = [];
    this.#publishedDue = undefined;
    this.#take(snapshot, undefined);
  }

  get replicated(): boolean {
    return this.attached && !this.around.ended;
  }

  get predicted(): object {
    return (USES_INPUTS && this.forecast?.predicted) || this.fields;
  }

  get shown(): object {
    if (USES_INPUTS && this.forecast && this.role !== "authority") return this.forecast.shownFields();
    return this.motion?.shownFields() ?? this.fields;
  }

  get call(): object {
    return Object.fromEntries(
      this.#class.calls.flatMap(({ name, toServer }, place) =>
        toServer ? [[name, (args = {}) => this.around.call(this, place, args)]] : [],
      ),
    );
  }

  /** Whether it is of that class or a subclass. */
  is(className: string): boolean {
    for (const { name } of this.#class.lineage) if (name === className) return true;
    return false;
  }

  /** Applies the update that was read. `publish` must follow, once every object of the packet is there to refer to. */
  update(base: number): void {
    const last = this.newest;
    acceptSpare(this, base);
    if (this.newest.teleport > last.tick) this.teleported = this.newest.tick;
    this.#take(this.newest, last);
  }

  /** Brings what the game sees up to date, and says how that differs. Estimates are for the tick `now`. */
  publish(find: Finder, now = 0): News {
    const { fields, order, refers } = this.layout.server.body;
    const { due } = this.newest;
    const tick = Math.max(this.newest.tick, now);
    const received = this.#received;
    if (READS_ACCURACY) this.estimates?.write(received, tick, false);
    const known = received.slice();
    for (let i = 0; READS_REFERENCES && refers && i < known.length; i++) {
      const { type, sent } = fields[i] as FieldInfo;
      if (sent) known[i] = resolve(type, known[i], find);
    }
    if (READS_EXPRESSIONS) for (const i of order) received[i] = known[i] = derived(fields[i] as FieldInfo, known);
    const values = READS_DESCRIPTIONS ? this.converted(known) : known;
    this.motion?.record(tick, received, known);

    const role = due.autonomous ? "autonomous" : "simulated";
    const published = this.#publishedDue;
    let named = 0;
    let notifies: News["notifies"];
    for (let i = 0; i < values.length; i++) {
      const { name, type, notify } = this.body.fields[i] as FieldInfo;
      if (!published || !(USES_VECTORS && axesOf(type) > 1 ? sameAxes : same)(values[i], this.values[i])) {
        changedNames[named++] = name;
        if (USES_NOTIFY && notify) {
          notifies ??= [];
          notifies.push([name, this.fields[name]]);
        }
        this.fields[name] = show(type, values[i], this.around.find);
      } else if (due !== published && this.isDue(i) && !this.isDue(i, published)) {
        changedNames[named++] = name;
      }
    }
    const news = { entity: this, names: changedNames.slice(0, named), notifies, newRole: role !== this.role };
    this.role = role;
    this.owned = due.owned;
    this.stateTick = tick;
    this.values = values;
    this.#publishedDue = due;
    return news;
  }

  /** Whether the server sends the field at a place of the client's class. */
  isDue(place: number, due = this.newest.due): boolean {
    return due.fields[this.layout.sources[place] as number] === true;
  }

  /** Gives the server's values in the client's schema, where a field that has never been due has its own default. */
  converted(values: Plain[]): Plain[] {
    const { server, own, convert } = this.layout;
    if (own === server) return values;
    const given = (value: Plain, i: number) => (server.body.fields[i]?.sent && !this.#everDue[i] ? undefined : value);
    return convert(values.map(given));
  }

  #take(snapshot: Snapshot, last: Snapshot | undefined): void {
    const { cells } = snapshot;
    if (READS_ACCURACY) this.estimates?.take(snapshot);
    for (const field of this.layout.sent) {
      if (cells[field.at] === undefined || (last && sameCells(cells, last.cells, field))) continue;
      this.#received[field.place] = valueIn(cells, field);
      if (READS_DESCRIPTIONS) this.#everDue[field.place] = true;
    }
  }
}
