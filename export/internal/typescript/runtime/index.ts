// The runtime's front. An exported file holds all of the runtime, and exports the types below.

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

// What the generated part may use, and does not export.
export { ReplicationClient } from "./client.ts";
export { customCodec, standsIn } from "./custom.ts";
export { normalCodec, quatCodec } from "./directions.ts";
export { boolCodec, classCodec, enumCodec, flagsCodec, idCodec, intCodec, refCodec } from "./discrete.ts";
export { angleCodec, gridCodec, ieeeCodec } from "./floats.ts";
export { round, truncate } from "./integers.ts";
export { arrayCodec, mapCodec } from "./lists.ts";
export {
  characters,
  concat,
  cross,
  equal,
  flagSet,
  hasItem,
  hasKey,
  intAbs,
  intAdd,
  intMax,
  intMin,
  intMultiply,
  intNegate,
  intRemainder,
  intSubtract,
  itemAt,
  lookUp,
  optionOf,
  power,
  vectorAdd,
  vectorDivide,
  vectorMultiply,
  vectorSubtract,
} from "./operations.ts";
export { dial } from "./socket.ts";
export { oneofCodec, structCodec } from "./structs.ts";
export { bytesCodec, stringCodec } from "./text.ts";
export { dot, magnitude, normalize } from "./vectors.ts";
