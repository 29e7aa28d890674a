import { type BitReader, type BitWriter, refuse } from "./bits.ts";
import type { Pace } from "./codec.ts";
import { bitLength, clamp, type Int, sum, unzigzag, wrap64 } from "./integers.ts";

/** How a type's changes are coded. */
export interface Coding {
  /** The default is delta. */
  readonly predict?: "linear" | "none";
  /** An Exp-Golomb order for all lanes, or one for each. The default, and -1, is auto. */
  readonly codes?: readonly number[];
}

export interface LaneShape {
  readonly lo: Int;
  readonly hi: Int;
  readonly kind: "int" | "grid" | "direction" | "angle";
  readonly unranged?: boolean;
}

const AUTO = -1;

/** Makes a type's lanes, and gives each its code. */
export function lanesOf(shapes: readonly LaneShape[], { predict, codes = [] }: Coding): Lane[] {
  return shapes.map((shape, i) => {
    const code = codes.length === 1 ? codes[0] : codes.length === shapes.length ? codes[i] : AUTO;
    return new Lane(shape, predict, code ?? AUTO);
  });
}

/** How far something that moved between the prior and the baseline has moved since. */
export function stepOf(moved: number, { ahead, behind }: Pace): number {
  // Unlike `round`, this is quick, and it is exact for so small a divisor.
  return ahead === behind ? moved : Math.trunc((moved * ahead) / behind + (moved < 0 ? -0.5 : 0.5)) + 0;
}

/** One integer on the wire. */
export class Lane {
  readonly lo: Int;
  readonly hi: Int;
  readonly #width: number;
  readonly #unranged: boolean;
  readonly #turns: boolean;
  /** A lane that wraps has 32 bits at most. */
  readonly #wraps: boolean;
  readonly #linear: boolean;
  readonly #code: number;
  /** Whether every change is the full value. */
  readonly #whole: boolean;

  constructor({ lo, hi, kind, unranged = false }: LaneShape, predict: Coding["predict"], code: number) {
    this.lo = lo;
    this.hi = hi;
    this.#width = unranged ? 64 : bitLength(sum(hi, -lo));
    this.#unranged = unranged;
    this.#turns = kind === "angle" || kind === "direction";
    this.#wraps = kind === "angle";
    this.#linear = predict === "linear";
    this.#code = code;
    this.#whole = predict === "none" || this.#width === 0 || (kind === "int" && code === AUTO && this.#width <= 8);
  }

  write(w: BitWriter, value: Int): void {
    if (this.#unranged) w.int(value);
    else w.bits(sum(value, -this.lo), this.#width);
  }

  read(r: BitReader): Int {
    return this.#checked(this.#unranged ? r.int() : sum(this.lo, r.wide(this.#width)));
  }

  readChange(r: BitReader, base: Int, prior: Int | undefined, pace: Pace): Int {
    if (this.#whole) return this.read(r);
    if (prior === undefined) return this.readError(r, base, undefined);
    const moved = this.#difference(base, prior);
    if (Math.abs(moved) >= 2 ** 31) return this.readError(r, base, undefined);
    const step = stepOf(moved, pace);
    if (!this.#linear) return this.readError(r, base, step);
    const ahead = sum(base, step);
    return this.readError(r, this.#wraps ? this.#wrapped(ahead) : clamp(ahead, this.lo, this.hi), step);
  }

  /** Reads a value as the error of a guess, in the order that the step suggests. */
  readError(r: BitReader, guess: Int, step: number | undefined): Int {
    let k = this.#code;
    if (k === AUTO && step === undefined) {
      k = this.#unranged ? 4 : Math.floor(this.#width / 3);
    } else if (k === AUTO) {
      const b = bitLength(Math.abs(step as number));
      k = !this.#linear ? b : this.#turns ? Math.max(b - 1, 0) : b >> 1;
      if (k + 2 > this.#width) return this.read(r);
    }
    const value = sum(guess, unzigzag(r.golomb(Math.min(k, 32))));
    return this.#wraps ? this.#wrapped(value) : this.#checked(wrap64(value));
  }

  /** Exact whenever it is small enough to give a step. */
  #difference(a: Int, b: Int): number {
    const difference = typeof a === "number" && typeof b === "number" ? a - b : Number(wrap64(sum(a, -b)));
    return this.#wraps ? (difference << (32 - this.#width)) >> (32 - this.#width) : difference;
  }

  #wrapped(n: Int): number {
    const low = typeof n === "number" ? n : Number(BigInt.asUintN(32, n));
    return (low & (this.hi as number)) >>> 0;
  }

  #checked(n: Int): Int {
    return n >= this.lo && n <= this.hi ? n : refuse(`${n} is out of range`);
  }
}
