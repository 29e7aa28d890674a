// The client's objects, and the order in which a packet takes effect on them.

import type { RemoveReason } from "./api.ts";
import { refuse } from "./bits.ts";
import type { ServerClock } from "./clock.ts";
import type { Finder } from "./codec.ts";
import { Entity, type News, type Surroundings } from "./entity.ts";
import type { Int } from "./integers.ts";
import type { CallRecord, Contents, Holdings } from "./records.ts";
import { References } from "./references.ts";
import { type ClassLayout, layOut, type SchemaInfo } from "./schema.ts";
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
  /** Reliable calls to objects that have yet to arrive. */
  readonly #waiting: CallRecord[] = [];
  readonly #spawned: Entity[] = [];
  readonly #updated: Entity[] = [];

  constructor(schema: SchemaInfo, clock: ServerClock, call: Surroundings["call"]) {
    this.layouts = schema.classes.map(layOut);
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
      entity.update(snapshot, base);
      this.#updated.push(entity);
    }
  }

  /** Shows the game all that was applied, runs its hooks, and then the calls that were waiting. */
  announce(): void {
    const spawned = this.#spawned.splice(0);
    const updated = this.#updated.splice(0);
    for (const { id } of spawned) for (const holder of this.#references.holdersOf(id)) updated.push(holder);
    for (const entity of spawned) this.#publish(entity);
    this.#tell(spawned, updated);
    if (spawned.length > 0) for (const call of this.#waiting.splice(0)) this.run(call);
  }

  /** Runs a call, and returns whether it found its object. A reliable one waits for that instead. */
  run(record: CallRecord): boolean {
    const { id, call } = record;
    const entity = this.byId.get(id);
    if (entity?.layout === record.layout && entity.role !== "authority") {
      this.watchers.handle(entity, "calls", call.name, call.args.show(record.args, this.find), record.tick);
      return true;
    }
    if (call.reliable && !entity && this.#waiting.push(record) > MOST_WAITING_CALLS) refuse("too many calls wait");
    return false;
  }

  remove(entity: Entity, reason: RemoveReason): void {
    this.slots[entity.slot] = undefined;
    this.#references.release(entity);
    if (reason === "torn_off") entity.role = "authority";
    else this.byId.delete(entity.id);
    this.watchers.tell(entity, (hooks) => hooks.remove?.(entity, reason));
    this.#tell([], this.#references.holdersOf(entity.id));
  }

  /** Lets go of a torn-off object. */
  forget(id: number): void {
    const entity = this.byId.get(id);
    if (entity?.role !== "authority") return;
    this.byId.delete(id);
    this.#tell([], this.#references.holdersOf(entity.id));
  }

  #publish(entity: Entity, news?: News): void {
    entity.publish(entity.layout.referring.length > 0 ? this.#references.follow(entity, this.find) : this.find, news);
  }

  #tell(spawned: readonly Entity[], updated: readonly Entity[]): void {
    const { watchers } = this;
    const allNews: [Entity, News][] = [];
    for (const entity of updated) {
      const news = watchers.hear(entity) ? { names: [], notifies: [], newRole: false } : undefined;
      this.#publish(entity, news);
      if (news) allNews.push([entity, news]);
    }
    for (const entity of spawned) watchers.tell(entity, (hooks) => hooks.spawn?.(entity));
    for (const [entity, { names, newRole }] of allNews) {
      if (names.length > 0) watchers.tell(entity, (hooks) => hooks.update?.(entity, names));
      if (newRole) watchers.tell(entity, (hooks) => hooks.role?.(entity));
    }
    for (const [entity, { notifies }] of allNews) {
      for (const [name, old] of notifies) watchers.handle(entity, "notify", name, old);
    }
  }
}
