import type { Codec, Finder } from "./codec.ts";
import type { Entity } from "./entity.ts";
import type { Int } from "./integers.ts";

/** Knows who refers to each id, so that a reference follows its object's coming and going. */
export class References {
  readonly #holders = new Map<Int, Set<Entity>>();

  /** Returns a field's value for the game, and notes the ids in it. */
  show(entity: Entity, field: number, find: Finder): unknown {
    const ids = new Set<Int>();
    const value = (entity.layout.codecs[field] as Codec).show(entity.values[field], (id) => {
      ids.add(id);
      return find(id);
    });
    this.release(entity);
    entity.mentions ??= new Map();
    for (const id of mentioned(entity.mentions.set(field, ids))) {
      this.#holders.set(id, (this.#holders.get(id) ?? new Set<Entity>()).add(entity));
    }
    return value;
  }

  release(entity: Entity): void {
    for (const id of mentioned(entity.mentions)) {
      const holders = this.#holders.get(id);
      if (holders?.delete(entity) && holders.size === 0) this.#holders.delete(id);
    }
  }

  /** Visits every field that refers to an id. */
  visit(id: number, visitor: (holder: Entity, field: number) => void): void {
    for (const holder of this.#holders.get(id) ?? []) {
      for (const [field, ids] of holder.mentions ?? []) if (ids.has(id)) visitor(holder, field);
    }
  }
}

function* mentioned(mentions: Entity["mentions"]): Iterable<Int> {
  for (const ids of mentions?.values() ?? []) yield* ids;
}
