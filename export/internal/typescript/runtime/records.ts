// Reading the blocks of a packet, and reliable messages. Nothing here has any effect, so a packet that
// turns out to be malformed is simply forgotten.

import type { RemoveReason } from "./api.ts";
import { atMost, type BitReader, entire, refuse } from "./bits.ts";
import { checkedTick, type PacketHeader } from "./channel.ts";
import type { Entity } from "./entity.ts";
import { type Int, sum, unzigzag } from "./integers.ts";
import type { ClassLayout } from "./layouts.ts";
import { dequantize } from "./states.ts";
import type { CallInfo, Plain } from "./types.ts";
import { LAST_SLOT, readNamed } from "./roster.ts";
import { baselineThrough, readFirst, readNext, type Snapshot } from "./snapshots.ts";
import { type Fragment, readFragment } from "./streams.ts";

export const CALLS_BLOCK = 0;
export const FRAGMENTS_BLOCK = 1;
const SPAWNS_BLOCK = 2;
const REMOVALS_BLOCK = 3;
const UPDATES_BLOCK = 4;
export const EXTENSIONS_BLOCK = 6;
const CHAINED_RESTATED_BLOCK = 7;

const REMOVE_REASONS = ["destroyed", "irrelevant", "torn_off"] as const;

/** What records are read against. */
export interface Holdings {
  readonly layouts: readonly ClassLayout[];
  readonly slots: readonly (Entity | undefined)[];
  readonly byId: ReadonlyMap<Int, Entity>;
}

export interface SpawnRecord {
  readonly slot: number;
  readonly id: number;
  readonly layout: ClassLayout;
  readonly snapshot: Snapshot;
}

export interface CallRecord {
  readonly id: number;
  readonly layout: ClassLayout;
  /** The client's own, if it has one. */
  readonly call: CallInfo | undefined;
  readonly reliable: boolean;
  readonly args: Plain;
  readonly tick: number;
}

let contentsMade = 0;

/** What a packet or a message holds. */
export class Contents {
  readonly serial = ++contentsMade;
  readonly calls: CallRecord[] = [];
  readonly fragments: Fragment[] = [];
  readonly spawns = new Map<number, SpawnRecord>();
  readonly removals: { entity: Entity; reason: RemoveReason }[] = [];
  /** Each has its new state in its spare snapshot. */
  readonly updates: Entity[] = [];
  /** The slots of the steady part. */
  steady: readonly number[] = [];
  synced = false;
}

export function readBlocks(r: BitReader, header: PacketHeader, held: Holdings): Contents {
  const { seq, base, tick } = header;
  const contents = new Contents();
  const update = (slot: number, through: number, restated = false) =>
    readUpdate(r, held, contents, slot, seq, tick, through, restated);

  function readRecords(kind: number, count: number): void {
    for (let i = 0, slot = -1, id = 0; i < count; i++) {
      if (kind >= SPAWNS_BLOCK && kind !== EXTENSIONS_BLOCK) slot += 1 + atMost(r.golomb(0), LAST_SLOT - slot - 1);
      if (kind === CALLS_BLOCK) {
        contents.calls.push(readCall(r, held, checkedTick(sum(tick, -unzigzag(r.golomb(0)))), false));
      } else if (kind === FRAGMENTS_BLOCK) {
        contents.fragments.push(readFragment(r));
      } else if (kind === SPAWNS_BLOCK) {
        id = checkedId(sum(id + 1, r.int()));
        readSpawn(r, held, contents, slot, id, seq, tick);
      } else if (kind === REMOVALS_BLOCK) {
        const reason = REMOVE_REASONS[r.upTo(2)] as RemoveReason;
        // The slot is empty if the spawn was lost.
        if (held.slots[slot]) contents.removals.push({ entity: occupant(held, slot, contents), reason });
      } else if (kind === EXTENSIONS_BLOCK) {
        r.golomb(0); // its type, of which none is known
        r.skip(atMost(r.golomb(6), r.left));
      } else {
        update(slot, kind === CHAINED_RESTATED_BLOCK ? seq : base, kind !== UPDATES_BLOCK);
      }
    }
  }

  let deferred = 0; // the chained, restated updates, which follow the steady part
  for (let lastKind = -1; r.bool(); ) {
    const kind = r.bits(3);
    if (kind <= lastKind) refuse("its blocks are out of order");
    lastKind = kind;
    const count = atMost(r.golomb(2), r.left - 1) + 1;
    if (kind === CHAINED_RESTATED_BLOCK) deferred = count;
    else readRecords(kind, count);
  }

  // Where every class has `baseline: sent`, the naming of the slots is chained too.
  const chainsAll = held.layouts.every(({ server }) => server.chained);
  if (chainsAll && !header.unbroken) return contents;
  contents.steady = readNamed(r, chainsAll ? header.latestRoster : header.baseRoster);
  // An update is chained if its class has `baseline: sent`, or if the server cannot know yet that the object is here.
  const chained: number[] = [];
  for (const slot of contents.steady) {
    const entity = held.slots[slot];
    const acked = entity && !entity.layout.server.chained && baselineThrough(entity.newest, base);
    if (acked) update(slot, base);
    else chained.push(slot);
  }
  if (!header.unbroken && chained.length + deferred > 0) return contents;
  for (const slot of chained) update(slot, seq);
  readRecords(CHAINED_RESTATED_BLOCK, deferred);
  atMost(r.bits(r.left % 8), 0); // the padding
  return entire(r, contents);
}

