import { JITTER_REACH, type ServerClock, wholeTick } from "./clock.ts";
import type { Entity } from "./entity.ts";
import { clamp } from "./integers.ts";
import { Motion } from "./motion.ts";

/** The least milliseconds for which the delay allows for a slow object, once its updates have stopped. */
const INTERVAL_MEMORY = 3000;
/** Ticks of delay that cover the wait for a frame, and one lost packet. */
const SPARE_TICKS = 2;
/** Beyond this many events that wait for the shown time, the oldest are shown early. */
const MOST_WAITING_EVENTS = 65536;

/** The value of the setting `timeline`. It is imported, so that a bundler can drop it from a game that has none. */
export function timeline(clock: ServerClock, maxDelay?: number): Timeline {
  return new Timeline(clock, maxDelay);
}

/** Holds back events until the shown time reaches their ticks, and chooses the delay. All but `now` is in ticks. */
export class Timeline {
  readonly #clock: ServerClock;
  /** In milliseconds. */
  readonly #maxDelay: number;
  /** By tick, and then in order of arrival. */
  readonly #waiting: { tick: number; show(): void }[] = [];
  /** The longest time between updates of a smoothed object: since `#periodStart`, and in the period before. */
  #interval = 0;
  #intervalBefore = 0;
  #periodStart = 0;

  constructor(clock: ServerClock, maxDelay = 500) {
    this.#clock = clock;
    this.#maxDelay = maxDelay;
  }

  get #mostDelay(): number {
    return Math.max(this.#clock.leastDelay, this.#clock.ticks(this.#maxDelay));
  }

  /** On a timeline, every object has a motion. */
  motionOf(entity: Entity): Motion {
    return new Motion(entity);
  }

  noteInterval(ticks: number): void {
    // No delay within the cap would smooth a slower object.
    if (ticks <= this.#mostDelay) this.#interval = Math.max(this.#interval, ticks);
  }

  /** Holds back an object's event until its tick, and never shows it before the object. A removal comes after all. */
  add(entity: Entity, when: number, isRemoval: boolean, show: () => void): void {
    const tick = Math.max(when, entity.spawnTick, isRemoval ? entity.lastEventTick : 0);
    entity.lastEventTick = Math.max(entity.lastEventTick, tick);
    let place = this.#waiting.length;
    while ((this.#waiting[place - 1]?.tick ?? tick) > tick) place--;
    this.#waiting.splice(place, 0, { tick, show });
  }

  /** Shows the events that have fallen due. When the server has ended the connection, all have. */
  advance(now: number, ended: boolean): void {
    const clock = this.#clock;
    if (now - this.#periodStart >= INTERVAL_MEMORY) {
      [this.#interval, this.#intervalBefore, this.#periodStart] = [0, this.#interval, now];
    }
    const needed = Math.max(1, this.#interval, this.#intervalBefore) + SPARE_TICKS + JITTER_REACH * clock.now.jitter;
    clock.wantedDelay = clamp(needed, clock.leastDelay, this.#mostDelay);

    if (ended) clock.now.shown = Math.max(clock.now.shown, clock.newest);
    const until = ended ? Infinity : wholeTick(clock.now.shown);
    let due = Math.max(0, this.#waiting.length - MOST_WAITING_EVENTS);
    while (due < this.#waiting.length && (this.#waiting[due]?.tick ?? 0) <= until) due++;
    for (const event of this.#waiting.splice(0, due)) event.show();
  }
}
