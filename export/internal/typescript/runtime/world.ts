// The client's objects, and the order in which a packet takes effect on them.

import type { RemoveReason } from "./api.ts";
import { refuse } from "./bits.ts";
import type { ServerClock } from "./clock.ts";
import { Entity, type News, type Surroundings } from "./entity.ts";
import type { Int } from "./integers.ts";
import type { CallRecord, Contents, Holdings, SpawnRecord } from "./records.ts";
import { References } from "./references.ts";
import type { ClassLayout } from "./layouts.ts";
import { READS_ACCURACY, READS_REFERENCES, USES_CALLS_TO_CLIENT, USES_INPUTS, USES_NOTIFY } from "./uses.ts";
import { type Finder, resolve, show } from "./values.ts";
import type { Timeline } from "./timeline.ts";
import { type AnyHooks, guarded, handlerOf, Watchers } from "./watchers.ts";

const MOST_WAITING_CALLS = 65536;

export class World implements Holdings, Surroundings {
  /** The server's classes. */
  layouts: readonly ClassLayout[] = [];
  readonly slots: (Entity | undefined)[] = [];
  /** Oldest first, torn-off ones included. */
  readonly byId = new Map<Int, Entity>();
  /** Those that the shown time has reached, in the order that they appeared. A predicted spawn has a key below 0. */
  readonly shown = new Map<Int, Entity>();
  readonly watchers = new Watchers();
  readonly clock: ServerClock;
  readonly timeline: Timeline | undefined;
  ended = false;
  readonly find: Finder = (id) => this.byId.get(id) ?? null;
  readonly findShown: Finder = (id) => this.shown.get(id) ?? null;
  readonly call: Surroundings["call"];
  /** Gives the predicted spawn that stands for an object, if there is one, once it has become that object. */
  claimGuess: ((arrived: Entity, record: SpawnRecord) => Entity | undefined) | undefined;

  readonly #references = READS_REFERENCES ? new References() : undefined;
  /** Reliable calls to objects that have yet to arrive. */
  readonly #waiting: CallRecord[] = [];
  /** Those whose estimates may change on a later tick, and the newest packet's tick. */
  readonly #moving = new Set<Entity>();
  #tick = 0;
  readonly #spawned: Entity[] = [];
  /** Those that have become stale, in order. Each is published once, whatever has happened to it. */
  readonly #stale: Entity[] = [];

  constructor(clock: ServerClock, timeline: Timeline | undefined, call: Surroundings["call"]) {
    this.clock = clock;
    this.timeline = timeline;
    this.call = call;
  }

