import type { BitReader, BitWriter } from "./bits.ts";
import type { timeline } from "./timeline.ts";

export interface Vec2 {
  readonly x: number;
  readonly y: number;
}

export interface Vec3 extends Vec2 {
  readonly z: number;
}

export interface Quat extends Vec3 {
  readonly w: number;
}

/** Three angles, in degrees. */
export interface Rotator {
  readonly pitch: number;
  readonly yaw: number;
  readonly roll: number;
}

/** A client is the authority only over its copy of a torn-off object. */
export type ReplicaRole = "simulated" | "autonomous" | "authority";

export type RemoveReason = "destroyed" | "irrelevant" | "torn_off";

/** The client's copy of an object. */
export interface Replica {
  /** The same on the server and on every client, and never used for another object. */
  readonly id: number;
  readonly className: string;
  readonly role: ReplicaRole;
  /** Whether this client owns it, and so may make its calls. */
  readonly owned: boolean;
  /** Whether it has been neither removed nor torn off, and the connection has not ended. */
  readonly replicated: boolean;
  /** The server tick that `fields` are from. */
  readonly stateTick: number;
  /** The received values. An update replaces a field's value, and never alters the old one. */
  readonly fields: object;
  /** The same, with `smooth` fields interpolated and `simulate` fields run forward. See also `timeline`. */
  readonly shown: object;
  /** The same as `fields`, with what the inputs that the server has yet to confirm are predicted to do. */
  readonly predicted: object;
  /** Its calls to the server. They leave with the next `send` or `update`. */
  readonly call: object;
}

/** What runs for the objects of a class and of its subclasses. */
export interface ReplicaHooks<T extends Replica> {
  spawn?(object: T): void;
  /** `changed` names the fields that changed, became due, or hold a reference that resolved. */
  update?(object: T, changed: readonly string[]): void;
  /** Its `role` has changed. */
  role?(object: T): void;
  remove?(object: T, reason: RemoveReason): void;
  /** It has entered what is drawn: on a `timeline` when the shown time reaches it, and otherwise after `spawn`. */
  shownSpawn?(object: T): void;
  /** The same for `remove`. It is "withdrawn" if it was a predicted spawn that the server did not make. */
  shownRemove?(object: T, reason: RemoveReason | "withdrawn"): void;
  /** Whether an object that has arrived, and that this client owns, is the one that a predicted spawn stands for. */
  matchSpawn?(guess: T["fields"], real: T["fields"]): boolean;
  /** Also runs every `notify` straight after `spawn`. The old value is then the default, or empty for a list. */
  readonly notifyOnSpawn?: boolean;
}

/** For each class's name, the type of its objects and of its hooks. */
export type ClassTypes<Classes> = { [Name in keyof Classes]: { object: Replica; hooks: object } };

/** Why a connection ended. */
export interface Disconnect {
  readonly reason:
    | "closed"
    | "timeout"
    | "refused"
    | "schema"
    | "version"
    | "full"
    | "overflow"
    | "protocol"
    | "flood"
    | "link"
    | "outdated"
    | "unknown";
  /** The cause, for people. It may be the server's words, so show it as text. */
  readonly detail: string;
}

/** What a client tells its listeners. */
export interface ClientEvents {
  /** The server has accepted the client. */
  connect(): void;
  /** Every object that was relevant on the first tick has arrived. */
  synced(): void;
  /** The link to a room is down. The client keeps its objects, its reliable calls wait, and it tries to resume. */
  reconnecting(): void;
  /** It has resumed. */
  reconnected(): void;
  /** A packet was malformed. It changed nothing, and counts as lost. */
  error(error: Error): void;
  /** The connection has ended, or could not be made. This is the last event. */
  disconnect(why: Disconnect): void;
}

export interface ClientSettings {
  /** Goes to the server's accept function: 1,024 bytes at most. */
  readonly token?: string | Uint8Array;
  /** How long the server may be silent, in milliseconds. The default is 10,000. */
  readonly timeout?: number;
  /** How far behind the newest state `smooth` fields are shown, in milliseconds. The default is three ticks. */
  readonly delay?: number;
  /**
   * Shows everything from one moment: every field of `shown`, the objects of `allShown`, and the hooks that start with
   * `shown`. The delay then follows the link's jitter and the rate of `smooth` objects, from `delay` up to `maxDelay`.
   * To turn it on, import `timeline` and give that.
   */
  readonly timeline?: typeof timeline | undefined;
  /** In milliseconds. The default is 500, or `delay` if that is more. */
  readonly maxDelay?: number;
  /** In this many milliseconds, about two thirds of a correction is blended away. The default is 100. */
  readonly blend?: number;
}

export interface LinkStats {
  packetsSent: number;
  bytesSent: number;
  packetsReceived: number;
  bytesReceived: number;
  packetsMalformed: number;
  /** Those that found no room in time or no object, and those that had not left when the connection ended. */
  callsDropped: number;
  /** Smoothed, in milliseconds. */
  roundTrip: number;
}

/** A client's place in a room. */
export interface RoomSeat {
  /** Undefined until the server has admitted the client. */
  readonly room: string | undefined;
  /** How long the server keeps the place of a client whose link is down, in milliseconds. */
  readonly grace: number;
  readonly reconnecting: boolean;
}

/** Carries one connection's packets. It may lose, delay, duplicate and reorder them. */
export interface PacketLink {
  send(packet: Uint8Array<ArrayBuffer>): void;
  /** Hands over the packets that have arrived since the last call. `now` is the client's time, in milliseconds. */
  receive(now?: number): Uint8Array[];
  /** `connect` sets this. A link calls it when something has happened, so that a hidden tab keeps up. */
  wake?: (() => void) | undefined;
  /** Set on a link that `joinRoom` made. */
  readonly seat?: RoomSeat;
  /** Set once nothing more will arrive. */
  readonly ended?: Disconnect | undefined;
  /** Set if the packets were another client's, so that what they acknowledge was never sent from here. */
  readonly recorded?: boolean;
  close(): void;
}

/** The twin of a Go serializer's steps. T is the game's value, and S the state that goes on the wire. */
export interface CustomSteps<T, S = T> {
  /** The value whose state the server takes as the default. Needed only where the type has no `like`. */
  readonly initial?: T;
  write(w: BitWriter, state: S): void;
  /** Throw on any bits that `write` could not have written. */
  read(r: BitReader): S;
  /** Needed if the Go serializer has `WriteChange`. It must not alter `base`. */
  readChange?(r: BitReader, base: S): S;
  quantize?(value: T): S;
  dequantize?(state: S): T;
}

/** Runs once for each custom type that names it, with that type's `config` and `version`. */
export type CustomSerializer<T> = (config: unknown, version: number) => CustomSteps<T, unknown>;
