// What is shown of an object between its updates: `smooth`, `simulate`, and on a timeline every field.

import { type ServerClock, wholeTick } from "./clock.ts";
import type { Entity } from "./entity.ts";
import { smoothed } from "./blending.ts";
import { simulationOf } from "./simulation.ts";
import { shownFields } from "./shown.ts";
import type { Timeline } from "./timeline.ts";
import { type Plain, same, type TypeInfo } from "./types.ts";
import { USES_MOTION, USES_SIMULATE } from "./uses.ts";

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

export class Motion {
  readonly #entity: Entity;
  readonly #body: TypeInfo;
  readonly #clock: ServerClock;
  readonly #timeline: Timeline | undefined;
  /** Oldest first, from the last one that the shown time has reached. */
  readonly #samples: Sample[] = [];
  /** The ticks between the last two. */
  #gap = 0;
  readonly #simulation: Simulation | undefined;

  constructor(entity: Entity) {
    const { body, id } = entity;
    const { clock, timeline } = entity.around;
    this.#entity = entity;
    this.#body = body;
    this.#clock = clock;
    this.#timeline = timeline;
    this.#simulation =
      USES_SIMULATE && body.fields.some((field) => field.simulate) ? simulationOf(body, clock, id) : undefined;
  }

  /** Takes the server's fields as they are at a tick: as received, and with their references resolved. */
  record(tick: number, received: readonly Plain[], resolved: readonly Plain[]): void {
    const entity = this.#entity;
    // On a timeline, references are resolved later, against the objects that are shown.
    const drawn = [...(this.#timeline ? received : resolved)];
    entity.estimates?.write(drawn, tick, true);
    const values = entity.converted(drawn);
    const simulated = !entity.newest.due.autonomous;
    const { fields } = this.#body;
    this.#forgetPast();
    const last = this.#samples.at(-1);
    if (simulated && last?.simulated) this.#simulation?.carryOn(values, tick, last, (place) => entity.isDue(place));
    if (last?.tick === tick) {
      this.#samples.pop();
    } else if (last && entity.teleported > entity.stateTick) {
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

  shownFields(): object {
    const entity = this.#entity;
    const values = this.shownValues();
    return values === entity.values ? entity.fields : shownFields(entity, values, !!this.#timeline);
  }

  /** What is shown of the object while it is not predicted. */
  shownValues(): readonly Plain[] {
    const entity = this.#entity;
    // After a removal, what is shown is the game's affair.
    if (this.#timeline ? entity.removalShown : !entity.attached) return entity.values;
    const values = [...entity.values];
    const { shown, delayed, server } = this.#clock.now;
    this.#forgetPast();
    const [from, to] = this.#samples as [Sample, Sample?];
    const part = to && shown > from.leaves ? (shown - from.leaves) / (to.tick - from.leaves) : 0;
    for (const [i, field] of this.#body.fields.entries()) {
      if (USES_MOTION && field.smooth) values[i] = smoothed(field, from.values[i], to?.values[i], part);
      else if (this.#timeline) values[i] = from.values[i];
    }
    if (this.#timeline) this.simulate(values, delayed, from);
    else this.simulate(values, server);
    return values;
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
