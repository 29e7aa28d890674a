// The header of data packets: numbering, ticks and acknowledgements.

import { atMost, type BitReader, type BitWriter, refuse } from "./bits.ts";
import { type Int, unzigzag, zigzag } from "./integers.ts";

const SEQ_BITS = 15;
const SEQ_MASK = (1 << SEQ_BITS) - 1;
/** A sender never has this many packets of unknown fate. */
export const WINDOW = 2048;

/** Packet numbers from `first` to `last`. */
interface LossRun {
  readonly first: number;
  readonly last: number;
}

export interface PacketHeader {
  readonly seq: number;
  readonly base: number;
  readonly tick: number;
  /** Whether every packet between `base` and `seq` was accepted. */
  readonly unbroken: boolean;
  /** The newest of our packets that the peer has accepted, and the losses before it. */
  readonly acked: number;
  readonly losses: readonly LossRun[];
}

export function checkedTick(tick: Int): number {
  return atMost(tick, 2 ** 48);
}

/** Cargo is what a packet carried, handed back when its fate is known. */
export class Channel<Cargo> {
  /** Whether a packet was accepted since the last acknowledgement. */
  owesAck = false;
  /** Smoothed, in milliseconds. */
  roundTrip = 0;
  readonly #recorded: boolean;

  // The peer's packets, from its newest base to the latest that was accepted.
  #peerBase = 0;
  #latest = 0;
  readonly #peerTicks = new Map([[0, 0]]);
  #peerLosses: LossRun[] = [];

  // Ours: the newest that is acknowledged, and those after it.
  #base = 0;
  #baseTick = 0;
  readonly #flying: { tick: number; time: number; cargo: Cargo }[] = [];

  constructor(recorded: boolean) {
    this.#recorded = recorded;
  }

  /** How many packets of ours have an unknown fate. */
  get unknown(): number {
    return this.#flying.length;
  }

  /** How far a data packet is ahead of the latest. It is 0 for a duplicate or a late one. */
  lead(packet: Uint8Array): number {
    return this.#lead((packet[0] ?? 0) | ((packet[1] ?? 0) << 8));
  }

  #lead(firstBits: number): number {
    const lead = ((firstBits >> 1) - this.#latest) & SEQ_MASK;
    return lead > WINDOW ? 0 : lead;
  }

  /** Gives undefined for a duplicate or a late packet. It changes nothing. */
  readHeader(r: BitReader): PacketHeader | undefined {
    const lead = this.#lead(r.bits(1 + SEQ_BITS));
    if (lead === 0) return undefined;
    const seq = this.#latest + lead;
    const base = seq - 1 - atMost(r.golomb(2), WINDOW - 1);
    const baseTick = this.#peerTicks.get(base) ?? refuse(`its base, ${base}, was never accepted`);
    const tick = checkedTick(baseTick + seq - base + Number(unzigzag(r.golomb(0))));
    const unbroken = lead === 1 && (this.#peerLosses.at(-1)?.last ?? 0) <= base;

    let acked = this.#base;
    const losses: LossRun[] = [];
    if (r.bool()) {
      acked += (r.bits(SEQ_BITS) - acked) & SEQ_MASK;
      for (let runs = atMost(r.golomb(0), WINDOW), first = acked + 1; runs > 0; runs--) {
        const last = first - 2 - atMost(r.golomb(2), WINDOW);
        first = last - atMost(r.golomb(0), WINDOW);
        losses.push({ first, last });
      }
    }
    if (this.#recorded) acked = this.#base;
    if (acked > this.#base + this.#flying.length) refuse(`packet ${acked} was never sent`);
    return { seq, base, tick, unbroken, acked, losses };
  }

  /** Accepts a packet, and tells the fate of each of ours that it settles, in order. */
  accept(header: PacketHeader, now: number, settle: (cargo: Cargo, delivered: boolean) => void): void {
    const { seq, base, acked, losses } = header;
    if (seq > this.#latest + 1) this.#peerLosses.push({ first: this.#latest + 1, last: seq - 1 });
    this.#peerLosses = this.#peerLosses.filter((run) => run.last > base);
    while (this.#peerBase < base) this.#peerTicks.delete(this.#peerBase++);
    this.#peerTicks.set(seq, header.tick);
    this.#latest = seq;
    this.owesAck = true;

    for (const packet of this.#flying.splice(0, acked - this.#base)) {
      const own = ++this.#base;
      this.#baseTick = packet.tick;
      settle(packet.cargo, !losses.some((run) => run.first <= own && own <= run.last));
      if (own === acked) this.#measure(now - packet.time);
    }
  }

  /** A sample includes the wait for the server's next acknowledgement, so a short one counts for more. */
  #measure(sample: number): void {
    const weight = this.roundTrip === 0 ? 1 : sample < this.roundTrip ? 0.25 : 0.05;
    this.roundTrip += (sample - this.roundTrip) * weight;
  }

  /** Begins our next packet, which must then be sent. */
  writeHeader(w: BitWriter, tick: number, acknowledge: boolean, now: number, cargo: Cargo): void {
    const behind = this.#flying.push({ tick, time: now, cargo }) - 1;
    w.bool(false);
    w.bits((this.#base + behind + 1) & SEQ_MASK, SEQ_BITS);
    w.golomb(behind, 2);
    w.golomb(zigzag(tick - this.#baseTick - behind - 1), 0);
    w.bool(acknowledge && this.#latest > 0);
    if (!acknowledge || this.#latest === 0) return;
    this.owesAck = false;
    w.bits(this.#latest & SEQ_MASK, SEQ_BITS);
    w.golomb(this.#peerLosses.length, 0);
    this.#peerLosses.reduceRight((after, { first, last }) => {
      w.golomb(after - last - 2, 2);
      w.golomb(last - first, 0);
      return first;
    }, this.#latest + 1);
  }
}
