// The Go client's clock.go has the same rules. These times are in seconds.

import { clamp } from "./integers.ts";

/** How long the estimate takes to follow a change in when packets arrive. */
const FOLLOW_TIME = 0.33;
/** Each correction is spread over several frames, so that motion stays even. */
const BLEND_TIME = 0.1;
/** The most that one packet counts for, however long the silence before it. */
const LONGEST_GAP = 0.25;
/** How far out the estimate must be, beyond the usual jitter, to be replaced and not corrected. */
const SNAP_ERROR = 0.15;
/** How far the estimate runs past the newest tick. A silent server may have stopped. */
const LONGEST_SILENCE = 1;

/** The bounds of the server's pace, as a share of its tick rate. */
const SLOWEST_PACE = 0.05;
const FASTEST_PACE = 4;
/** How many times the mean error a late packet is expected to be. */
export const JITTER_REACH = 3;
/** The delay and the latency change by at most these shares of the time that passes. */
const DELAY_RISE = 0.2;
const DELAY_FALL = 0.05;
const LATENCY_DRIFT = 0.05;

/** These two are in ticks. */
const DEFAULT_DELAY = 3;
const ROUNDING_ERROR = 0.001;
/** How finely a call says what its client was showing. */
export const STEPS_A_TICK = 64;

/** The clock's state at one moment. Positions and delays are in ticks, with a fraction. */
interface Reading {
  /** The local time. */
  at: number;
  /** The newest tick that the estimate has taken in, or -1, and when it arrived. */
  heard: number;
  heardAt: number;
  /** The estimate: the tick that a packet would carry if it arrived now. */
  arriving: number;
  /** The part of recent corrections to `arriving` that the readings do not have yet. */
  unshown: number;
  /** The server's ticks a second. */
  pace: number;
  /** The mean error of the estimate. */
  jitter: number;
  oneWay: number;
  delay: number;
  /** The server's present. */
  server: number;
  /** `arriving`, less the delay. */
  delayed: number;
  /** The same, but never past the newest tick. */
  shown: number;
}

/** Rounds down, but not by a whole tick for a rounding error. */
export function wholeTick(ticks: number): number {
  return Math.floor(ticks + ROUNDING_ERROR);
}

/** Estimates the server's time and pace from when its ticks arrive. No reading goes back. */
export class ServerClock {
  tickRate = 0;
  /** The newest tick that has arrived, or -1. */
  newest = -1;
  /** These two are in ticks. */
  leastDelay = 0;
  wantedDelay = 0;
  now!: Reading;
  /** Each packet works `now` out again from this, so a frame counts once however many packets it brings. */
  #lastFrame!: Reading;
  /** The setting, in milliseconds. */
  readonly blend: number;
  readonly #givenDelay: number | undefined;
  /** One way, in ticks. */
  #latency = 0;

  /** `delay` and `blend` are in milliseconds. */
  constructor(tickRate: number, delay: number | undefined, blend = 100) {
    this.blend = blend;
    this.#givenDelay = delay;
    this.start(tickRate);
  }

  /** Sets the tick rate, before any tick has arrived. A server of another version may have its own. */
  start(tickRate: number): void {
    this.tickRate = tickRate;
    const delay = this.#givenDelay === undefined ? DEFAULT_DELAY : this.ticks(this.#givenDelay);
    this.leastDelay = this.wantedDelay = delay;
    const zeros = { heardAt: 0, arriving: 0, unshown: 0, jitter: 0, oneWay: 0, server: 0, delayed: 0, shown: 0 };
    this.now = this.#lastFrame = { ...zeros, at: this.now?.at ?? 0, heard: -1, pace: tickRate, delay };
  }

  ticks(milliseconds: number): number {
    return (milliseconds * this.tickRate) / 1000;
  }

  /** The shown time as a call carries it, in steps. */
  get stamp(): number {
    return Math.floor((this.now.shown + ROUNDING_ERROR) * STEPS_A_TICK);
  }

  /** Starts a frame, at a time in milliseconds. */
  advance(now: number): void {
    this.#lastFrame = this.now;
    this.#read(Math.max(now / 1000, this.now.at));
  }

  /** Takes the tick of a packet that has arrived in this frame. The round trip is in milliseconds. */
  observe(tick: number, roundTrip: number): void {
    this.newest = Math.max(this.newest, tick);
    // A round trip includes up to a tick of waiting for the server's next packet.
    this.#latency = Math.max(0, this.ticks(roundTrip) - 1) / 2;
    this.#read(this.now.at);
  }

  #read(at: number): void {
    const elapsed = at - this.#lastFrame.at;
    const r = { ...this.#lastFrame, at };
    this.now = r;
    if (this.newest < 0) return;
    const passed = r.pace * elapsed;
    r.arriving += passed;
    r.unshown *= Math.exp(-elapsed / BLEND_TIME);
    if (this.newest > r.heard) this.#correct(r);
    r.delay += clamp(this.wantedDelay - r.delay, -DELAY_FALL * passed, DELAY_RISE * passed);
    r.oneWay ||= this.#latency;
    r.oneWay += clamp(this.#latency - r.oneWay, -LATENCY_DRIFT * passed, LATENCY_DRIFT * passed);

    const arriving = Math.min(r.arriving - r.unshown, this.newest + LONGEST_SILENCE * r.pace);
    r.server = Math.max(r.server, arriving + r.oneWay);
    r.delayed = Math.max(r.delayed, arriving - r.delay);
    r.shown = Math.max(r.shown, Math.min(arriving - r.delay, this.newest));
  }

  /** Moves the estimate and the pace towards the newest tick, as a critically damped loop. */
  #correct(r: Reading): void {
    const rate = this.tickRate;
    const first = r.heard < 0;
    const gap = Math.max(Math.min(r.at - r.heardAt, LONGEST_GAP), 1 / rate);
    r.heard = this.newest;
    r.heardAt = r.at;
    if (first) r.arriving = this.newest;
    const miss = this.newest - r.arriving;
    const limit = SNAP_ERROR * rate + JITTER_REACH * r.jitter;
    const bounded = clamp(miss, -limit, limit);
    const gain = 1 - Math.exp(-gap / FOLLOW_TIME);
    r.pace = clamp(r.pace + (gain * gain * bounded) / 4 / gap, SLOWEST_PACE * rate, FASTEST_PACE * rate);
    if (miss !== bounded) {
      r.arriving = this.newest;
      r.unshown = 0;
      return;
    }
    r.jitter += ((Math.abs(miss) - r.jitter) * gain) / 4;
    r.arriving += gain * miss;
    r.unshown += gain * miss;
  }
}
