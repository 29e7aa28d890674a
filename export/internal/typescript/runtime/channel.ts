// The header of data packets: numbering, ticks and acknowledgements.

import { atMost, BitReader, type BitWriter, refuse } from "./bits.ts";
import { type Int, unzigzag, zigzag } from "./integers.ts";
import { EMPTY_ROSTER, nextRoster, type Roster } from "./roster.ts";

const SEQ_BITS = 15;
/** A server's header starts with this many bits of its number, and then its form. The short ones are its base. */
const SHORT_SEQ_BITS = 10;
const LONG_FORM = 7;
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
  /** As of `base`, and as of the latest packet that was accepted. */
  readonly baseRoster: Roster;
  readonly latestRoster: Roster;
  /** Whether the server is using up its short numbers too fast for them to be trusted. */
  readonly crowded: boolean;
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
  readonly #accepted = new Map<number, readonly [tick: number, roster: Roster]>([[0, [0, EMPTY_ROSTER]]]);
  #peerCrowded = false;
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

  /** How far a data packet is ahead of the latest. A duplicate or a late one is 0 ahead, and is to be ignored. */
  leadOf(packet: Uint8Array): number {
    return this.#readLead(new BitReader(packet.subarray(0, 3), 24))[0];
  }

  #readLead(r: BitReader): [lead: number, form: number] {
    const low = r.bits(1 + SHORT_SEQ_BITS) >> 1;
    const form = r.bits(3);
    const long = form === LONG_FORM;
    const seq = long ? low + (r.bits(SEQ_BITS - SHORT_SEQ_BITS) << SHORT_SEQ_BITS) : low;
    const lead = (seq - this.#latest) & (long ? SEQ_MASK : (1 << SHORT_SEQ_BITS) - 1);
    const most = long ? WINDOW : this.#peerCrowded ? 0 : form + 1;
    return [lead > most ? 0 : lead, form];
  }

  /** Reads the header of a packet that is ahead. It changes nothing. */
  readHeader(r: BitReader): PacketHeader {
    const [lead, form] = this.#readLead(r);
    const long = form === LONG_FORM;
    const seq = this.#latest + lead;
    const crowded = long && r.bool();
    const base = seq - 1 - (long ? atMost(r.golomb(2), WINDOW - 1) : form);
    const [baseTick, baseRoster] = this.#accepted.get(base) ?? refuse(`its base, ${base}, was never accepted`);
    const tick = checkedTick(baseTick + seq - base + (long ? Number(unzigzag(r.golomb(0))) : 0));
    const unbroken = lead === 1 && (this.#peerLosses.at(-1)?.last ?? 0) <= base;

    let acked = this.#base;
    const losses: LossRun[] = [];
    if (long && r.bool()) {
      acked += (r.bits(SEQ_BITS) - acked) & SEQ_MASK;
      for (let runs = atMost(r.golomb(0), WINDOW), first = acked + 1; runs > 0; runs--) {
        const last = first - 2 - atMost(r.golomb(2), WINDOW);
        first = last - atMost(r.golomb(0), WINDOW);
        losses.push({ first, last });
      }
    }
    if (this.#recorded) acked = this.#base;
    if (acked > this.#base + this.#flying.length) refuse(`packet ${acked} was never sent`);
    const [, latestRoster] = this.#accepted.get(this.#latest) as [number, Roster];
    return { seq, base, tick, unbroken, baseRoster, latestRoster, crowded, acked, losses };
  }

  /** Accepts a packet, and tells the fate of each of ours that it settles, in order. */
  accept(
    header: PacketHeader,
    named: readonly number[],
    now: number,
    settle: (cargo: Cargo, delivered: boolean) => void,
  ): void {
    const { seq, base, acked, losses } = header;
    if (seq > this.#latest + 1) this.#peerLosses.push({ first: this.#latest + 1, last: seq - 1 });
    this.#peerLosses = this.#peerLosses.filter((run) => run.last > base);
    while (this.#peerBase < base) this.#accepted.delete(this.#peerBase++);
    this.#accepted.set(seq, [header.tick, nextRoster(header.latestRoster, header.tick, named)]);
    this.#peerCrowded = header.crowded;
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
