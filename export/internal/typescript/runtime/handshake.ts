// From the client's offer to the schema that the server's packets are read by.

import type { Disconnect } from "./api.ts";
import { refuse } from "./bits.ts";
import { type ControlPacket, offerPacket } from "./control.ts";
import { readDescription } from "./description.ts";
import { type ClassLayout, layOut } from "./layouts.ts";
import type { OwnSchema, SchemaPart } from "./schema.ts";
import { listOf } from "./types.ts";
import { bytesOf, encodeText, type Octets, octetsOf } from "./utf8.ts";

const PAGE_BYTES = 1024;
const MOST_PAGES = 4096;

/** How to read a server that has accepted the client. */
export interface Agreement {
  readonly version: number;
  readonly tickRate: number;
  readonly layouts: readonly ClassLayout[];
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
  #welcome: { version: number; descriptionBytes: number } | undefined;
  /** Of the server's description. Those that have yet to arrive are empty. */
  #pages: Octets[] = [];

  constructor(schema: OwnSchema, token: Octets) {
    this.#schema = schema;
    this.#token = token;
  }

  /** What to send, again and again, until there is an outcome. */
  offer(): Uint8Array<ArrayBuffer> {
    return offerPacket(this.#schema, Math.max(this.#pages.indexOf(""), 0), this.#token);
  }

  /** Takes a packet of the server's, and returns the outcome if there now is one. It throws on a malformed one. */
  take(control: ControlPacket): Agreement | Disconnect | undefined {
    if (control.kind === "mismatch") {
      if (this.#mismatch.set(control.page, control.parts).size < control.pages) return undefined;
      return { reason: "schema", detail: describeMismatch(this.#schema.parts, [...this.#mismatch.values()].flat()) };
    }
    if (control.kind === "welcome" && !this.#welcome) {
      const pages = control.descriptionBytes / PAGE_BYTES;
      if (pages > MOST_PAGES) return { reason: "schema", detail: "the server's description is over 4 MiB" };
      this.#welcome = control;
      this.#pages = listOf(pages, () => "");
    }
    if (!this.#welcome) return undefined;
    if (control.kind === "page") {
      const length = Math.min(this.#welcome.descriptionBytes - control.page * PAGE_BYTES, PAGE_BYTES);
      if (length <= 0 || control.octets.length !== length) refuse("the description has no such page");
      this.#pages[control.page] = control.octets;
    }
    return this.#pages.includes("") ? undefined : this.#agree(this.#welcome.version);
  }

  #agree(serverVersion: number): Agreement | Disconnect {
    const { info, customs } = this.#schema;
    try {
      const server = this.#pages.length > 0 ? readDescription(bytesOf(this.#pages.join("")), customs?.server) : info;
      if (customs) customs.sized = serverVersion > 0;
      return { version: serverVersion, tickRate: server.tickRate, layouts: layOut(server, info) };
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
