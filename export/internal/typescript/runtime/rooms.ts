// Joining a room, and resuming in it, below the engine. docs/wire-rooms.md specifies it. Times are in milliseconds.

import type { Disconnect, PacketLink, RoomSeat } from "./api.ts";
import { BitReader } from "./bits.ts";
import { GOODBYE, readGoodbye } from "./control.ts";
import { tokenOctets } from "./handshake.ts";
import { overWebSocket } from "./socket.ts";
import { bytesOf, decodeText, encodeText, type Octets, octetsOf } from "./utf8.ts";

/** No packet of the engine begins with this. */
const ROOMS_MARKER = 255;
const JOIN = 1;
const RESUME = 2;
const ADMIT = 3;
const RESUMED = 4;
const REDIRECT = 5;

// An admit's body is the grace, the session's id, its key, and an address. These are where each ends, in bytes.
const GRACE_END = 4;
const ID_END = 20;
const KEY_END = 52;

const ASK_EVERY = 100;
const JOIN_TIMEOUT = 30000;
const MOST_REDIRECTS = 4;
/** The silence after which a link is taken to be broken. */
const QUIET_AFTER = 1500;
const ATTEMPT_TIMEOUT = 3000;
/** The least time from the start of one attempt to the next. */
const ATTEMPT_PAUSE = 500;

interface RoomSettings {
  /** The room to ask for. Leave it out if the server's login chooses. */
  readonly room?: string;
  /** Goes to the server's login: 1,024 bytes at most. After a redirect, the next server sees it too. */
  readonly token?: string | Uint8Array;
  /**
   * Opens a link to an address: the first one, and those that servers name. The default opens a WebSocket, and takes an
   * address that is no URL as another host for the first.
   */
  open?(address: string): PacketLink;
}

/** A link that has yet to be accepted. */
interface Attempt {
  readonly link: PacketLink;
  /** A join or a resume. The second is signed in the background. */
  question?: Uint8Array<ArrayBuffer>;
  askedAt: number;
  startedAt?: number;
}

/** Returns a link that joins a room, follows redirects, and resumes by itself when it breaks. */
export function joinRoom(address: string | URL, settings: RoomSettings = {}): PacketLink {
  return new RoomLink(String(address), settings);
}

function roomsPacket(kind: number, room: Octets, body: Octets): Uint8Array<ArrayBuffer> {
  return bytesOf(String.fromCharCode(ROOMS_MARKER, kind, room.length) + room + body);
}

function goodbyeIn(packet: Uint8Array): Disconnect | undefined {
  try {
    return packet[0] === GOODBYE ? readGoodbye(new BitReader(packet.subarray(1))) : undefined;
  } catch {
    return undefined; // a malformed one is ignored, like any other packet before the answer
  }
}

class RoomLink implements PacketLink, RoomSeat {
  readonly seat = this;
  room: string | undefined;
  grace = 0;
  reconnecting = false;
  ended: Disconnect | undefined;
  wake: PacketLink["wake"];

  readonly #open: (address: string) => PacketLink;
  readonly #token: Octets;
  /** Of the server that was last asked. */
  #address: string;
  #redirects = 0;
  /** An admit's body. */
  #ticket: Octets = "";
  #proofs = 0;

  /** Undefined while it is broken. */
  #current: PacketLink | undefined;
  #attempt: Attempt | undefined;
  /** Why the last link or attempt failed. */
  #failure = "";
  #heardAt: number | undefined;
  #nextAttemptAt = 0;

  constructor(address: string, { room = "", token, open }: RoomSettings) {
    const name = encodeText(room);
    if (name.length > 64) throw new RangeError("the room's name is over 64 bytes");
    const asURL = (other: string) =>
      other.includes("://") ? other : address.replace(/\/\/[^/?]*/, () => `//${other}`);
    this.#open = open ?? ((other) => overWebSocket(asURL(other)));
    this.#token = tokenOctets(token);
    this.#address = address;
    this.#begin().question = roomsPacket(JOIN, name, this.#token);
  }

  send(packet: Uint8Array<ArrayBuffer>): void {
    this.#current?.send(packet);
  }

  receive(now = performance.now()): Uint8Array[] {
    this.#heardAt ??= now;
    const current = this.#current;
    const arrived = current?.receive(now) ?? [];
    if (current?.ended) {
      this.#failure = current.ended.detail;
      this.#replace(undefined);
      if (this.grace === 0) this.ended ??= current.ended;
    }
    try {
      if (this.#attempt) arrived.push(...this.#pursue(this.#attempt, now));
      // The others repeat an answer.
      const packets = arrived.filter((packet) => packet[0] !== ROOMS_MARKER);
      if (packets.length > 0) this.#heardAt = now;
      // After a goodbye the engine ends, so there is nothing to resume.
      if (!this.ended && !packets.some(goodbyeIn)) this.#mend(now, now - this.#heardAt);
      return packets;
    } catch (cause) {
      this.ended = { reason: "link", detail: `no link can be opened to ${this.#address}: ${cause}` };
      return [];
    }
  }

  close(): void {
    this.#replace(undefined);
    this.#abandon();
  }

  #begin(): Attempt {
    const link = this.#open(this.#address);
    link.wake = () => this.wake?.();
    this.#attempt = { link, askedAt: -Infinity };
    return this.#attempt;
  }

