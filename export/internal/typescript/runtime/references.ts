import type { Entity } from "./entity.ts";
import type { Int } from "./integers.ts";

/** Knows who refers to each id, so that a reference follows its object's coming and going. */
export class References {
  readonly #holders = new Map<Int, Set<Entity>>();
  readonly #held = new Map<Entity, Set<Int>>();

  note(holder: Entity, id: Int): void {
    this.#holders.set(id, (this.#holders.get(id) ?? new Set<Entity>()).add(holder));
    this.#held.set(holder, (this.#held.get(holder) ?? new Set<Int>()).add(id));
  }

  /** Forgets all that one object refers to. */
  release(holder: Entity): void {
    for (const id of this.#held.get(holder) ?? []) {
      const holders = this.#holders.get(id);
      if (holders?.delete(holder) && holders.size === 0) this.#holders.delete(id);
    }
    this.#held.delete(holder);
  }

  holdersOf(id: number): Entity[] {
    return [...(this.#holders.get(id) ?? [])];
  }
}
