// Which objects the steady part of a packet updates. It names only how they differ from those of earlier packets.

import { atMost, type BitReader, readPlaces } from "./bits.ts";
import { gapOrder } from "./integers.ts";

export const LAST_SLOT = 2 ** 20 - 1;
const MOST_NAMED = 9600;

/** The slots that were being updated as of some packet. */
export interface Roster {
  /** Ascending. */
  readonly slots: readonly number[];
  /** One more than the highest slot that it has ever held. */
  readonly span: number;
  readonly tick: number;
}

export const EMPTY_ROSTER: Roster = { slots: [], span: 0, tick: 0 };

/** The roster after a packet that named some slots. They add to those of the same tick, and replace any others. */
export function nextRoster(roster: Roster, tick: number, named: readonly number[]): Roster {
  const [first] = named;
  if (first === undefined) return roster;
  const continues = tick === roster.tick && first > (roster.slots.at(-1) ?? Infinity);
  const span = Math.max(roster.span, (named.at(-1) as number) + 1);
  return { slots: continues ? [...roster.slots, ...named] : named, span, tick };
}

export function readNamed(r: BitReader, { slots, span }: Roster): readonly number[] {
  const [someMissed, someAdded] = [r.bool(), r.bool()];
  if (!someMissed && !someAdded && slots.length <= MOST_NAMED) return slots;
  if (someMissed && someAdded && r.bool()) return readPlaces(r, atMost(r.golomb(2), MOST_NAMED), 0, LAST_SLOT);
  const places = (some: boolean, among: number, last: number) => {
    const count = some ? atMost(r.golomb(0), LAST_SLOT) + 1 : 0;
    return readPlaces(r, count, gapOrder(among, count), last);
  };
  const missed = new Set(places(someMissed, slots.length, slots.length - 1));
  const outside = span - slots.length;
  // An added place counts only the slots that are not in the roster.
  let below = 0;
  const added = places(someAdded, outside > slots.length ? outside : 0, LAST_SLOT - slots.length).map((place) => {
    while ((slots[below] ?? Infinity) <= place + below) below++;
    return place + below;
  });
  const named = [...slots.filter((_, place) => !missed.has(place)), ...added].sort((a, b) => a - b);
  atMost(named.length, MOST_NAMED);
  return named;
}
