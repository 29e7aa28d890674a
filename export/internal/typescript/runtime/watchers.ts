import type { Replica, ReplicaHooks } from "./api.ts";
import type { Entity } from "./entity.ts";
import type { ClassLayout } from "./schema.ts";

type Handlers = Readonly<Record<string, (object: Replica, ...rest: unknown[]) => void>>;

/** Hooks, as the runtime sees those of any class. */
export interface AnyHooks extends ReplicaHooks<Replica> {
  readonly notify?: Handlers;
  readonly calls?: Handlers;
  readonly shownCalls?: Handlers;
}

/** Runs the game's code. As with a DOM listener, what it throws is reported as uncaught, and stops nothing. */
export function guarded(run: () => void): void {
  try {
    run();
  } catch (error) {
    queueMicrotask(() => {
      throw error;
    });
  }
}

/** The game's hooks, by class. */
export class Watchers {
  readonly #layouts: readonly ClassLayout[];
  /** The lists are replaced and never altered, so a hook may add and remove hooks. */
  #byClass: (readonly AnyHooks[])[];

  constructor(layouts: readonly ClassLayout[]) {
    this.#layouts = layouts;
    this.#byClass = layouts.map(() => []);
  }

  /** Returns a function that removes them again. */
  add(className: string, hooks: AnyHooks): () => void {
    const covered = this.#layouts.map((layout) => layout.lineage.includes(className));
    if (!covered.includes(true)) throw new Error(`the schema has no class "${className}"`);
    this.#byClass = this.#byClass.map((list, i) => (covered[i] ? [...list, hooks] : list));
    return () => {
      this.#byClass = this.#byClass.map((list, i) => (covered[i] ? list.filter((other) => other !== hooks) : list));
    };
  }

  /** Whether any hook would hear of an object. */
  hear(entity: Entity): boolean {
    return this.#byClass[entity.layout.index]?.length !== 0;
  }

  tell(entity: Entity, event: (hooks: AnyHooks) => void): void {
    for (const hooks of this.#byClass[entity.layout.index] ?? []) guarded(() => event(hooks));
  }

  /** Runs the handlers of one field's notify, or of one call. */
  handle(entity: Entity, kind: "notify" | "calls" | "shownCalls", name: string, ...rest: unknown[]): void {
    this.tell(entity, (hooks) => {
      const handlers = hooks[kind];
      if (handlers && Object.hasOwn(handlers, name)) handlers[name]?.(entity, ...rest);
    });
  }
}
