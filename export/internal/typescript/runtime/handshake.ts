// From the client's offer to the schema that the server's packets are read by.

import type { Disconnect } from "./api.ts";
import { type BitReader, entire, refuse } from "./bits.ts";
import { ACCEPTED, MISMATCH, offerPacket, PAGE, WIRE } from "./control.ts";
import { readDescription } from "./description.ts";
import { type ClassLayout, layOut } from "./layouts.ts";
import type { OwnSchema, SchemaPart } from "./schema.ts";
import { skipCustom } from "./skipped.ts";
import { type CustomMaker, listOf } from "./types.ts";
import { READS_DESCRIPTIONS, USES_CUSTOM_TYPES } from "./uses.ts";
import { bytesOf, decodeText, encodeText, type Octets, octetsOf } from "./utf8.ts";

const PAGE_BYTES = 1024;
const MOST_PAGES = 4096;

/** How to read a server that has accepted the client. */
export interface Agreement {
  readonly tickRate: number;
  readonly layouts: readonly ClassLayout[];
}

export function tokenOctets(token: string | Uint8Array = ""): Octets {
  const octets = typeof token === "string" ? encodeText(token) : octetsOf(token);
  if (octets.length > 1024) throw new RangeError("the token is over 1,024 bytes");
  return octets;
}

export class Handshake {
  /** Whether the server has accepted the client, and its schema is known. */
  agreed = false;
  /** It is 0 until then. */
  serverVersion = 0;

  readonly #schema: OwnSchema;
  readonly #token: Octets;
  readonly #mismatch = new Map<number, readonly SchemaPart[]>();
  /** The server's version, and the bytes of its description: 0 if the schemas are the same. */
  #welcome: readonly [version: number, bytes: number] | undefined;
  /** They may come in any order. One that has yet to is empty. */
  readonly #pages: Octets[] = [];

  constructor(schema: OwnSchema, token: Octets) {
    this.#schema = schema;
    this.#token = token;
  }

  /** What to send, again and again, until there is an outcome. */
  offer(): Uint8Array<ArrayBuffer> {
    return offerPacket(this.#schema, Math.max(this.#pages.indexOf(""), 0), this.#token);
  }

  /** Takes a packet of the server's, and returns the outcome if there now is one. It throws on a malformed one. */
  take(kind: number, r: BitReader): Agreement | Disconnect | undefined {
    if (kind === MISMATCH) return this.#takeMismatch(r);
    if (kind === PAGE) {
      const page = r.bits(16);
      if (READS_DESCRIPTIONS && this.#welcome?.[1] && !this.agreed) {
        const length = Math.min(this.#welcome[1] - page * PAGE_BYTES, PAGE_BYTES);
        if (length <= 0 || r.left !== 8 * length) refuse("the description has no such page");
        this.#pages[page] = r.octets(length);
      }
    } else if (kind === ACCEPTED && r.bits(16) === WIRE) {
      const welcome = [r.bits(32), r.bits(32)] as const; // later servers may add more
      this.#welcome ??= welcome;
    } else {
      refuse(`no packet is of kind ${kind}`);
    }
    try {
      return this.#welcome && !this.agreed ? this.#agree(...this.#welcome) : undefined;
    } catch (cause) {
      return { reason: "schema", detail: `the server's description cannot be used: ${(cause as Error).message}` };
    }
  }

  /** Gives undefined while a page is lacking. */
  #agree(version: number, bytes: number): Agreement | undefined {
    const { info, customs } = this.#schema;
    let server = info;
    if (READS_DESCRIPTIONS && bytes > 0) {
      if (bytes > MOST_PAGES * PAGE_BYTES) refuse("it is over 4 MiB");
      while (this.#pages.length < bytes / PAGE_BYTES) this.#pages.push("");
      if (this.#pages.includes("")) return undefined;
      const makeCustom: CustomMaker = (type) => (USES_CUSTOM_TYPES && customs?.server(type)) || skipCustom(type);
      server = readDescription(bytesOf(this.#pages.splice(0).join("")), makeCustom);
    }
    if (!READS_DESCRIPTIONS && bytes > 0) refuse("this client has no version");
    if (USES_CUSTOM_TYPES && customs) customs.sized = version > 0;
    const layouts = layOut(server, info);
    this.agreed = true;
    this.serverVersion = version;
    return { tickRate: server.tickRate, layouts };
  }

  #takeMismatch(r: BitReader): Disconnect | undefined {
    const page = r.bits(8);
    const pages = r.bits(8);
    const parts = listOf(r.bits(8), (): SchemaPart => {
      const digest = r.bits(32);
      return [decodeText(r.octets(r.bits(8))), digest];
    });
    if (page >= pages || pages > 64 || parts.length === 0) refuse("a mismatch has no such page");
    if (this.agreed) refuse("a mismatch follows a welcome");
    if (this.#mismatch.set(page, entire(r, parts)).size < pages) return undefined;
    return { reason: "schema", detail: describeMismatch(this.#schema.parts, [...this.#mismatch.values()].flat()) };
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
