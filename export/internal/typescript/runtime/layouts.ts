// The server's classes, laid out for reading updates, each with the way to the client's own.

import { type Cells, cellsOf, type SentField, sentFields } from "./cells.ts";
import { type FittedEntries, fittedGroups, type PartDecoders, partDecoders } from "./coder.ts";
import { readFitted } from "./fitted.ts";
import { matchClass } from "./mapping.ts";
import type { MaskGroup } from "./models.ts";
import type { CallInfo, ClassInfo, Plain, SchemaInfo } from "./types.ts";
import { READS_DESCRIPTIONS, READS_FITTED } from "./uses.ts";

export interface FieldMapping {
  /** For each of the reader's fields, the place of the writer's that gives it, or -1. */
  readonly sources: readonly number[];
  /** A written value may be undefined, and the reader's default then stands. */
  convert(written: Plain[]): Plain[];
}

/** The call of the other side that a call stands for. */
export interface CallMapping {
  readonly call: CallInfo;
  readonly convert: (args: Plain) => Plain;
}

export interface ClassMapping extends FieldMapping {
  /** The client's class for these objects. Without one, the game never sees them. */
  readonly own: ClassInfo | undefined;
  /** By the place of the server's call, the client's; and the other way round for calls to the server. */
  readonly incoming: readonly (CallMapping | undefined)[];
  readonly outgoing: readonly (CallMapping | undefined)[];
}

export interface ClassLayout extends ClassMapping {
  readonly server: ClassInfo;
  /** For its fields, and then its calls. */
  readonly decoder: PartDecoders;
  readonly sent: readonly SentField[];
  /** The fitted groups of the mask of changed fields, and of the mask of fresh ones. */
  readonly groups: readonly (readonly MaskGroup[])[];
  /** Room for the flags of the mask of changed fields, which every update uses again. */
  readonly flags: number[];
  readonly defaults: Cells;
}

export function sameClass(own: ClassInfo): ClassMapping {
  const convert = (values: Plain) => values;
  const calls = own.calls.map((call) => ({ call, convert }));
  return { own, sources: [...own.body.fields.keys()], convert, incoming: calls, outgoing: calls };
}

/** With a server of the same schema, the two are one object. */
export function layOut(serverSchema: SchemaInfo, ownSchema: SchemaInfo): ClassLayout[] {
  const fitted = new Map(READS_FITTED ? serverSchema.fitted.map(([name, bytes]) => [name, readFitted(bytes)]) : []);
  return serverSchema.classes.map((server) =>
    layOutClass(
      server,
      READS_DESCRIPTIONS && serverSchema !== ownSchema ? matchClass(server, ownSchema.classes) : sameClass(server),
      fitted,
    ),
  );
}

export function layOutClass(server: ClassInfo, mapping: ClassMapping, fitted: FittedEntries): ClassLayout {
  const { name, body } = server;
  const sent = sentFields(body.fields, true);
  return {
    server,
    sent,
    decoder: partDecoders(name, fitted),
    groups: fittedGroups(fitted.get(name), 2, sent.length),
    flags: sent.map(() => 0),
    defaults: cellsOf(sent, body.initial),
    ...mapping,
  };
}
