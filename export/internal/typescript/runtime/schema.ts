import type { Codec, Plain } from "./codec.ts";
import { asReceived, blankObject, isSent, type Member } from "./structs.ts";

export interface FieldInfo extends Member {
  readonly notify?: boolean;
  /** The size of a jump that is not smoothed, which may be Infinity. Without it, nothing is. */
  readonly smooth?: number;
  readonly simulate?: (fields: readonly Plain[], dt: number, self: number) => Plain;
}

export interface CallInfo {
  readonly name: string;
  readonly args: Codec;
  readonly toServer?: boolean;
  readonly reliable?: boolean;
}

/** A class as the exporter describes it, without what it inherits or what stays on the server. */
export interface ClassInfo {
  readonly name: string;
  /** The parent's place among the classes. */
  readonly parent?: number;
  readonly fields?: readonly FieldInfo[];
  readonly calls?: readonly CallInfo[];
  /** The places of the fields with `derive`, inherited ones too, each after those that it reads. */
  readonly order?: readonly number[];
}

export interface SchemaInfo {
  readonly tickRate: number;
  readonly fingerprint: string;
  /** A digest of each part of the schema, by which a mismatch is named. */
  readonly parts: readonly (readonly [name: string, digest: number])[];
  readonly classes: readonly ClassInfo[];
}

/** A class with all that it inherits, laid out for reading updates. */
export type ClassLayout = Readonly<ReturnType<typeof layOut>>;

export function layOut(own: ClassInfo, index: number, classes: readonly ClassInfo[]) {
  const line = [own];
  for (let at = own.parent; at !== undefined; at = line[0]?.parent) line.unshift(classes[at] as ClassInfo);
  const fields = line.flatMap((info) => info.fields ?? []);
  const codecs = fields.map((field) => field.codec);
  const sent = fields.flatMap((field, i) => (isSent(field) ? [i] : []));
  return {
    name: own.name,
    index,
    /** Its own name and its ancestors'. */
    lineage: line.map((info) => info.name),
    fields,
    codecs,
    calls: line.flatMap((info) => info.calls ?? []),
    order: own.order ?? [],
    /** The places of the fields that go on the wire. */
    sent,
    /** Those of them that can hold a reference. */
    referring: sent.filter((i) => codecs[i]?.refers),
    defaultStates: codecs.map((codec) => codec.quantize(codec.initial)),
    defaultValues: codecs.map((codec) => asReceived(codec, codec.initial)),
    blank: blankObject(fields),
    /** Whether any field is shown other than as it was received. */
    moves: fields.some((field) => field.smooth || field.simulate),
  };
}
