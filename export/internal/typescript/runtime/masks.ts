// A mask marks some of the sent fields of a class, or of the sent members of a struct.

import { atMost, type BitReader, readPlaces } from "./bits.ts";
import { gapOrder } from "./integers.ts";
import type { MaskGroup } from "./models.ts";
import { type State, same, type TypeInfo } from "./types.ts";

// The flags of an entry. An open one can be marked. The others say when it last changed.
export const OPEN = 1;
export const CHANGED_LAST = 2;
const CHANGED_LATELY = 4;

/** The fewest open entries for which one bit can say that the same ones changed as last time. */
const LEAST_REPEAT = 3;
/** The most open entries that take a bit each. Of more, only those that changed lately do. */
const MOST_PLAIN = 8;

/** The flags of the entry at one place of some states, newest first. They count back to the first that lacks it. */
export function historyFlags({ opaque }: TypeInfo, past: readonly State[], place: number): number {
  if (past[0]?.[place] === undefined) return 0;
  for (let i = 1; i < past.length && !opaque && past[i][place] !== undefined; i++) {
    if (!same(past[i][place], past[i - 1][place])) return OPEN | CHANGED_LATELY | (i === 1 ? CHANGED_LAST : 0);
  }
  return OPEN;
}

function countOpen(flags: readonly number[]): number {
  let count = 0;
  for (const flag of flags) count += flag & OPEN;
  return count;
}

/**
 * Reads which entries are marked. `depth` is how many states the changes are against. It is 0 for the mask of fresh
 * fields, which marks those that differ from their defaults.
 */
export function readMask(
  r: BitReader,
  flags: readonly number[],
  groups: readonly MaskGroup[],
  depth: number,
): boolean[] {
  const marks = flags.map(Boolean);
  let open = countOpen(flags);
  if (open === 0 || (open === 1 && depth > 0)) return marks;
  // The flags of the entries that are in no group.
  let rest = flags;
  for (const group of groups) {
    group.read(r, flags, marks);
    rest = rest.map((flag, entry) => (group.entries.includes(entry) ? 0 : flag));
    open = countOpen(rest);
  }

  const repeats = depth > 1 && open >= LEAST_REPEAT && r.bool();
  const plain = groups.length === 0 && (open <= MOST_PLAIN || depth === 0) ? OPEN : CHANGED_LATELY;
  const quiet: number[] = [];
  for (let entry = 0; entry < rest.length; entry++) {
    const flag = rest[entry];
    if (!flag) continue;
    marks[entry] = repeats ? (flag & CHANGED_LAST) > 0 : (flag & plain) > 0 && r.bool();
    if (!repeats && !(flag & plain)) quiet.push(entry);
  }
  if (quiet.length === 0) return marks;
  const count = atMost(r.golomb(0), quiet.length);
  const places = readPlaces(r, count, gapOrder(quiet.length, count), quiet.length - 1);
  for (const at of places) marks[quiet[at] as number] = true;
  return marks;
}
