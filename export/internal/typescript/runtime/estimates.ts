// Fields with `accuracy`, which the client carries on along the line through their last two updates. The server does
// the same sums, so these must keep to docs/accuracy.md, operation for operation.

import { atMost, type BitReader } from "./bits.ts";
import { type SentField, valueIn } from "./cells.ts";
import type { Estimates } from "./entity.ts";
import { clamp } from "./integers.ts";
import { gridValue, type Lane } from "./numbers.ts";
import type { Grain, Snapshot } from "./snapshots.ts";
import { ANGLE, axesOf, NORMAL, type Plain, QUAT, ROTATOR, type TypeInfo, VEC3 } from "./types.ts";
import { facing } from "./quats.ts";
import { magnitude, normalize, type Vector, zip } from "./vectors.ts";

/** How many ticks a correction is spread over, in what is drawn. */
const BLEND_TICKS = 4;
/** The largest correction that is blended, in steps on each axis. More is a real change of course, such as a bounce. */
const BLEND_STEPS = 4;
const MOST_GRID_LEVEL = 24;
const MOST_FLOAT_LEVEL = 63;

/** How a field goes on from its last update. */
interface EstimateLine {
  readonly type: TypeInfo;
  readonly tick: number;
  readonly anchor: Vector;
  /** A tick. These two are undefined where they would be zero. */
  readonly velocity: Vector | undefined;
  /** From the anchor to where the line before this one had got. */
  readonly offset: Vector | undefined;
}

export function readGrain(r: BitReader, { kind, bits, numbers }: TypeInfo): Grain {
  const width = kind > VEC3 ? (numbers.lanes[0] as Lane).width : undefined;
  const most = kind <= VEC3 && bits ? MOST_FLOAT_LEVEL : clamp((width ?? Infinity) - 1, 0, MOST_GRID_LEVEL);
  return { moves: r.bool(), level: atMost(r.golomb(1), most) };
}

/** Gives undefined if no field has `accuracy`. */
export function estimatesOf(fields: readonly SentField[]): Estimates | undefined {
  if (!fields.some(({ estimated }) => estimated)) return undefined;
  /** By the field's place. */
  const lines: (EstimateLine | undefined)[] = [];
  return {
    take({ due, cells, tick }: Snapshot) {
      for (const field of fields) {
        const { type, place } = field;
        const grain = due.grains[place];
        lines[place] = grain && nextLine(type, lines[place], [valueIn(cells, field)].flat(), grain, tick);
      }
    },
    write(values: Plain[], tick: number, drawn: boolean) {
      for (const [i, line] of lines.entries()) {
        if (!line) continue;
        const v = drawn ? drawnAt(line, tick) : estimateAt(line, tick);
        values[i] = axesOf(line.type) > 1 ? v : v[0];
      }
    },
    changeAfter: (tick) => lines.some((line) => line?.velocity || (line?.offset && tick - line.tick < BLEND_TICKS - 1)),
  };
}

function nextLine(
  type: TypeInfo,
  old: EstimateLine | undefined,
  anchor: Vector,
  grain: Grain,
  tick: number,
): EstimateLine {
  const unlessZero = (v: Vector) => (v.some((x) => x !== 0) ? v : undefined);
  let velocity: Vector | undefined;
  let offset: Vector | undefined;
  if (old && grain.moves) {
    // Two huge floats may be infinitely far apart.
    velocity = unlessZero(
      stepBetween(type, old.anchor, anchor).map((x) => (Number.isFinite(x) ? x / (tick - old.tick) : 0)),
    );
  }
  if (old && (old.velocity || grain.moves || grain.level > 0)) {
    const most = BLEND_STEPS * stepOfLevel(type, grain.level);
    offset = unlessZero(stepBetween(type, estimateAt(old, tick), anchor).map((x) => -clamp(x, -most, most)));
  }
  return { type, tick, anchor, velocity, offset };
}

function stepOfLevel({ kind, bits, precision }: TypeInfo, level: number): number {
  if (kind === NORMAL || kind === QUAT) return 2 ** level / (2 ** (bits - 1) - 1);
  if (kind === ANGLE || kind === ROTATOR) return (360 / 2 ** bits) * 2 ** level;
  return bits ? 2 ** (level - 32) : precision * 2 ** level;
}

function stepBetween({ kind }: TypeInfo, from: Vector, to: Vector): Vector {
  const step = zip(to, kind === QUAT ? facing(from, to) : from, (b, a) => b - a);
  return kind === ANGLE || kind === ROTATOR ? step.map((x) => x - 360 * Math.floor(x / 360 + 0.5)) : step;
}

function estimateAt({ type, tick, anchor, velocity }: EstimateLine, now: number): Vector {
  return velocity && now !== tick ? movedLegally(type, anchor, velocity, now - tick) : anchor;
}

function drawnAt(line: EstimateLine, now: number): Vector {
  const estimate = estimateAt(line, now);
  const left = BLEND_TICKS - 1 - (now - line.tick);
  return line.offset && left > 0 ? movedLegally(line.type, estimate, line.offset, left / BLEND_TICKS) : estimate;
}

/** Moves v by some steps, and then onto the circle, to length 1, or into its range. */
function movedLegally(type: TypeInfo, v: Vector, step: Vector, count: number): Vector {
  const { kind, ranges, numbers, precision } = type;
  const moved = zip(v, step, (x, by) => x + by * count);
  if (kind === NORMAL || kind === QUAT) {
    const length = magnitude(moved);
    return length > 0 && length < Infinity ? normalize(moved) : v;
  }
  if (kind === ANGLE || kind === ROTATOR) return moved.map((x) => x - 360 * Math.floor(x / 360));
  return moved.map((x, axis) => {
    const { lo, hi } = numbers.lanes[axis] as Lane;
    if (ranges.length === 0) return clamp(x, -Number.MAX_VALUE, Number.MAX_VALUE);
    return clamp(x, gridValue(lo, precision), gridValue(hi, precision));
  });
}
