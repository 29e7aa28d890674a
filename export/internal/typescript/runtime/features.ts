// The parts of the runtime that not every schema needs. An export drops from this file the two lines of each that its
// schema cannot use, and with them the files that nothing else imports. So only optional parts import these values.

import type { BitReader } from "./bits.ts";
import type { SentField } from "./cells.ts";
import type { ServerClock } from "./clock.ts";
import type { PartDecoders } from "./coder.ts";
import type { Entity, Estimates } from "./entity.ts";
import type { Pages } from "./handshake.ts";
import type { Timing } from "./lanes.ts";
import type { CallMapping, ClassMatcher } from "./layouts.ts";
import type { FittedEntry } from "./models.ts";
import type { MotionMaker, Simulation } from "./motion.ts";
import type { Numbers } from "./numbers.ts";
import type { Outbox } from "./outbox.ts";
import type { Customs, ExportedSchema } from "./schema.ts";
import type { Grain } from "./snapshots.ts";
import type {
  CallInfo,
  CustomMaker,
  FieldInfo,
  Formula,
  Plain,
  SchemaInfo,
  State,
  TreeSource,
  TypeInfo,
} from "./types.ts";
import type { World } from "./world.ts";
import { loadCustoms } from "./custom.ts";
import { directionNumbers } from "./directions.ts";
import { accuracy } from "./estimates.ts";
import { formulas } from "./expressions.ts";
import { readFitted } from "./fitted.ts";
import { floatNumbers } from "./floats.ts";
import { takeInputs } from "./inputs.ts";
import { listSteps } from "./lists.ts";
import { matchClass } from "./mapping.ts";
import { expectPages } from "./pages.ts";
import { setNumbers } from "./sets.ts";
import { smoothed } from "./blending.ts";
import { motionOf } from "./motion.ts";
import { skipCustom } from "./skipped.ts";
import { convertParts } from "./parts.ts";
import { simulationOf } from "./simulation.ts";

/** What a client asks of its inputs. */
export interface InputTaker {
  /** Whether some have yet to be flushed. */
  readonly waiting: boolean;
  due(): Iterable<number>;
  /** Numbers an input, keeps it, and predicts it. The call and its arguments are the client's own. */
  add(entity: Entity, call: CallInfo, args: Plain, mapped: CallMapping): void;
  /** Starts the prediction again from what has arrived. The round trip is in milliseconds. */
  replay(roundTrip: number): void;
  /** Gives the outbox a record for each object that has new inputs. */
  flush(): void;
}

interface Features {
  loadCustoms?(exported: ExportedSchema, serializers: Plain): Customs;
  listSteps(): {
    quantizeList(type: TypeInfo, plain: Plain[]): State[];
    readList(part: PartDecoders, type: TypeInfo, r: BitReader, past: readonly State[][], timing?: Timing): State[];
  };
  directionNumbers?(type: TypeInfo): Numbers;
  setNumbers?(type: TypeInfo): Numbers;
  floatNumbers?(type: TypeInfo): Numbers;
  formulas(): {
    readTree(source: TreeSource, fieldCount: number, reads: number[]): Formula;
    orderOf(fields: readonly FieldInfo[]): number[];
  };
  readFitted(bytes: Uint8Array): FittedEntry;
  readonly matchClass: ClassMatcher;
  expectPages(bytes: number): Pages;
  accuracy(): {
    readGrain(r: BitReader, type: TypeInfo): Grain;
    estimatesOf(fields: readonly SentField[]): Estimates;
  };
  smoothed(field: FieldInfo, a: Plain, b: Plain, part: number): Plain;
  readonly motionOf: MotionMaker;
  readonly skipCustom: CustomMaker;
  convertParts?(from: TypeInfo, to: TypeInfo): ((plain: Plain) => Plain) | undefined;
  simulationOf(body: TypeInfo, clock: ServerClock, id: number): Simulation;
  takeInputs?(world: World, outbox: Outbox, schema: SchemaInfo): InputTaker;
}

export const features = {
  loadCustoms,
  listSteps,
  directionNumbers,
  setNumbers,
  floatNumbers,
  formulas,
  readFitted,
  matchClass,
  smoothed,
  motionOf,
  skipCustom,
  convertParts,
  simulationOf,
  accuracy,
  expectPages,
  takeInputs,
} as Features;
