// From the client's offer to the schema that the server's packets are read by.

import type { Disconnect } from "./api.ts";
import { type ControlPacket, offerPacket } from "./control.ts";
import { readDescription } from "./description.ts";
import { type ClassLayout, layOut } from "./layouts.ts";
import type { OwnSchema, SchemaPart } from "./schema.ts";
import { features } from "./features.ts";
import type { CustomMaker } from "./types.ts";
import { bytesOf, encodeText, type Octets, octetsOf } from "./utf8.ts";

/** How to read a server that has accepted the client. */
export interface Agreement {
  readonly version: number;
  readonly tickRate: number;
  readonly layouts: readonly ClassLayout[];
}

/** The pages of a server's description. */
export interface Pages {
  /** The first that has yet to arrive, or -1. */
  lacking(): number;
  joined(): Octets;
  /** It throws on a malformed one. */
  add(page: number, octets: Octets): void;
}

export function tokenOctets(token: string | Uint8Array = ""): Octets {
  const octets = typeof token === "string" ? encodeText(token) : octetsOf(token);
  if (octets.length > 1024) throw new RangeError("the token is over 1,024 bytes");
  return octets;
}

export class Handshake {
  readonly #schema: OwnSchema;
  readonly #token: Octets;
  readonly #mismatch = new Map<number, readonly SchemaPart[]>();
  /** These are set by the welcome. It announces no pages if the schemas are the same. */
  #serverVersion: number | undefined;
  #pages: Pages | undefined;

  constructor(schema: OwnSchema, token: Octets) {
    this.#schema = schema;
    this.#token = token;
  }

  /** What to send, again and again, until there is an outcome. */
  offer(): Uint8Array<ArrayBuffer> {
    return offerPacket(this.#schema, Math.max(this.#pages?.lacking() ?? 0, 0), this.#token);
  }

  /** Takes a packet of the server's, and returns the outcome if there now is one. It throws on a malformed one. */
  take(control: ControlPacket): Agreement | Disconnect | undefined {
    if (control.kind === "mismatch") {
      if (this.#mismatch.set(control.page, control.parts).size < control.pages) return undefined;
      return { reason: "schema", detail: describeMismatch(this.#schema.parts, [...this.#mismatch.values()].flat()) };
    }
    if (control.kind === "page") this.#pages?.add(control.page, control.octets);
    try {
      if (control.kind === "welcome" && this.#serverVersion === undefined) {
        this.#serverVersion = control.version;
        if (control.descriptionBytes > 0) this.#pages = features.expectPages(control.descriptionBytes);
      }
      const [version, pages] = [this.#serverVersion, this.#pages];
      if (version === undefined || (pages && pages.lacking() >= 0)) return undefined;
      const { info, customs } = this.#schema;
      const makeCustom: CustomMaker = (type) => customs?.server(type) ?? features.skipCustom(type);
      const server = pages ? readDescription(bytesOf(pages.joined()), makeCustom) : info;
      if (customs) customs.sized = version > 0;
      return { version, tickRate: server.tickRate, layouts: layOut(server, info) };
    } catch (cause) {
      return { reason: "schema", detail: `the server's description cannot be used: ${(cause as Error).message}` };
    }
  }
}

/** Says where the server's schema differs from the client's. */
function describeMismatch(ours: readonly SchemaPart[], theirs: readonly SchemaPart[]): string {
  const client = new Map(ours);
  const server = new Map(theirs);
  const differences = [...new Set([...client.keys(), ...server.keys()])].flatMap((name) => {
    if (!client.has(name)) return `only the server has ${name}`;
    if (!server.has(name)) return `only this client has ${name}`;
    return client.get(name) === server.get(name) ? [] : `${name} differs`;
  });
  const listed =
    differences.length > 8 ? [...differences.slice(0, 8), `and ${differences.length - 8} more`] : differences;
  return `the server has a different schema: ${listed.join(", ")}`;
}
