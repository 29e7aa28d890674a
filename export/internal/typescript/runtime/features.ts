// The parts of the runtime that not every schema needs. An export drops from this file the two lines of each that its
// schema cannot use, and with them the files that nothing else imports. So no other file may import these values.

import type { Numbers } from "./numbers.ts";
import type { BitReader } from "./bits.ts";
import type { Decoder } from "./coder.ts";
import type { Gaps } from "./lanes.ts";
import type { Customs, ExportedSchema } from "./schema.ts";
import type { Formula, Operand, Plain, State, TypeInfo } from "./types.ts";
import type { ClassMatcher } from "./layouts.ts";
import type { FittedEntry } from "./models.ts";
import { loadCustoms } from "./custom.ts";
import { listSteps } from "./lists.ts";
import { directionNumbers } from "./directions.ts";
import { compileNode } from "./expressions.ts";
import { readFitted } from "./fitted.ts";
import { floatNumbers } from "./floats.ts";
import { matchClass } from "./mapping.ts";

interface Features {
  loadCustoms?(exported: ExportedSchema, serializers: Plain): Customs;
  listSteps(): {
    quantizeList(type: TypeInfo, plain: Plain[]): State[];
    readList(list: Decoder, type: TypeInfo, r: BitReader, past: readonly State[][], gaps: Gaps): State[];
  };
  directionNumbers?(type: TypeInfo): Numbers;
  floatNumbers?(type: TypeInfo): Numbers;
  compileNode(op: number, type: TypeInfo, n: number, operands: readonly Operand[]): Formula;
  readFitted(bytes: Uint8Array): FittedEntry;
  readonly matchClass: ClassMatcher;
}

export const features = {
  loadCustoms,
  listSteps,
  directionNumbers,
  floatNumbers,
  compileNode,
  readFitted,
  matchClass,
} as Features;
