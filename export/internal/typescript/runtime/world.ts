// The client's objects, and the order in which a packet takes effect on them.

import type { RemoveReason } from "./api.ts";
import { refuse } from "./bits.ts";
import type { ServerClock } from "./clock.ts";
import type { Finder, Plain } from "./codec.ts";
import { Entity, type Surroundings } from "./entity.ts";
import type { Int } from "./integers.ts";
import type { CallRecord, Contents, Holdings } from "./records.ts";
import { References } from "./references.ts";
import { ClassLayout, type FieldInfo, type SchemaInfo } from "./schema.ts";
import { Watchers } from "./watchers.ts";

const MOST_WAITING_CALLS = 65536;

/** What has happened to an object that the game has not yet been told of. */
interface News {
  readonly entity: Entity;
  /** The places of fields. */
  readonly changed: number[];
  readonly newRole: boolean;
}

export class World implements Holdings, Surroundings {
  readonly layouts: readonly ClassLayout[];
  readonly slots: (Entity | undefined)[] = [];
  /** Oldest first, torn-off ones included. */
  readonly byId = new Map<Int, Entity>();
  readonly watchers: Watchers;
  readonly clock: ServerClock;
  readonly find: Finder = (id) => this.byId.get(id) ?? null;
  readonly call: Surroundings["call"];

  readonly #references = new References();
  /** Reliable calls, by the id of the object that has yet to arrive. */
  readonly #waiting = new Map<number, CallRecord[]>();
  #waitingCount = 0;
  #spawned: Entity[] = [];
  #news: News[] = [];

  constructor(schema: SchemaInfo, clock: ServerClock, call: Surroundings["call"]) {
    this.layouts = schema.classes.map((_, i) => new ClassLayout(schema, i));
    this.watchers = new Watchers(this.layouts);
    this.clock = clock;
    this.call = call;
  }

  /** Takes in spawns and updates. The game sees nothing of them until `announce`. */
  apply({ spawns, updates }: Contents, base: number): void {
    for (const record of spawns.values()) {
      const entity = new Entity(record, this);
      this.slots[record.slot] = entity;
      this.byId.set(record.id, entity);
      this.#spawned.push(entity);
    }
    for (const { entity, snapshot } of updates) {
      const { role } = entity;
      this.#news.push({ entity, changed: entity.update(snapshot, base), newRole: entity.role !== role });
    }
  }

  /** Shows the game all that was applied, runs its hooks, and then the calls that were waiting. */
  announce(): void {
    const spawned = this.#spawned;
    this.#spawned = [];
    this.#addReferrers(spawned);
    for (const entity of spawned) {
      for (const [i, field] of entity.layout.fields.entries()) this.#publish(entity, i, field);
    }
    this.#tell(spawned);
    for (const { id } of spawned) {
      const calls = this.#waiting.get(id) ?? [];
      this.#waiting.delete(id);
      this.#waitingCount -= calls.length;
      for (const call of calls) this.run(call);
    }
  }

  /** Runs a call, and returns whether it found its object. A reliable one waits for that instead. */
  run(record: CallRecord): boolean {
    const { id, call } = record;
    const entity = this.byId.get(id);
    if (entity?.layout === record.layout) {
      this.watchers.handle(entity, "calls", call.name, call.args.show(record.args, this.find), record.tick);
      return true;
    }
    if (call.reliable) {
      if (entity) refuse(`a call takes object ${id} for a ${record.layout.name}`);
      if (++this.#waitingCount > MOST_WAITING_CALLS) refuse("too many calls wait for their objects");
      if (!this.#waiting.get(id)?.push(record)) this.#waiting.set(id, [record]);
    }
    return false;
  }

  remove(removals: readonly { entity: Entity; reason: RemoveReason }[]): void {
    for (const { entity, reason } of removals) {
      this.slots[entity.slot] = undefined;
      if (reason === "torn_off") entity.role = "authority";
      else this.#drop(entity);
      this.watchers.tell(entity, (hooks) => hooks.remove?.(entity, reason));
    }
    this.#addReferrers(removals.filter(({ reason }) => reason !== "torn_off").map(({ entity }) => entity));
    this.#tell([]);
  }

  /** Lets go of a torn-off object. */
  forget(id: number): void {
    const entity = this.byId.get(id);
    if (entity?.role !== "authority") return;
    this.#drop(entity);
    this.#addReferrers([entity]);
    this.#tell([]);
  }

  #drop(entity: Entity): void {
    this.byId.delete(entity.id);
    this.#references.release(entity);
  }

  /** Counts as changed every field that refers to one of these, which have come or gone. */
  #addReferrers(targets: readonly Entity[]): void {
    let byEntity: Map<Entity, News> | undefined;
    for (const { id } of targets) {
      this.#references.visit(id, (entity, field) => {
        byEntity ??= new Map(this.#news.map((news) => [news.entity, news]));
        let news = byEntity.get(entity);
        if (!news) {
          news = { entity, changed: [], newRole: false };
          byEntity.set(entity, news);
          this.#news.push(news);
        }
        if (!news.changed.includes(field)) news.changed.push(field);
      });
    }
  }

  #publish(entity: Entity, i: number, { name, codec }: FieldInfo): void {
    entity.fields[name] = codec.refers
      ? this.#references.show(entity, i, this.find)
      : codec.show(entity.values[i], this.find);
  }

  #tell(spawned: readonly Entity[]): void {
    const allNews = this.#news;
    this.#news = [];
    const notifies: [Entity, string, unknown][] = [];
    for (const { entity, changed } of allNews) {
      for (const i of changed) {
        const field = entity.layout.fields[i] as FieldInfo;
        const old = field.notify && entity.fields[field.name];
        this.#publish(entity, i, field);
        if (field.notify && !looksAlike(old, entity.fields[field.name])) notifies.push([entity, field.name, old]);
      }
    }

    const { watchers } = this;
    for (const entity of spawned) watchers.tell(entity, (hooks) => hooks.spawn?.(entity));
    for (const { entity, changed, newRole } of allNews) {
      if (changed.length > 0) watchers.tell(entity, (hooks) => hooks.update?.(entity, namesOf(entity, changed)));
      if (newRole) watchers.tell(entity, (hooks) => hooks.role?.(entity));
    }
    for (const [entity, name, old] of notifies) watchers.handle(entity, "notify", name, old);
  }
}

function namesOf({ layout }: Entity, places: readonly number[]): string[] {
  return places.map((i) => (layout.fields[i] as FieldInfo).name);
}

/** Whether the game could not tell two of its values apart. */
function looksAlike(a: Plain, b: Plain): boolean {
  if (Object.is(a, b)) return true;
  if (!(a instanceof Object && b instanceof Object) || a instanceof Entity) return false;
  const [ours, theirs] = [a, b].map((value) => (value instanceof Map ? [...value] : Object.values(value))) as Plain;
  return ours.length === theirs.length && ours.every((item: Plain, i: number) => looksAlike(item, theirs[i]));
}
