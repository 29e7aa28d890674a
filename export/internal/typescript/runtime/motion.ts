// What is shown of an object between its updates: `smooth` and `simulate`.

import type { ServerClock } from "./clock.ts";
import type { Plain } from "./codec.ts";
import type { ClassLayout, FieldInfo } from "./schema.ts";
import { derived } from "./structs.ts";

interface Sample {
  readonly tick: number;
  readonly values: readonly Plain[];
}

const MOST_SAMPLES = 256;
/** The most ticks that are simulated in one go. A longer way is made up over several frames. */
const MOST_STEPS = 1024;

export class Motion {
  readonly #layout: ClassLayout;
  readonly #clock: ServerClock;
  readonly #id: number;
  /** Oldest first, from the last one that the shown time has passed. */
  readonly #samples: Sample[] = [];
  /** Where simulation starts, at the newest state's tick, and how far it has come. */
  #origin: Sample | undefined;
  #reached: Sample | undefined;

  constructor(layout: ClassLayout, clock: ServerClock, id: number) {
    this.#layout = layout;
    this.#clock = clock;
    this.#id = id;
  }

  /** Takes the fields as they are at a tick, of which those in `due` are news. */
  record(tick: number, fields: readonly Plain[], due: readonly number[]): void {
    const values = fields.slice();
    this.#forgetPast();
    const samples = this.#samples;
    const { shown } = this.#clock;
    // A value that has been shown standing still sets off from now, and not from when it arrived.
    const [held] = samples;
    if (held && samples.length === 1 && held.tick < shown) samples[0] = { ...held, tick: Math.min(shown, tick - 1) };
    if (samples.push({ tick, values }) > MOST_SAMPLES) samples.shift();

    // A simulated field that is no longer sent carries on from where it has come to.
    const coasts = (field: FieldInfo, i: number) => field.simulate && !due.includes(i);
    const coasted = this.#origin && this.#layout.fields.some(coasts) && this.#run(this.#origin, tick).values;
    const start = coasted ? this.#layout.fields.map((field, i) => (coasts(field, i) ? coasted : values)[i]) : values;
    this.#origin = this.#reached = { tick, values: start };
  }

  /** Calls `put` for each field that is shown other than as it was received. */
  show(simulated: boolean, put: (field: FieldInfo, value: Plain) => void): void {
    const { fields } = this.#layout;
    this.#forgetPast();
    const [from, to = from] = this.#samples as [Sample, Sample?];
    const part = to === from ? 0 : Math.max((this.#clock.shown - from.tick) / (to.tick - from.tick), 0);
    for (const [i, field] of fields.entries()) {
      if (!field.smooth) continue;
      const [a, b] = [from.values[i], to.values[i]];
      put(field, part > 0 && a !== b && field.codec.distance(a, b) < field.smooth ? field.codec.blend(a, b, part) : a);
    }

    if (!simulated || !fields.some((field) => field.simulate)) return;
    const now = this.#run(this.#reached as Sample, Math.floor(this.#clock.server));
    this.#reached = now;
    const rest = Math.min(this.#clock.server - now.tick, 1);
    const next = rest > 0 ? this.#step(now.values) : undefined;
    for (const [i, field] of fields.entries()) {
      if (field.simulate) put(field, next ? field.codec.blend(now.values[i], next[i], rest) : now.values[i]);
    }
  }

  #forgetPast(): void {
    while ((this.#samples[1]?.tick ?? Infinity) <= this.#clock.shown) this.#samples.shift();
  }

  #run(from: Sample, until: number): Sample {
    let { tick, values } = from;
    for (; tick < Math.min(until, from.tick + MOST_STEPS); tick++) values = this.#step(values);
    return { tick, values };
  }

  /** Every expression reads the values of the tick before. */
  #step(values: readonly Plain[]): Plain[] {
    const { fields, order } = this.#layout;
    const dt = 1 / this.#clock.tickRate;
    const next = fields.map((field, i) => (field.simulate ? field.simulate(values, dt, this.#id) : values[i]));
    for (const i of order) next[i] = derived(fields[i] as FieldInfo, next);
    return next;
  }
}
