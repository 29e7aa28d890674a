// Reliable messages, cut into fragments and put together again.

import { atMost, type BitReader, BitWriter, refuse } from "./bits.ts";

const NUMBER_BITS = 10;
const STREAM_WINDOW = 1 << NUMBER_BITS;
const FRAGMENT_BITS = 2048;
const MOST_MESSAGE_BITS = 16 * 2 ** 23;

export const CALL_STREAM = 0;

export interface Fragment {
  readonly stream: number;
  /** Modulo 1,024. */
  readonly number: number;
  readonly last: boolean;
  readonly bits: BitWriter;
}

export function readFragment(r: BitReader): Fragment {
  return {
    stream: r.bits(1),
    number: r.bits(NUMBER_BITS),
    last: r.bool(),
    bits: new BitWriter().copy(r, atMost(r.golomb(6), FRAGMENT_BITS)),
  };
}

/** One stream from the server. */
export class InStream {
  readonly #early = new Map<number, Fragment>();
  #next = 0;
  #message = new BitWriter();
  #withdrawn = false;

  add(fragment: Fragment): void {
    this.#early.set(fragment.number, fragment);
  }

  /** Takes the next message, if it and all before it are complete. */
  take(): BitReader | undefined {
    for (let fragment = this.#early.get(this.#next); fragment; fragment = this.#early.get(this.#next)) {
      this.#early.delete(this.#next);
      this.#next = (this.#next + 1) % STREAM_WINDOW;
      this.#withdrawn ||= fragment.bits.length === 0;
      this.#message.append(fragment.bits);
      if (this.#message.length > MOST_MESSAGE_BITS) refuse("a message is over 16 MiB");
      if (!fragment.last) continue;
      const message = this.#withdrawn ? undefined : this.#message.reader();
      this.#message = new BitWriter();
      this.#withdrawn = false;
      if (message) return message;
    }
    return undefined;
  }
}

/** A fragment of ours, written out whole. */
export interface OutFragment {
  readonly record: BitWriter;
  readonly last: boolean;
  status: "waiting" | "flying" | "delivered";
}

/** The stream of calls to the server. */
export class OutStream {
  /** From the oldest that is not delivered. */
  readonly #fragments: OutFragment[] = [];
  #count = 0;
  /** The size of what is not yet delivered. */
  pendingBits = 0;

  add(message: BitWriter): void {
    for (const r = message.reader(); r.left > 0; ) {
      const size = Math.min(r.left, FRAGMENT_BITS);
      const record = new BitWriter();
      record.bits(CALL_STREAM, 1);
      record.bits(this.#count++ % STREAM_WINDOW, NUMBER_BITS);
      const last = size === r.left;
      record.bool(last);
      record.golomb(size, 6);
      this.#fragments.push({ record: record.copy(r, size), last, status: "waiting" });
      this.pendingBits += record.length;
    }
  }

  /** How many messages have a part that is unsent, or follow one that has. */
  get unsent(): number {
    const first = this.#fragments.findIndex((fragment) => fragment.status === "waiting");
    return first < 0 ? 0 : this.#fragments.slice(first).filter((fragment) => fragment.last).length;
  }

  /** The fragments that may be sent now, oldest first. */
  waiting(): OutFragment[] {
    return this.#fragments.slice(0, STREAM_WINDOW).filter((fragment) => fragment.status === "waiting");
  }

  settle(fragments: readonly OutFragment[], delivered: boolean): void {
    for (const fragment of fragments) fragment.status = delivered ? "delivered" : "waiting";
    while (this.#fragments[0]?.status === "delivered") this.pendingBits -= this.#fragments.shift()?.record.length ?? 0;
  }
}