  /** Adds hooks, and runs those for spawns at once for the objects that are there. Returns what removes them. */
  watch(className: string, hooks: AnyHooks): () => void {
    const remove = this.watchers.add(className, hooks);
    const present = [...this.byId.values()].filter((entity) => entity.announced && entity.is(className));
    for (const entity of present) {
      guarded(() => this.#tellSpawn(entity, hooks));
      if (this.shown.get(entity.id) === entity) guarded(() => hooks.shownSpawn?.(entity));
    }
    return remove;
  }

  /** Carries on to a packet's tick the estimates of the objects that it does not update. No hook runs for that. */
  moveEstimates(tick: number, { updates }: Contents): void {
    this.#tick = tick;
    if (this.#moving.size === 0) return;
    for (const entity of updates) this.#moving.delete(entity);
    for (const entity of this.#moving) if (entity.stateTick < tick) this.#publish(entity);
  }

  /** Takes in spawns and updates. The game sees nothing of them until `announce`. */
  apply({ spawns, updates }: Contents, base: number): void {
    for (const record of spawns.values()) {
      const arrived = new Entity(record, this);
      const entity = (USES_INPUTS && record.layout.own && this.claimGuess?.(arrived, record)) || arrived;
      this.slots[record.slot] = entity;
      if (!record.layout.own) continue;
      this.byId.set(record.id, entity);
      this.#spawned.push(entity);
      if (READS_ACCURACY && entity.estimates) this.#moving.add(entity);
    }
    for (const entity of updates) {
      entity.update(base);
      if (!entity.layout.own) continue;
      this.#markStale(entity);
      if (READS_ACCURACY && entity.estimates) this.#moving.add(entity);
    }
  }

  /** Shows the game all that was applied, runs its hooks, and then the calls that were waiting. */
  announce(): void {
    const spawned = this.#spawned.splice(0);
    for (const { id } of spawned) this.#markHolders(id);
    for (const entity of spawned) this.#publish(entity);
    this.#tell(spawned, this.#stale.splice(0));
    if (USES_CALLS_TO_CLIENT && spawned.length > 0) for (const call of this.#waiting.splice(0)) this.run(call);
  }

  /** Runs a call, or skips one that the client does not know. Returns false if its object is missing: a reliable one waits. */
  run(record: CallRecord): boolean {
    const { id, call, reliable } = record;
    if (USES_CALLS_TO_CLIENT && call) {
      const entity = this.byId.get(id);
      if (entity?.layout !== record.layout || entity.role === "authority") {
        if (reliable && !entity && this.#waiting.push(record) > MOST_WAITING_CALLS) refuse("too many calls wait");
        return false;
      }
      const { watchers } = this;
      watchers.handle(entity, "calls", call.name, show(call.args, record.args, this.find), record.tick);
      const args = this.timeline ? resolve(call.args, record.args, this.find) : record.args;
      const find: Finder = (other) => this.find(other) ?? this.findShown(other);
      this.#showAt(record.tick, entity, () => {
        watchers.handle(entity, "shownCalls", call.name, show(call.args, args, find), record.tick);
      });
    }
    return true;
  }

  /** `announce` must follow, for the objects that referred to it. */
  remove(entity: Entity, reason: RemoveReason, tick: number): void {
    // Its last state shows the removals before its own.
    this.#tell([], [entity]);
    this.slots[entity.slot] = undefined;
    if (!entity.layout.own) return;
    this.#references?.release(entity);
    this.#moving.delete(entity);
    entity.attached = false;
    if (reason === "torn_off") entity.role = "authority";
    else this.#drop(entity);
    this.watchers.run(entity, "remove", reason);
    this.#showAt(
      tick,
      entity,
      () => {
        entity.removalShown = true;
        if (this.byId.get(entity.id) !== entity) this.#hide(entity);
        this.watchers.run(entity, "shownRemove", reason);
      },
      true,
    );
  }

  /** Lets go of a torn-off object. References to it are null after the next `announce`. */
  forget(id: number): void {
    const entity = this.byId.get(id);
    if (entity?.role !== "authority") return;
    this.#drop(entity);
    if (entity.removalShown) this.#hide(entity);
  }

  #drop({ id }: Entity): void {
    this.byId.delete(id);
    this.#markHolders(id);
  }

  #hide(entity: Entity): void {
    if (this.shown.get(entity.id) === entity) this.shown.delete(entity.id);
  }

  #markStale(entity: Entity): void {
    if (!entity.stale) this.#stale.push(entity);
    entity.stale = true;
  }

  #markHolders(id: number): void {
    for (const holder of this.#references?.holdersOf(id) ?? []) this.#markStale(holder);
  }

  /** Shows an event when the shown time reaches its tick. With no timeline, that is now. */
  #showAt(tick: number, entity: Entity, show: () => void, isRemoval = false): void {
    if (this.timeline && !(USES_INPUTS && entity.guessed)) this.timeline.add(entity, tick, isRemoval, show);
    else show();
  }

  #publish(entity: Entity): News {
    const find = (entity.layout.server.body.refers && this.#references?.follow(entity, this.find)) || this.find;
    if (READS_ACCURACY && entity.estimates) {
      const news = entity.publish(find, this.#moving.has(entity) ? this.#tick : entity.stateTick);
      if (entity.estimates.changeAfter(entity.stateTick)) this.#moving.add(entity);
      else this.#moving.delete(entity);
      return news;
    }
    return entity.publish(find);
  }

  #tellSpawn(entity: Entity, hooks: AnyHooks): void {
    hooks.spawn?.(entity);
    if (USES_NOTIFY && hooks.notifyOnSpawn) {
      for (const { name, type } of entity.body.fields) {
        handlerOf(hooks.notify, name)?.(entity, show(type, type.item ? [] : type.initial, this.find));
      }
    }
  }

  #tell(spawned: readonly Entity[], updated: readonly Entity[]): void {
    const { watchers } = this;
    const allNews: News[] = [];
    for (const entity of updated) {
      if (entity.stale) allNews.push(this.#publish(entity));
      entity.stale = false;
    }
    for (const entity of spawned) {
      entity.announced = true;
      watchers.tell(entity, (hooks) => this.#tellSpawn(entity, hooks));
      if (USES_INPUTS && entity.guessed) continue;
      this.#showAt(entity.spawnTick, entity, () => {
        this.shown.set(entity.id, entity);
        watchers.run(entity, "shownSpawn");
      });
    }
    for (const { entity, names, newRole } of allNews) {
      if (names.length > 0) watchers.run(entity, "update", names);
      if (newRole) watchers.run(entity, "role");
    }
    for (const { entity, notifies } of allNews) {
      if (USES_NOTIFY && notifies) for (const [name, old] of notifies) watchers.handle(entity, "notify", name, old);
    }
  }
}
