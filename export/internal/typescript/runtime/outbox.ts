// The client's calls, from being made to being packed.

import { BitWriter } from "./bits.ts";
import { STEPS_A_TICK } from "./clock.ts";
import type { Entity } from "./entity.ts";
import { zigzag } from "./integers.ts";
import { CALLS_BLOCK, EXTENSIONS_BLOCK, FRAGMENTS_BLOCK } from "./records.ts";
import type { CallInfo } from "./types.ts";
import { type OutFragment, OutStream } from "./streams.ts";
import { USES_INPUTS } from "./uses.ts";

export const MOST_PACKET_BYTES = 1200;
/** Enough for the heads of three blocks, and the end of the packet. */
const FRAMING_BITS = 72;
export const MOST_UNRELIABLE_BITS = 8000;
const MOST_PENDING_BITS = 4 * 2 ** 23;
/** How long an unreliable call may wait for room, in milliseconds. */
const PATIENCE = 1000;

/** Begins the record of one of the server's calls. */
export function callHead(
  { id, layout: { server } }: Entity,
  classCount: number,
  call: CallInfo,
  stamp: number,
): BitWriter {
  const w = new BitWriter();
  if (call.reliable) w.uint(Math.floor(stamp / STEPS_A_TICK));
  w.uint(id);
  w.upTo(server.index, classCount - 1);
  w.upTo(server.calls.indexOf(call), server.calls.length - 1);
  w.upTo(stamp % STEPS_A_TICK, STEPS_A_TICK - 1);
  return w;
}

export class Outbox {
  /** A record for a block of extensions, which goes in the next packet that has room. */
  extension: BitWriter | undefined;
  readonly stream = new OutStream();
  readonly #unreliable: { tick: number; body: BitWriter; since?: number }[] = [];

  /** Whether a packet would carry anything. */
  get ready(): boolean {
    return this.#unreliable.length > 0 || this.stream.waiting().length > 0;
  }

  /** Whether no call is waiting, and every reliable one is acknowledged. */
  get settled(): boolean {
    return this.#unreliable.length === 0 && this.stream.pendingBits === 0;
  }

  /** How many calls the server cannot have read. */
  get unsent(): number {
    return this.#unreliable.length + this.stream.unsent;
  }

  /** Throws unless there is room for one of the server's calls. */
  checkRoom({ name, reliable }: CallInfo, bits: number): void {
    const room = reliable ? MOST_PENDING_BITS - this.stream.pendingBits : MOST_UNRELIABLE_BITS;
    if (bits > room) throw new RangeError(`${name} takes ${bits} bits, and there is room for ${room}`);
  }

  add(call: CallInfo, body: BitWriter, stamp: number): void {
    this.checkRoom(call, body.length);
    if (call.reliable) this.stream.add(body);
    else this.#unreliable.push({ tick: Math.floor(stamp / STEPS_A_TICK), body });
  }

  /** Drops the unreliable calls that have waited too long, and returns their number. */
  expire(now: number): number {
    let stale = 0;
    for (const call of this.#unreliable) {
      call.since ??= now;
      if (now - call.since > PATIENCE) stale++;
    }
    return this.#unreliable.splice(0, stale).length;
  }

  /** Writes the blocks that fit after a header, and adds their fragments to `cargo`. */
  pack(w: BitWriter, tick: number, cargo: OutFragment[], reliableFirst: boolean): void {
    let room = MOST_PACKET_BYTES * 8 - FRAMING_BITS - w.length;
    const fits = (record: BitWriter) => {
      if (record.length > room) return false;
      room -= record.length;
      return true;
    };
    const takeFragments = () => {
      for (const fragment of this.stream.waiting()) {
        if (!fits(fragment.record)) return;
        fragment.status = "flying";
        cargo.push(fragment);
      }
    };

    if (reliableFirst) takeFragments();
    const calls: BitWriter[] = [];
    for (const call of this.#unreliable) {
      const record = new BitWriter();
      record.golomb(zigzag(tick - call.tick), 0);
      record.append(call.body);
      if (!fits(record)) break;
      calls.push(record);
    }
    this.#unreliable.splice(0, calls.length);
    takeFragments();

    const fragments = cargo.map((fragment) => fragment.record);
    writeBlock(w, CALLS_BLOCK, calls);
    writeBlock(w, FRAGMENTS_BLOCK, fragments);
    if (USES_INPUTS && this.extension && fits(this.extension)) {
      writeBlock(w, EXTENSIONS_BLOCK, [this.extension]);
      this.extension = undefined;
    }
  }
}

function writeBlock(w: BitWriter, kind: number, records: readonly BitWriter[]): void {
  if (records.length === 0) return;
  w.bool(true);
  w.bits(kind, 3);
  w.golomb(records.length - 1, 2);
  for (const record of records) w.append(record);
}
