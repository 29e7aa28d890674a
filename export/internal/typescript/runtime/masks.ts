// A mask marks some of the sent fields of a class, or of the sent members of a struct.

import { atMost, type BitReader, readPlaces } from "./bits.ts";
import { type Cells, type SentField, sameCells } from "./cells.ts";
import { gapOrder } from "./integers.ts";
import type { MaskGroup } from "./models.ts";

// The flags of an entry. An open one can be marked. The others say when it last changed.
export const OPEN = 1;
export const CHANGED_LAST = 2;
const CHANGED_LATELY = 4;
/** What reading a mask leaves in place of the flags of a marked entry. */
export const MARKED = 8;

/** The fewest open entries for which one bit can say that the same ones changed as last time. */
const LEAST_REPEAT = 3;
/** The most open entries that take a bit each. Of more, only those that changed lately do. */
const MOST_PLAIN = 8;

/** The flags of a field in some states, newest first. They count back to the first that lacks it. */
export function historyFlags(field: SentField, past: readonly Cells[]): number {
  for (let i = 0; i < past.length; i++) {
    const cells = past[i] as Cells;
    if (cells[field.at] === undefined) return i > 0 ? OPEN : 0;
    if (i > 0 && !sameCells(past[0] as Cells, cells, field) && !field.type.opaque) {
      return OPEN | CHANGED_LATELY | (i === 1 ? CHANGED_LAST : 0);
    }
  }
  return past.length > 0 ? OPEN : 0;
}

function countOpen(flags: readonly number[]): number {
  let count = 0;
  for (let entry = 0; entry < flags.length; entry++) count += (flags[entry] as number) & OPEN;
  return count;
}

/**
 * Reads which entries are marked, and replaces their flags with MARKED. `depth` is how many states the changes are
 * against. It is 0 for the mask of fresh fields, which marks those that differ from their defaults.
 */
export function readMask(r: BitReader, flags: number[], groups: readonly MaskGroup[], depth: number): void {
  const implied = depth > 0 && countOpen(flags) === 1;
  if (!implied) for (const readGroup of groups) readGroup(r, flags);
  const open = countOpen(flags);
  const repeats = depth > 1 && open >= LEAST_REPEAT && r.bool();
  const plain = groups.length === 0 && (open <= MOST_PLAIN || depth === 0) ? OPEN : CHANGED_LATELY;
  let quiet: number[] | undefined;
  for (let entry = 0; entry < flags.length; entry++) {
    const flag = flags[entry] as number;
    if (!(flag & OPEN)) continue;
    if (implied || (repeats ? flag & CHANGED_LAST : flag & plain && r.bool())) {
      flags[entry] = MARKED;
    } else if (!repeats && !(flag & plain)) {
      quiet ??= [];
      quiet.push(entry);
    }
  }
  if (!quiet) return;
  const count = atMost(r.golomb(0), quiet.length);
  for (const at of readPlaces(r, count, gapOrder(quiet.length, count), quiet.length - 1)) {
    flags[quiet[at] as number] = MARKED;
  }
}