/** Reads a message of the stream of state. `seq` is the packet that completed it. */
export function readStateMessage(r: BitReader, seq: number, held: Holdings): Contents {
  const contents = new Contents();
  const kind = r.upTo(2);
  contents.synced = kind === 2;
  if (!contents.synced) {
    const tick = checkedTick(r.uint());
    const slot = atMost(r.golomb(0), LAST_SLOT);
    if (kind === 0) readSpawn(r, held, contents, slot, checkedId(r.uint()), seq, tick);
    else readUpdate(r, held, contents, slot, seq, tick, seq, true);
  }
  return entire(r, contents);
}

export function readCallMessage(r: BitReader, held: Holdings): CallRecord {
  return entire(r, readCall(r, held, checkedTick(r.uint()), true));
}

function checkedId(id: Int): number {
  return atMost(id, Number.MAX_SAFE_INTEGER) || refuse("an id is 0");
}

function readLayout(r: BitReader, { layouts }: Holdings): ClassLayout {
  return layouts[r.upTo(layouts.length - 1)] as ClassLayout;
}

function occupant(held: Holdings, slot: number, contents: Contents): Entity {
  const entity = held.slots[slot] ?? refuse(`slot ${slot} is empty`);
  if (entity.namedIn === contents.serial) refuse(`slot ${slot} is named twice`);
  entity.namedIn = contents.serial;
  return entity;
}

function readSpawn(r: BitReader, held: Holdings, into: Contents, slot: number, id: number, seq: number, tick: number) {
  if (held.slots[slot] || held.byId.has(id) || into.spawns.has(id)) refuse(`object ${id} or slot ${slot} is taken`);
  const layout = readLayout(r, held);
  into.spawns.set(id, { slot, id, layout, snapshot: readFirst(r, layout, seq, tick) });
}

function readUpdate(
  r: BitReader,
  held: Holdings,
  into: Contents,
  slot: number,
  seq: number,
  tick: number,
  through: number,
  restated: boolean,
): void {
  const entity = occupant(held, slot, into);
  readNext(r, entity, seq, tick, through, restated);
  into.updates.push(entity);
}

function readCall(r: BitReader, held: Holdings, tick: number, reliable: boolean): CallRecord {
  const id = checkedId(r.uint());
  const layout = readLayout(r, held);
  const { calls, body } = layout.server;
  const place = r.upTo(calls.length - 1);
  const call = calls[place] as CallInfo;
  if (call.toServer || call.reliable !== reliable) refuse(`${call.name} does not travel that way`);
  const args = dequantize(call.args, layout.decoder(body.fields.length + place, call.args, call.name)(r));
  const own = layout.incoming[place];
  return { id, layout, call: own?.call, reliable, args: own?.convert(args), tick };
}
