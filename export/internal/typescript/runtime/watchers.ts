import type { Replica, ReplicaHooks } from "./api.ts";
import type { Entity } from "./entity.ts";

type Handlers = Readonly<Record<string, (object: Replica, ...rest: unknown[]) => void>>;

/** Hooks, as the runtime sees those of any class. */
export interface AnyHooks extends ReplicaHooks<Replica> {
  readonly notify?: Handlers;
  readonly calls?: Handlers;
  readonly shownCalls?: Handlers;
  readonly predict?: Handlers;
}

type PlainHook = "update" | "role" | "remove" | "shownSpawn" | "shownRemove";

/** Runs the game's code. As with a DOM listener, what it throws is reported as uncaught, and stops nothing. */
export function guarded(run: () => void): void {
  try {
    run();
  } catch (error) {
    reportUncaught(error);
  }
}

function reportUncaught(error: unknown): void {
  queueMicrotask(() => {
    throw error;
  });
}

/** A field may be called `constructor`, which every object has. */
export function handlerOf(handlers: Handlers | undefined, name: string): Handlers[string] | undefined {
  return handlers && Object.hasOwn(handlers, name) ? handlers[name] : undefined;
}

/** The game's hooks, by class. */
export class Watchers {
  /** The list is replaced and never altered, so a hook may add and remove hooks. */
  #all: readonly (readonly [className: string, hooks: AnyHooks])[] = [];

  /** Returns a function that removes them again. */
  add(className: string, hooks: AnyHooks): () => void {
    const entry = [className, hooks] as const;
    this.#all = [...this.#all, entry];
    return () => {
      this.#all = this.#all.filter((other) => other !== entry);
    };
  }

  tell(entity: Entity, event: (hooks: AnyHooks) => void): void {
    for (const [className, hooks] of this.#all) if (entity.is(className)) guarded(() => event(hooks));
  }

  /** Runs one hook, wherever the game has given it. */
  run(entity: Entity, hook: PlainHook, detail?: unknown): void {
    for (const [className, hooks] of this.#all) {
      try {
        if (hooks[hook] && entity.is(className)) (hooks[hook] as Handlers[string])(entity, detail);
      } catch (error) {
        reportUncaught(error);
      }
    }
  }

  /** Runs the handlers of one field's notify, or of one call. */
  handle(entity: Entity, kind: "notify" | "calls" | "shownCalls", name: string, ...rest: unknown[]): void {
    this.tell(entity, (hooks) => handlerOf(hooks[kind], name)?.(entity, ...rest));
  }
}
