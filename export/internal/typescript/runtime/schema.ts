import type { Codec, Plain, State } from "./codec.ts";
import { blankObject, isSent, type Member } from "./structs.ts";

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
export class ClassLayout {
  readonly name: string;
  readonly index: number;
  /** Its own name and its ancestors'. */
  readonly lineage: readonly string[];
  readonly fields: readonly FieldInfo[];
  readonly calls: readonly CallInfo[];
  readonly order: readonly number[];
  /** The places of the fields that go on the wire. */
  readonly sent: readonly number[];
  /** Those of them that can hold a reference. */
  readonly referring: readonly number[];
  readonly codecs: readonly Codec[];
  readonly defaultStates: readonly State[];
  readonly defaultValues: readonly Plain[];
  readonly blank: Readonly<Record<string, unknown>>;
  /** Whether any field is shown other than as it was received. */
  readonly moves: boolean;

  constructor(schema: SchemaInfo, index: number) {
    const own = schema.classes[index] as ClassInfo;
    const line = [own];
    for (let at = own.parent; at !== undefined; at = line[0]?.parent) line.unshift(schema.classes[at] as ClassInfo);
    this.name = own.name;
    this.index = index;
    this.lineage = line.map((info) => info.name);
    this.fields = line.flatMap((info) => info.fields ?? []);
    this.calls = line.flatMap((info) => info.calls ?? []);
    this.order = own.order ?? [];
    this.sent = this.fields.flatMap((field, i) => (isSent(field) ? [i] : []));
    this.referring = this.sent.filter((i) => this.fields[i]?.codec.refers);
    this.codecs = this.fields.map((field) => field.codec);
    this.defaultStates = this.codecs.map((codec) => codec.quantize(codec.initial));
    this.defaultValues = this.codecs.map((codec, i) => codec.dequantize(this.defaultStates[i]));
    this.blank = blankObject(this.fields);
    this.moves = this.fields.some((field) => field.smooth || field.simulate);
  }
}
