// The packets that begin and end a connection.

import type { Disconnect } from "./api.ts";
import { type BitReader, BitWriter, entire, refuse } from "./bits.ts";
import type { SchemaInfo } from "./schema.ts";
import { cutText, decodeText, encodeText, type Octets } from "./utf8.ts";

const PROTOCOL_VERSION = 1;
const HELLO = 1;
const WELCOME = 3;
const GOODBYE = 5;
const MISMATCH = 7;

/** In the order of their codes. */
const REASONS: readonly Disconnect["reason"][] = [
  "closed",
  "timeout",
  "refused",
  "schema",
  "version",
  "full",
  "overflow",
  "protocol",
  "flood",
  "link",
];

export function helloPacket(fingerprint: string, token: Octets): Uint8Array<ArrayBuffer> {
  if (token.length > 1024) throw new RangeError("the token is over 1,024 bytes");
  const w = new BitWriter();
  w.bits(HELLO, 8);
  w.bits(PROTOCOL_VERSION, 16);
  for (const pair of fingerprint.match(/../g) ?? []) w.bits(Number.parseInt(pair, 16), 8);
  w.bits(token.length, 16);
  w.octets(token);
  return w.bytes();
}

export function goodbyePacket({ reason, detail }: Disconnect): Uint8Array<ArrayBuffer> {
  const text = cutText(encodeText(detail), 256);
  const w = new BitWriter();
  w.bits(GOODBYE, 8);
  w.bits(REASONS.indexOf(reason), 8);
  w.bits(text.length, 16);
  w.octets(text);
  return w.bytes();
}

type SchemaPart = SchemaInfo["parts"][number];

export type ControlPacket =
  | { readonly kind: "welcome" }
  | { readonly kind: "goodbye"; readonly why: Disconnect }
  | { readonly kind: "mismatch"; readonly page: number; readonly pages: number; readonly parts: SchemaPart[] };

export function readControl(r: BitReader): ControlPacket {
  return entire(r, readControlBody(r, r.bits(8)));
}

function readControlBody(r: BitReader, kind: number): ControlPacket {
  if (kind === WELCOME) return { kind: "welcome" };
  if (kind === GOODBYE) {
    const reason = REASONS[r.bits(8)] ?? "unknown";
    const detail = decodeText(r.octets(r.bits(16))) || `the server closed the connection (${reason})`;
    return { kind: "goodbye", why: { reason, detail } };
  }
  if (kind !== MISMATCH) refuse(`no packet is of kind ${kind}`);
  const page = r.bits(8);
  const pages = r.bits(8);
  const parts = Array.from({ length: r.bits(8) }, (): SchemaPart => {
    const digest = r.bits(32);
    return [decodeText(r.octets(r.bits(8))), digest];
  });
  if (page >= pages || pages > 64 || parts.length === 0) refuse("a mismatch has no such page");
  return { kind: "mismatch", page, pages, parts };
}

/** Says where the server's schema differs from the client's. */
export function describeMismatch(ours: readonly SchemaPart[], theirs: readonly SchemaPart[]): string {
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
