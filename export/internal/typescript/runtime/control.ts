// The packets that begin and end a connection.

import type { Disconnect } from "./api.ts";
import { type BitReader, BitWriter, entire } from "./bits.ts";
import type { OwnSchema } from "./schema.ts";
import { cutText, decodeText, encodeText, type Octets } from "./utf8.ts";

export const WIRE = 2;
export const GOODBYE = 5;
export const MISMATCH = 7;
const OFFER = 9;
export const ACCEPTED = 11;
export const PAGE = 13;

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

/** Reads what follows a goodbye's first byte. */
export function readGoodbye(r: BitReader): Disconnect {
  const reason = REASONS[r.bits(8)] ?? "unknown";
  const detail = decodeText(r.octets(r.bits(16))) || `the server closed the connection (${reason})`;
  return entire(r, { reason, detail });
}
