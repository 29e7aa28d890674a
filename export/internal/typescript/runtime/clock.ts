/** The share of a packet's earliness or lateness that moves the estimate. */
const EASING = 0.1;

/** Estimates the server's time, in fractional ticks, from when its packets arrive. No reading goes back. */
export class ServerClock {
  /** The server's own time. */
  server = 0;
  /** The time that `smooth` fields show. */
  shown = 0;
  readonly tickRate: number;
  /** In ticks. */
  readonly #delay: number;
  /** The tick that is arriving at our time 0. */
  #offset = 0;
  #newest = -1;

  /** `delay` is in milliseconds. */
  constructor(tickRate: number, delay: number | undefined) {
    this.tickRate = tickRate;
    this.#delay = delay === undefined ? 3 : this.#ticks(delay);
  }

  /** Notes the newest tick that has arrived, and moves on to `now`. Times are in milliseconds. */
  advance(now: number, newest: number, roundTrip: number): void {
    if (newest > this.#newest) {
      const error = newest - this.#ticks(now) - this.#offset;
      this.#offset += this.#newest < 0 || Math.abs(error) > this.tickRate / 2 ? error : error * EASING;
      this.#newest = newest;
    }
    if (this.#newest < 0) return;
    // A server that falls silent may have stopped, so the estimate runs on for a second at most.
    const arriving = Math.min(this.#offset + this.#ticks(now), this.#newest + this.tickRate);
    this.server = Math.max(this.server, arriving + this.#ticks(roundTrip / 2));
    this.shown = Math.max(this.shown, arriving - this.#delay);
  }

  #ticks(milliseconds: number): number {
    return (milliseconds * this.tickRate) / 1000;
  }
}
