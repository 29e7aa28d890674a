// What is shown of an object between its updates: `smooth`, `simulate`, and on a timeline every field.

import { type ServerClock, wholeTick } from "./clock.ts";
import type { Surroundings } from "./entity.ts";
import { features } from "./features.ts";
import type { Timeline } from "./timeline.ts";
import { type Plain, same, type TypeInfo } from "./types.ts";

/** An object's fields as of a tick. */
export interface Sample {
  readonly tick: number;
  /** When smoothed fields start to move towards the next sample. */
  leaves: number;
  /** Whether the object's role was simulated. */
  readonly simulated: boolean;
  readonly values: readonly Plain[];
}

/** Runs an object's `simulate` fields on from its samples. */
export interface Simulation {
  /** Sets them to what they come to at a time, which may lie between two ticks. */
  write(values: Plain[], at: number, origin: Sample): void;
  /** Sets those that are no longer sent to what they have come to at a tick. */
  carryOn(values: Plain[], tick: number, origin: Sample, isDue: (place: number) => boolean): void;
}

/** The most states that wait to be shown, should the shown time fall far behind. */
const MOST_SAMPLES = 256;

export type MotionMaker = (body: TypeInfo, around: Surroundings, id: number) => Motion;

export function motionOf(body: TypeInfo, around: Surroundings, id: number): Motion {
  return new Motion(body, around, id);
}

export class Motion {
  readonly #body: TypeInfo;
  readonly #clock: ServerClock;
  readonly #timeline: Timeline | undefined;
  /** Oldest first, from the last one that the shown time has reached. */
  readonly #samples: Sample[] = [];
  /** The ticks between the last two. */
  #gap = 0;
  readonly #simulation: Simulation | undefined;

  constructor(body: TypeInfo, { clock, timeline }: Surroundings, id: number) {
    this.#body = body;
    this.#clock = clock;
    this.#timeline = timeline;
    this.#simulation = body.fields.some((field) => field.simulate) ? features.simulationOf(body, clock, id) : undefined;
  }

  /** Takes the fields as they are at a tick, of which the server still sends those that are due. It keeps `values`. */
  record(
    tick: number,
    values: Plain[],
    isDue: (place: number) => boolean,
    simulated: boolean,
    teleported: boolean,
  ): void {
    const { fields } = this.#body;
    this.#forgetPast();
    const last = this.#samples.at(-1);
    if (simulated && last?.simulated) this.#simulation?.carryOn(values, tick, last, isDue);
    if (last?.tick === tick) {
      this.#samples.pop();
    } else if (last && teleported) {
      last.leaves = tick;
    } else if (last) {
      // A value that has been shown at rest sets off from now, and does not jump to where it would have been.
      last.leaves = Math.max(last.leaves, Math.min(this.#clock.now.shown, tick - 1));
      if (this.#timeline && fields.some((field, i) => field.smooth && !same(last.values[i], values[i]))) {
        // One long gap may be a rest or a loss. Two in a row are the object's rate.
        this.#timeline.noteInterval(Math.min(this.#gap, tick - last.tick));
        this.#gap = tick - last.tick;
      }
    }
    this.#samples.push({ tick, leaves: tick, simulated, values });
  }

  /** Changes a copy of the newest values into those to show. */
  show(values: Plain[]): void {
    const { shown, delayed, server } = this.#clock.now;
    this.#forgetPast();
    const [from, to] = this.#samples as [Sample, Sample?];
    const part = to && shown > from.leaves ? (shown - from.leaves) / (to.tick - from.leaves) : 0;
    for (const [i, field] of this.#body.fields.entries()) {
      if (field.smooth) values[i] = features.smoothed(field, from.values[i], to?.values[i], part);
      else if (this.#timeline) values[i] = from.values[i];
    }
    if (this.#timeline) this.simulate(values, delayed, from);
    else this.simulate(values, server);
  }

  /** Sets the `simulate` fields to what they come to at a time, which may lie between two ticks. */
  simulate(values: Plain[], at: number, origin = this.#samples.at(-1) as Sample): void {
    if (origin.simulated) this.#simulation?.write(values, at, origin);
  }

  #forgetPast(): void {
    const samples = this.#samples;
    const shown = wholeTick(this.#clock.now.shown);
    while (samples.length > MOST_SAMPLES || (samples[1]?.tick ?? Infinity) <= shown) samples.shift();
  }
}
