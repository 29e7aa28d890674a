// The twin of game/rules.go. Where the two differ, the server's word stands and the pawn is seen to slide.

import { type BoltFields, type Input, type PawnFields, type PillarFields, tickRate, type Vec2 } from "../schema.ts";

const HALF_WIDTH = 32;
const HALF_HEIGHT = 20;
const PAWN_RADIUS = 0.8;
const RUN_SPEED = 9;
const BOLT_SPEED = 24;
const RELOAD_TICKS = 8;
const STEPS_PER_UNIT = 100;

export const ORIGIN: Vec2 = { x: 0, y: 0 };

type Writable<T> = { -readonly [Name in keyof T]: T[Name] };

/** Runs one input on a pawn, and returns the bolt that it fires, if any. */
export function act(
  pawn: Writable<PawnFields>,
  input: Input,
  pillars: readonly PillarFields[],
): BoltFields | undefined {
  pawn.position = step(pawn.position, input, pillars);
  pawn.aim = input.aim;
  pawn.reload = Math.max(pawn.reload - 1, 0);
  if (!input.fire || pawn.reload > 0) return undefined;
  pawn.reload = RELOAD_TICKS;
  return { position: pawn.position, velocity: ahead(ORIGIN, input.aim, BOLT_SPEED), input: Number(pawn.last_input) };
}

/** Whether a bolt ends there: off the floor, in a pillar, or in one of some pawns. */
export function stops(at: Vec2, pillars: readonly PillarFields[], pawns: readonly PawnFields[]): boolean {
  if (Math.abs(at.x) > HALF_WIDTH || Math.abs(at.y) > HALF_HEIGHT) return true;
  return (
    pillars.some(({ position, radius }) => distance(at, position) < radius) ||
    pawns.some(({ position }) => distance(at, position) <= PAWN_RADIUS)
  );
}

/** Where one input takes a pawn. */
function step(from: Vec2, { right, up }: Input, pillars: readonly PillarFields[]): Vec2 {
  let at = right || up ? ahead(from, bearing(ORIGIN, { x: right, y: up }), RUN_SPEED / tickRate) : from;
  for (const { position, radius } of pillars) {
    const reach = radius + PAWN_RADIUS;
    if (distance(at, position) < reach) at = ahead(position, bearing(position, at), reach);
  }
  return { x: snap(at.x, HALF_WIDTH - PAWN_RADIUS), y: snap(at.y, HALF_HEIGHT - PAWN_RADIUS) };
}

function snap(x: number, limit: number): number {
  return (Math.sign(x) * Math.round(Math.min(Math.abs(x), limit) * STEPS_PER_UNIT)) / STEPS_PER_UNIT;
}

function distance(a: Vec2, b: Vec2): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** In degrees: 0 along +x, and 90 along +y. */
export function bearing(from: Vec2, to: Vec2): number {
  return (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
}

function ahead(from: Vec2, degrees: number, length: number): Vec2 {
  const radians = (degrees * Math.PI) / 180;
  return { x: from.x + Math.cos(radians) * length, y: from.y + Math.sin(radians) * length };
}
