// The twin of game/rules.go. Where the two differ, the server's word stands and the pawn is seen to jump.

import { type Input, type PillarFields, tickRate, type Vec2 } from "../schema.ts";

const HALF_WIDTH = 32;
const HALF_HEIGHT = 20;
const PAWN_RADIUS = 0.8;
const RUN_SPEED = 9;
const STEPS_PER_UNIT = 100;

export const ORIGIN: Vec2 = { x: 0, y: 0 };

/** Where one input takes a pawn. */
export function step(from: Vec2, { right, up }: Input, pillars: readonly PillarFields[]): Vec2 {
  let at = right || up ? ahead(from, bearing(ORIGIN, { x: right, y: up }), RUN_SPEED / tickRate) : from;
  for (const { position, radius } of pillars) {
    const reach = radius + PAWN_RADIUS;
    if (Math.hypot(at.x - position.x, at.y - position.y) < reach) at = ahead(position, bearing(position, at), reach);
  }
  return { x: snap(at.x, HALF_WIDTH - PAWN_RADIUS), y: snap(at.y, HALF_HEIGHT - PAWN_RADIUS) };
}

function snap(x: number, limit: number): number {
  return (Math.sign(x) * Math.round(Math.min(Math.abs(x), limit) * STEPS_PER_UNIT)) / STEPS_PER_UNIT;
}

/** In degrees: 0 along +x, and 90 along +y. */
export function bearing(from: Vec2, to: Vec2): number {
  return (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
}

function ahead(from: Vec2, degrees: number, distance: number): Vec2 {
  const radians = (degrees * Math.PI) / 180;
  return { x: from.x + Math.cos(radians) * distance, y: from.y + Math.sin(radians) * distance };
}
