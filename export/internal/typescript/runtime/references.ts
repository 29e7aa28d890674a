import type { Finder } from "./values.ts";
import type { Entity } from "./entity.ts";
import type { Int } from "./integers.ts";

/** Knows who refers to each id, so that a reference follows its object's coming and going. */
export class References {
  readonly #holders = new Map<Int, Set<Entity>>();
  readonly #held = new Map<Entity, Set<Int>>();

  /** Returns a finder that notes the ids which an object looks up, in place of those that it had. */
  follow(holder: Entity, find: Finder): Finder {
    this.release(holder);
    const held = new Set<Int>();
    this.#held.set(holder, held);
    return (id) => {
      held.add(id);
      this.#holders.set(id, (this.#holders.get(id) ?? new Set<Entity>()).add(holder));
      return find(id);
    };
  }

  /** Forgets all that one object refers to. */
  release(holder: Entity): void {
    for (const id of this.#held.get(holder) ?? []) {
      const holders = this.#holders.get(id);
      if (holders?.delete(holder) && holders.size === 0) this.#holders.delete(id);
    }
    this.#held.delete(holder);
  }

  holdersOf(id: number): Iterable<Entity> | undefined {
    return this.#holders.get(id);
  }
}
