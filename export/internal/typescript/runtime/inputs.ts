// Inputs: calls that are numbered, repeated against loss, and kept until the server has confirmed them.

import { BitWriter, refuse } from "./bits.ts";
import { STEPS_A_TICK, wholeTick } from "./clock.ts";
import { writeState } from "./coder.ts";
import type { Entity } from "./entity.ts";
import { clamp, zigzag } from "./integers.ts";
import type { CallMapping } from "./layouts.ts";
import { callHead, MOST_UNRELIABLE_BITS, type Outbox } from "./outbox.ts";
import { Predictor } from "./predictor.ts";
import { dequantize, quantize } from "./states.ts";
import { type CallInfo, type Plain, type SchemaInfo, same } from "./types.ts";
import type { World } from "./world.ts";

/** How many of the newest inputs each record holds. An input is lost only if that many packets in a row are. */
const INPUT_REPEATS = 8;
const MOST_IN_A_RECORD = 32;
/** For one object. */
const MOST_UNCONFIRMED = 256;
/** How many ticks a game makes up for after a long frame. */
const MOST_DUE = 8;
/** The Golomb order of how far two inputs are from being a tick apart. */
const STAMP_ORDER = 3;

/** An input that the client has made. */
export interface MadeInput {
  readonly entity: Entity;
  readonly number: number;
  /** These two are in the client's schema. */
  readonly call: CallInfo;
  readonly args: Plain;
  /** Its arguments, as the server reads them. */
  readonly bits: BitWriter;
  readonly stamp: number;
  /** The server's time when it was due, in ticks. */
  readonly at: number;
  /** Whether the server has run it, or never will. */
  done: boolean;
}

/** One object's inputs that the server has not confirmed. */
interface InputLog {
  /** The server's. */
  readonly call: CallInfo;
  /** Oldest first, with consecutive numbers. */
  kept: MadeInput[];
  latest: number;
  unsent: number;
}

/** The number of the last input that the server is known to have run on an object that takes inputs. */
export function confirmedOn({ layout, newest }: Entity): number {
  const place = layout.server.calls.find(({ input }) => input !== undefined)?.input;
  const field = layout.sent.find((sent) => sent.place === place);
  return clamp(Number((field && newest.cells[field.at]) ?? 0), 0, 2 ** 52);
}

export function isDriven({ owned, attached }: Entity): boolean {
  return owned && attached;
}

export class Inputs {
  readonly #world: World;
  readonly #outbox: Outbox;
  readonly #predictor: Predictor;
  readonly #logs = new Map<Entity, InputLog>();
  /** Every object's, in the order that they were made. */
  #unconfirmed: MadeInput[] = [];
  #nextDue: number | undefined;
  /** The tick that `due` has just yielded. */
  #pacing: number | undefined;

  constructor(world: World, outbox: Outbox, schema: SchemaInfo) {
    this.#world = world;
    this.#outbox = outbox;
    this.#predictor = new Predictor(world, outbox, schema);
  }

  /** Whether some have yet to be flushed. */
  get waiting(): boolean {
    return [...this.#logs.values()].some(({ unsent }) => unsent > 0);
  }

  *due(): Iterable<number> {
    const now = wholeTick(this.#world.clock.now.server);
    this.#nextDue = Math.max(this.#nextDue ?? now, now + 1 - MOST_DUE);
    try {
      while (this.#nextDue <= now) {
        this.#pacing = this.#nextDue++;
        yield this.#pacing;
      }
    } finally {
      this.#pacing = undefined;
    }
  }

  /** Numbers an input, keeps it, and predicts it. The call and its arguments are the client's own. */
  add(entity: Entity, call: CallInfo, given: Plain, mapped: CallMapping): void {
    if (this.#predictor.running) refuse("an input cannot be made while another is being predicted");
    const { stamp, now } = this.#world.clock;
    const state = quantize(mapped.call.args, mapped.convert(given));
    const bits = new BitWriter();
    writeState(bits, mapped.call.args, state);
    const log = this.#logs.get(entity) ?? { call: mapped.call, kept: [], latest: 0, unsent: 0 };
    const number = Math.max(log.latest, confirmedOn(entity)) + 1;
    const args = call === mapped.call ? dequantize(call.args, state) : given;
    const input = { entity, number, call, args, bits, stamp, at: this.#pacing ?? now.server, done: false };
    this.#outbox.checkRoom(mapped.call, this.#record(mapped.call, [input]).length);

    this.#logs.set(entity, log);
    log.latest = number;
    log.unsent++;
    log.kept.push(input);
    this.#unconfirmed.push(input);
    this.#dropConfirmed();
    this.#predictor.predict(input);
  }

  /** Starts the prediction again from what has arrived. The round trip is in milliseconds. */
  replay(roundTrip: number): void {
    this.#dropConfirmed();
    this.#predictor.replay(this.#unconfirmed, roundTrip);
  }

  /** Gives the outbox a record for each object that has new inputs. */
  flush(): void {
    for (const log of this.#logs.values()) {
      const inputs = log.kept.slice(-clamp(log.unsent, INPUT_REPEATS, MOST_IN_A_RECORD));
      const newest = inputs.at(-1);
      if (newest && log.unsent > 0) this.#outbox.add(log.call, this.#record(log.call, inputs), newest.stamp);
      log.unsent = 0;
    }
  }

  /** Forgets the inputs that the server has run, or will not run. */
  #dropConfirmed(): void {
    for (const [entity, log] of this.#logs) {
      const through = isDriven(entity) ? Math.max(confirmedOn(entity), log.latest - MOST_UNCONFIRMED) : Infinity;
      for (const input of log.kept) input.done = input.number <= through;
      log.kept = log.kept.filter(({ done }) => !done);
      if (!isDriven(entity)) this.#logs.delete(entity);
    }
    this.#unconfirmed = this.#unconfirmed.filter(({ done }) => !done);
  }

  /** Writes the last of some inputs, and then as many of those before it as fit. */
  #record(call: CallInfo, inputs: readonly MadeInput[]): BitWriter {
    let later = inputs.at(-1) as MadeInput;
    const w = callHead(later.entity, this.#world.layouts.length, call, later.stamp);
    w.uint(later.number);
    w.append(later.bits);
    for (const input of inputs.slice(0, -1).reverse()) {
      const repeats = input.bits.length === later.bits.length && same([...input.bits.bytes()], [...later.bits.bytes()]);
      const entry = new BitWriter();
      entry.bool(true);
      entry.golomb(zigzag(later.stamp - input.stamp - STEPS_A_TICK), STAMP_ORDER);
      entry.bool(repeats);
      if (!repeats) entry.append(input.bits);
      if (w.length + entry.length >= MOST_UNRELIABLE_BITS) break;
      w.append(entry);
      later = input;
    }
    w.bool(false);
    return w;
  }
}