  #abandon(): void {
    this.#attempt?.link.close();
    this.#attempt = undefined;
  }

  #replace(next: PacketLink | undefined): void {
    this.#current?.close();
    this.#current = next;
  }

  /** Looks for an attempt's answer, or asks again. Once it is accepted, returns what has arrived on its link. */
  #pursue(attempt: Attempt, now: number): Uint8Array[] {
    const { link, question } = attempt;
    const joining = this.room === undefined;
    const arrived = link.receive(now);
    for (const packet of arrived) {
      const refusal = goodbyeIn(packet);
      if (refusal) return this.#fail(refusal, refusal.reason !== "full");
      const [marker, kind, length = 0] = packet;
      if (marker !== ROOMS_MARKER || packet.length < 3 + length) continue;
      const name = octetsOf(packet.subarray(3, 3 + length));
      const body = octetsOf(packet.subarray(3 + length));
      if (joining && kind === REDIRECT && body) return this.#redirect(name, decodeText(body));
      if (joining ? kind !== ADMIT || body.length < KEY_END : kind !== RESUMED) continue;
      if (joining) this.#admit(name, body);
      this.#attempt = undefined;
      this.#heardAt = now;
      this.#replace(link);
      return arrived;
    }
    attempt.startedAt ??= now;
    if (link.ended) return this.#fail(link.ended, false);
    const overdue = joining
      ? now - (this.#heardAt as number) > JOIN_TIMEOUT
      : now - attempt.startedAt > ATTEMPT_TIMEOUT;
    if (overdue) return this.#fail({ reason: "timeout", detail: "the server did not answer" }, false);
    if (question && now - attempt.askedAt >= ASK_EVERY) {
      attempt.askedAt = now;
      link.send(question);
    }
    return [];
  }

  #fail(why: Disconnect, final: boolean): [] {
    this.#abandon();
    this.#failure = why.detail;
    if (this.room === undefined) {
      // A server with no rooms takes a join for a malformed packet.
      this.ended = why.reason === "protocol" ? { reason: "refused", detail: "this server has no rooms" } : why;
    } else if (final) {
      this.ended = { reason: "link", detail: `could not resume: ${why.detail}` };
    }
    return [];
  }

  #redirect(room: Octets, address: string): [] {
    if (++this.#redirects > MOST_REDIRECTS) {
      return this.#fail({ reason: "link", detail: "the servers do not agree on which has the room" }, true);
    }
    this.#abandon();
    this.#address = address;
    this.#begin().question = roomsPacket(JOIN, room, this.#token);
    return [];
  }

  #admit(room: Octets, ticket: Octets): void {
    this.room = decodeText(room);
    this.#ticket = ticket;
    this.#address = decodeText(ticket.slice(KEY_END)) || this.#address;
    // A page that is not from https or from localhost has no means to sign a resume.
    if (globalThis.crypto?.subtle) this.grace = new DataView(bytesOf(ticket).buffer).getUint32(0, true);
  }

  /** Starts the next attempt to resume, or gives up. */
  #mend(now: number, silence: number): void {
    this.reconnecting = this.grace > 0 && (!this.#current || silence > QUIET_AFTER);
    if (!this.reconnecting || this.#attempt) return;
    if (!this.#current && silence > this.grace) {
      this.ended = { reason: "timeout", detail: `could not resume within ${this.grace / 1000} s: ${this.#failure}` };
    } else if (now >= this.#nextAttemptAt) {
      this.#nextAttemptAt = now + ATTEMPT_PAUSE;
      void this.#sign(this.#begin());
    }
  }

  async #sign(attempt: Attempt): Promise<void> {
    const count = new DataView(new ArrayBuffer(8));
    count.setUint32(0, ++this.#proofs, true);
    const signed = this.#ticket.slice(GRACE_END, ID_END) + octetsOf(new Uint8Array(count.buffer));
    const keyBytes = bytesOf(this.#ticket.slice(ID_END, KEY_END));
    const key = await crypto.subtle.importKey("raw", keyBytes, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    const signature = await crypto.subtle.sign("HMAC", key, bytesOf(signed));
    attempt.question = roomsPacket(RESUME, "", signed + octetsOf(new Uint8Array(signature)));
  }
}
