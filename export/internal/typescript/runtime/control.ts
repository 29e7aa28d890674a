// The packets that begin and end a connection.

import type { Disconnect } from "./api.ts";
import { type BitReader, BitWriter, entire, refuse } from "./bits.ts";
import type { OwnSchema, SchemaPart } from "./schema.ts";
import { cutText, decodeText, encodeText, type Octets } from "./utf8.ts";

const WIRE = 2;
export const GOODBYE = 5;
const MISMATCH = 7;
const OFFER = 9;
export const ACCEPTED = 11;
const PAGE = 13;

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
  "outdated",
];

/** `page` is the first page of the server's description that the client lacks. */
export function offerPacket({ fingerprint, info }: OwnSchema, page: number, token: Octets): Uint8Array<ArrayBuffer> {
  const w = new BitWriter();
  w.bits(OFFER, 8);
  w.bits(WIRE, 16);
  for (const pair of fingerprint.match(/../g) ?? []) w.bits(Number.parseInt(pair, 16), 8);
  w.bits(info.version, 32);
  w.bits(page, 16);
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

export type ControlPacket =
  | { readonly kind: "welcome"; readonly version: number; readonly descriptionBytes: number }
  | { readonly kind: "page"; readonly page: number; readonly octets: Octets }
  | { readonly kind: "goodbye"; readonly why: Disconnect }
  | { readonly kind: "mismatch"; readonly page: number; readonly pages: number; readonly parts: SchemaPart[] };

export function readControl(r: BitReader): ControlPacket {
  return entire(r, readControlBody(r, r.bits(8)));
}

function readControlBody(r: BitReader, kind: number): ControlPacket {
  if (kind === ACCEPTED && r.bits(16) === WIRE) {
    const welcome = { kind: "welcome", version: r.bits(32), descriptionBytes: r.bits(32) } as const;
    r.octets(r.left / 8); // what later servers add
    return welcome;
  }
  if (kind === PAGE) return { kind: "page", page: r.bits(16), octets: r.octets(r.left / 8) };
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
