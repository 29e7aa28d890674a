// The client's objects, and the order in which a packet takes effect on them.

import type { RemoveReason } from "./api.ts";
import { refuse } from "./bits.ts";
import type { ServerClock } from "./clock.ts";
import type { Finder } from "./codec.ts";
import { Entity, type News, type Surroundings } from "./entity.ts";
import type { Int } from "./integers.ts";
import type { CallRecord, Contents, Holdings } from "./records.ts";
import { References } from "./references.ts";
import { ClassLayout, type FieldInfo, type SchemaInfo } from "./schema.ts";
import { Watchers } from "./watchers.ts";

const MOST_WAITING_CALLS = 65536;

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
    for (const { entity, snapshot } of updates) this.#news.push(entity.update(snapshot, base));
  }

  /** Shows the game all that was applied, runs its hooks, and then the calls that were waiting. */
  announce(): void {
    const spawned = this.#spawned;
    this.#spawned = [];
    for (const { entity, changed } of this.#news) this.#settle(entity, changed);
    for (const entity of spawned) {
      this.#settle(entity, []);
      for (const i of entity.values.keys()) this.#publish(entity, i);
    }
    for (const entity of spawned) this.#refresh(entity);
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
    if (entity?.layout === record.layout && entity.role !== "authority") {
      this.watchers.handle(entity, "calls", call.name, call.args.show(record.args, this.find), record.tick);
      return true;
    }
    if (call.reliable && !entity) {
      if (++this.#waitingCount > MOST_WAITING_CALLS) refuse("too many calls wait for their objects");
      if (!this.#waiting.get(id)?.push(record)) this.#waiting.set(id, [record]);
    }
    return false;
  }

  remove(entity: Entity, reason: RemoveReason): void {
    this.slots[entity.slot] = undefined;
    this.#references.release(entity);
    if (reason === "torn_off") entity.role = "authority";
    else this.byId.delete(entity.id);
    this.watchers.tell(entity, (hooks) => hooks.remove?.(entity, reason));
    this.#refresh(entity);
    this.#tell([]);
  }

  /** Lets go of a torn-off object. */
  forget(id: number): void {
    const entity = this.byId.get(id);
    if (entity?.role !== "authority") return;
    this.byId.delete(id);
    this.#refresh(entity);
    this.#tell([]);
  }

  #settle(entity: Entity, changed: number[]): void {
    if (entity.layout.referring.length === 0) {
      entity.settle(changed, this.find);
      return;
    }
    this.#references.release(entity);
    entity.settle(changed, (id) => {
      this.#references.note(entity, id);
      return this.find(id);
    });
  }

  /** Resolves again the references to an object that has come or gone. */
  #refresh(target: Entity): void {
    for (const entity of this.#references.holdersOf(target.id)) {
      const changed: number[] = [];
      this.#settle(entity, changed);
      if (changed.length > 0) this.#news.push({ entity, changed });
    }
  }

  #publish(entity: Entity, i: number): void {
    const { name, codec } = entity.layout.fields[i] as FieldInfo;
    entity.fields[name] = codec.show(entity.values[i], this.find);
  }

  #tell(spawned: readonly Entity[]): void {
    const allNews = this.#news;
    this.#news = [];
    const notifies: [Entity, string, unknown][] = [];
    for (const { entity, changed } of allNews) {
      for (const i of changed) {
        const { name, notify } = entity.layout.fields[i] as FieldInfo;
        if (notify) notifies.push([entity, name, entity.fields[name]]);
        this.#publish(entity, i);
      }
    }

    const { watchers } = this;
    for (const entity of spawned) watchers.tell(entity, (hooks) => hooks.spawn?.(entity));
    for (const { entity, changed, fresh, newRole } of allNews) {
      const places = fresh ? [...new Set([...changed, ...fresh])] : changed;
      if (places.length > 0) watchers.tell(entity, (hooks) => hooks.update?.(entity, namesOf(entity, places)));
      if (newRole) watchers.tell(entity, (hooks) => hooks.role?.(entity));
    }
    for (const [entity, name, old] of notifies) watchers.handle(entity, "notify", name, old);
  }
}

function namesOf({ layout }: Entity, places: readonly number[]): string[] {
  return places.map((i) => (layout.fields[i] as FieldInfo).name);
}
