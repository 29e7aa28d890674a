// The items that differ between two values of an array or a map.

import { Entity } from "./entity.ts";

/** An array's `key` is the index now, or the one that a removed item had. */
type ItemChange<K, V> =
  | { readonly kind: "added"; readonly key: K; readonly value: V }
  | { readonly kind: "changed"; readonly key: K; readonly old: V; readonly value: V }
  | { readonly kind: "removed"; readonly key: K; readonly old: V };

/** Bounds the search for an alignment. Beyond it, arrays are compared by position. */
const MOST_EDITS = 1024;

/** For a `notify` hook. An item that only shifted, because others came or went, is not among the changes. */
export function itemChanges<V>(old: readonly V[], now: readonly V[]): ItemChange<number, V>[];
export function itemChanges<K, V>(old: ReadonlyMap<K, V>, now: ReadonlyMap<K, V>): ItemChange<K, V>[];
export function itemChanges(old: Iterable<unknown>, now: Iterable<unknown>): ItemChange<unknown, unknown>[] {
  return old instanceof Map && now instanceof Map ? mapChanges(old, now) : arrayChanges([...old], [...now]);
}

/** A text that is the same for equal values. A reference counts by its id. */
function itemText(item: unknown): string {
  return JSON.stringify(item, (_key, part) => {
    if (typeof part === "bigint") return `${part}`;
    if (part instanceof Map || part instanceof Uint8Array) return [...part];
    return part instanceof Entity ? part.id : part;
  });
}

function mapChanges<K, V>(before: ReadonlyMap<K, V>, after: ReadonlyMap<K, V>): ItemChange<K, V>[] {
  const changes: ItemChange<K, V>[] = [];
  for (const [key, old] of before) if (!after.has(key)) changes.push({ kind: "removed", key, old });
  for (const [key, value] of after) {
    const old = before.get(key) as V;
    if (!before.has(key)) changes.push({ kind: "added", key, value });
    else if (itemText(old) !== itemText(value)) changes.push({ kind: "changed", key, old, value });
  }
  return changes;
}

/** Between two kept items, what went and what came are paired as changes, and the rest are removed or added. */
function arrayChanges<V>(before: readonly V[], after: readonly V[]): ItemChange<number, V>[] {
  const [a, b] = [before.map(itemText), after.map(itemText)];
  const changes: ItemChange<number, V>[] = [];
  let [i, j] = [0, 0];
  for (const [keptBefore, keptAfter] of [...keptItems(a, b), [a.length, b.length] as const]) {
    for (; i < keptBefore && j < keptAfter; i++, j++) {
      if (a[i] !== b[j]) changes.push({ kind: "changed", key: j, old: before[i] as V, value: after[j] as V });
    }
    for (; i < keptBefore; i++) changes.push({ kind: "removed", key: i, old: before[i] as V });
    for (; j < keptAfter; j++) changes.push({ kind: "added", key: j, value: after[j] as V });
    [i, j] = [i + 1, j + 1];
  }
  return changes;
}

/** An item's index in each array. */
type KeptItem = readonly [before: number, after: number];

/** A path through two arrays that has taken `i` items of the first. Its last run of kept items began at `from`. */
interface EditPath {
  readonly i: number;
  readonly from: number;
  /** How many more it has taken of the second. */
  readonly shift: number;
  readonly before: EditPath | undefined;
}

/** A longest run of items that both have in order, by Myers's algorithm. None if as many are in the same place. */
function keptItems(before: readonly string[], after: readonly string[]): KeptItem[] {
  const placesOfShared = (items: readonly string[], among: Set<string>) =>
    items.flatMap((item, i) => (among.has(item) ? [i] : []));
  const [a, b] = [placesOfShared(before, new Set(after)), placesOfShared(after, new Set(before))];
  const equal = (i: number, j: number) =>
    i < a.length && j < b.length && before[a[i] as number] === after[b[j] as number];

  let paths: EditPath[] = []; // with one edit less, by how many of their edits drop an item
  for (let edits = 0; edits <= MOST_EDITS; edits++) {
    const longer: EditPath[] = [];
    for (let drops = 0; drops <= edits; drops++) {
      const [dropping, adding] = [paths[drops - 1], paths[drops]];
      const drop = dropping && dropping.i >= (adding?.i ?? 0);
      const from = drop ? dropping.i + 1 : (adding?.i ?? 0);
      const shift = edits - 2 * drops;
      let i = from;
      while (equal(i, i + shift)) i++;
      const path = { i, from, shift, before: drop ? dropping : adding };
      longer.push(path);
      if (i < a.length || i + shift < b.length) continue;
      const kept = keptAlong(path).map(([x, y]): KeptItem => [a[x] as number, b[y] as number]);
      return kept.length > before.filter((item, place) => item === after[place]).length ? kept : [];
    }
    paths = longer;
  }
  return [];
}

function keptAlong(last: EditPath): KeptItem[] {
  const kept: KeptItem[] = [];
  for (let path: EditPath | undefined = last; path; path = path.before) {
    for (let i = path.i - 1; i >= path.from; i--) kept.push([i, i + path.shift]);
  }
  return kept.reverse();
}
