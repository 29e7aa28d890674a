import { blend } from "./blending.ts";
import { type ServerClock, wholeTick } from "./clock.ts";
import type { Sample, Simulation } from "./motion.ts";
import { derived } from "./states.ts";
import type { FieldInfo, Plain, TypeInfo } from "./types.ts";

/** The most ticks that an object is simulated for in one go. */
const MOST_STEPS = 65536;

export function simulationOf({ fields, order }: TypeInfo, clock: ServerClock, id: number): Simulation {
  /** How far it has been run, and from where. */
  let reached: { origin: Sample; tick: number; values: readonly Plain[] } | undefined;

  /** Every expression reads the values of the tick before. */
  function step(values: readonly Plain[]): Plain[] {
    const next = fields.map(({ simulate }, i) => (simulate ? simulate(values, 1 / clock.tickRate, id) : values[i]));
    for (const i of order) if (!fields[i]?.simulate) next[i] = derived(fields[i] as FieldInfo, next);
    return next;
  }

  function run(origin: Sample, until: number): { tick: number; values: readonly Plain[] } {
    let { tick, values } = reached?.origin === origin && reached.tick <= until ? reached : origin;
    for (const end = Math.min(until, tick + MOST_STEPS); tick < end; tick++) values = step(values);
    reached = { origin, tick, values };
    return reached;
  }

  return {
    write(values, at, origin) {
      const { tick, values: from } = run(origin, Math.max(wholeTick(at), origin.tick));
      const to = at > tick ? step(from) : from;
      for (const [i, { type, simulate }] of fields.entries()) {
        if (simulate) values[i] = blend(type, from[i], to[i], Math.min(at - tick, 1));
      }
    },
    carryOn(values, tick, origin, isDue) {
      for (const [i, { simulate, sent }] of fields.entries()) {
        if (simulate && sent && !isDue(i)) values[i] = run(origin, tick).values[i];
      }
    },
  };
}
