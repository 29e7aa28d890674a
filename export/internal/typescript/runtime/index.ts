// The runtime's front. An exported file holds all the other files, and exports the types below.

export type {
  ClientEvents,
  ClientSettings,
  CustomSerializer,
  CustomSteps,
  Disconnect,
  LinkStats,
  PacketLink,
  Quat,
  RemoveReason,
  Replica,
  ReplicaHooks,
  ReplicaRole,
  Rotator,
  Vec2,
  Vec3,
} from "./api.ts";
export type { BitReader, BitWriter } from "./bits.ts";

// What the generated part uses, and does not export.
export { loadSchema } from "./schema.ts";
export { dial } from "./dial.ts";

// What it exports as it is.
export { itemChanges } from "./items.ts";
export { joinRoom } from "./rooms.ts";
export { overWebSocket } from "./socket.ts";
export { timeline } from "./timeline.ts";
export { overWebTransport } from "./webtransport.ts";
