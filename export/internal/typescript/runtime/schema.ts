// The schema that an export embeds.

import { readDescription } from "./description.ts";
import { loadCustoms, type SerializerSet } from "./custom.ts";
import type { CustomMaker, SchemaInfo } from "./types.ts";
import { USES_CUSTOM_TYPES } from "./uses.ts";
import { bytesOf } from "./utf8.ts";

/** A digest of one part of a schema, by which a mismatch is named. */
export type SchemaPart = readonly [name: string, digest: number];

export interface SchemaIdentity {
  readonly fingerprint: string;
  readonly parts: readonly SchemaPart[];
}

export interface ExportedSchema {
  /** In base64. */
  readonly description: string;
  readonly identity: SchemaIdentity;
  /** The serializers that have a `like`, and the identity when those stand in for all of them. */
  readonly standIns?: { readonly names: readonly string[]; readonly identity: SchemaIdentity };
}

/** What a schema's custom types share. */
export interface Customs {
  /** It depends on which serializers the game has given. */
  readonly identity: SchemaIdentity;
  /** Whether a value's bits follow their length. The server's welcome settles it. */
  sized: boolean;
  /** For the export's description, and for a server's. There, it knows only the serializers that are the same. */
  readonly own: CustomMaker;
  readonly server: CustomMaker;
}

export interface OwnSchema extends SchemaIdentity {
  readonly info: SchemaInfo;
  readonly customs: Customs | undefined;
}

export function loadSchema(exported: ExportedSchema, serializers?: object): OwnSchema {
  const customs = USES_CUSTOM_TYPES ? loadCustoms(exported, serializers as SerializerSet) : undefined;
  const info = readDescription(bytesOf(atob(exported.description)), customs?.own);
  return { ...(customs ?? exported).identity, info, customs };
}
