// The runtime's front. An exported file holds the files that this one leads to, and exports the types below.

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
export { dial } from "./socket.ts";
