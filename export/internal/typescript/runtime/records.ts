// Reading the blocks of a packet, and reliable messages. Nothing here has any effect, so a packet that
// turns out to be malformed is simply forgotten.

import type { RemoveReason } from "./api.ts";
import { atMost, type BitReader, entire, refuse } from "./bits.ts";
import { checkedTick, type PacketHeader } from "./channel.ts";
import type { Plain } from "./codec.ts";
import type { Entity } from "./entity.ts";
import { type Int, sum, unzigzag } from "./integers.ts";
import type { CallInfo, ClassLayout } from "./schema.ts";
import { readFirst, readNext, type Snapshot } from "./snapshots.ts";
import { type Fragment, readFragment } from "./streams.ts";

export const CALLS_BLOCK = 0;
export const FRAGMENTS_BLOCK = 1;
const SPAWNS_BLOCK = 2;
const REMOVALS_BLOCK = 3;
/** Among the kinds of update, from 4 to 7, the lowest bit says restated. */
const FIRST_CHAINED_BLOCK = 6;

const LAST_SLOT = 2 ** 20 - 1;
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
  readonly call: CallInfo;
  readonly args: Plain;
  readonly tick: number;
}

let lastSerial = 0;

/** What a packet or a message holds. */
export class Contents {
  readonly serial = ++lastSerial;
  readonly calls: CallRecord[] = [];
  readonly fragments: Fragment[] = [];
  readonly spawns = new Map<number, SpawnRecord>();
  readonly removals: { entity: Entity; reason: RemoveReason }[] = [];
  readonly updates: { entity: Entity; snapshot: Snapshot }[] = [];
  synced = false;
}

export function readBlocks(r: BitReader, header: PacketHeader, held: Holdings): Contents {
  const { seq, tick } = header;
  const contents = new Contents();
  for (let lastKind = -1; r.bool(); ) {
    const kind = r.bits(3);
    if (kind <= lastKind) refuse("its blocks are out of order");
    lastKind = kind;
    const count = atMost(r.golomb(2), r.left - 1) + 1;
    if (kind >= FIRST_CHAINED_BLOCK && !header.unbroken) return contents;

    const through = kind >= FIRST_CHAINED_BLOCK ? seq : header.base;
    for (let i = 0, slot = -1, id = 0; i < count; i++) {
      if (kind >= SPAWNS_BLOCK) slot += 1 + atMost(r.golomb(0), LAST_SLOT - slot - 1);
      if (kind > REMOVALS_BLOCK) {
        readUpdate(r, held, contents, slot, seq, tick, through, (kind & 1) === 1);
      } else if (kind === REMOVALS_BLOCK) {
        const entity = occupant(held, slot, contents);
        contents.removals.push({ entity, reason: REMOVE_REASONS[r.upTo(2)] as RemoveReason });
      } else if (kind === SPAWNS_BLOCK) {
        id = checkedId(sum(id + 1, r.int()));
        readSpawn(r, held, contents, slot, id, seq, tick);
      } else if (kind === FRAGMENTS_BLOCK) {
        contents.fragments.push(readFragment(r));
      } else {
        contents.calls.push(readCall(r, held, checkedTick(sum(tick, -unzigzag(r.golomb(0)))), false));
      }
    }
  }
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
  if (entity.namedBy === contents.serial) refuse(`slot ${slot} is named twice`);
  entity.namedBy = contents.serial;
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
  into.updates.push({ entity, snapshot: readNext(r, entity.layout, seq, tick, entity.newest, through, restated) });
}

function readCall(r: BitReader, held: Holdings, tick: number, reliable: boolean): CallRecord {
  const id = checkedId(r.uint());
  const layout = readLayout(r, held);
  const call = layout.calls[r.upTo(layout.calls.length - 1)] as CallInfo;
  if (call.toServer || (call.reliable ?? false) !== reliable)
    refuse(`${layout.name}.${call.name} does not travel that way`);
  return { id, layout, call, args: call.args.dequantize(call.args.read(r)), tick };
}
