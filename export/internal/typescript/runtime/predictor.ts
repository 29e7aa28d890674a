// A client predicts by running the game's hook for an input at once, on copies of the objects that the hook edits.
// When news comes from the server it throws the copies away, and runs the inputs that are not yet confirmed again.

import type { ClassTypes, Replica } from "./api.ts";
import { BitWriter, refuse } from "./bits.ts";
import { cellsOf } from "./cells.ts";
import { Entity } from "./entity.ts";
import { confirmedOn, type MadeInput } from "./inputs.ts";
import { layOutClass, sameClass } from "./layouts.ts";
import type { Outbox } from "./outbox.ts";
import { type Correction, PredictedCopy } from "./predicted.ts";
import type { SpawnRecord } from "./records.ts";
import type { ClassInfo, SchemaInfo } from "./types.ts";
import { encodeText, octetsOf } from "./utf8.ts";
import { show, take } from "./values.ts";
import { handlerOf } from "./watchers.ts";
import type { World } from "./world.ts";

/** Once its input is confirmed, a guess waits two round trips and this many milliseconds, in case its spawn was lost. */
const GUESS_MARGIN = 100;
/** The least time between two reports of a correction, in milliseconds. */
const REPORT_EVERY = 100;

/** What a `predict` hook can do. */
export interface Predicting<Classes extends ClassTypes<Classes>> {
  /** Whether the input is running again, after news from the server. Play no sound then. */
  readonly replayed: boolean;
  /** Gives the predicted copy of any object, whose fields may be replaced until the hook returns. */
  edit<T extends Replica>(object: T): { -readonly [Name in keyof T["fields"]]: T["fields"][Name] };
  /** Shows at once an object that the server is expected to spawn for this input. See `matchSpawn`. */
  spawn<Name extends keyof Classes & string>(className: Name, fields: Partial<Classes[Name]["object"]["fields"]>): void;
}

/** A predicted spawn. */
interface Guess {
  readonly entity: Entity;
  /** Among the objects that are shown. */
  readonly key: number;
  /** It is the nth spawn of an input, which identifies it from one replay to the next. */
  readonly input: MadeInput;
  readonly nth: number;
  /** Whether the last run of its input made it. */
  made: boolean;
  /** In the server's ticks; set once its input is done. */
  deadline?: number;
}

export class Predictor {
  /** Whether an input's hooks are running. */
  running = false;

  readonly #world: World;
  readonly #outbox: Outbox;
  readonly #schema: SchemaInfo;
  /** Of the objects that are predicted, or still being blended. */
  readonly #copies = new Map<Entity, PredictedCopy>();
  #guesses: Guess[] = [];
  #guessCount = 0;
  #roundTrip = 0;
  /** In the server's ticks. */
  #nextReport = 0;

  constructor(world: World, outbox: Outbox, schema: SchemaInfo) {
    this.#world = world;
    this.#outbox = outbox;
    this.#schema = schema;
    world.claimGuess = (arrived, record) => this.#claim(arrived, record);
  }

  predict(input: MadeInput): void {
    this.#run(input, false);
    this.#settle();
  }

  replay(unconfirmed: readonly MadeInput[], roundTrip: number): void {
    this.#roundTrip = roundTrip;
    for (const copy of this.#copies.values()) {
      if (this.#world.clock.now.server >= this.#nextReport) this.#report(copy.correction());
      copy.rewind();
    }
    for (const guess of this.#guesses) guess.made = guess.input.done;
    for (const input of unconfirmed) this.#run(input, true);
    this.#settle();
  }

  #copyOf(entity: Entity): PredictedCopy {
    const copy = this.#copies.get(entity) ?? new PredictedCopy(entity, this.#world);
    this.#copies.set(entity, copy);
    entity.forecast = copy;
    return copy;
  }

  #run(input: MadeInput, replayed: boolean): void {
    const { entity, call, args } = input;
    let spawns = 0;
    const predicting: Record<keyof Predicting<never>, unknown> = {
      replayed,
      edit: (object: Entity) => (this.running ? this.#copyOf(object).edit() : refuse("the hook has returned")),
      spawn: (className: string, fields: object) => this.#guess(input, ++spawns, className, fields),
    };
    this.running = true;
    this.#world.watchers.tell(entity, (hooks) => {
      const hook = handlerOf(hooks.predict, call.name);
      if (!hook) return;
      this.#copyOf(entity).drive(input);
      hook(entity, show(call.args, args, this.#world.find), predicting);
    });
    this.running = false;
    for (const copy of this.#copies.values()) copy.noteInput(input);
  }

  #guess(input: MadeInput, nth: number, className: string, given: object): void {
    const world = this.#world;
    const earlier = this.#guesses.find((guess) => guess.input === input && guess.nth === nth);
    if (earlier?.entity.id) return; // it has been matched
    const info =
      this.#schema.classes.find(({ name }) => name === className) ?? refuse(`the schema has no class "${className}"`);
    const record = guessRecord(info, given);
    if (earlier?.entity.className === className) {
      this.#copyOf(earlier.entity).holdDrawn();
      earlier.entity.start(record);
      earlier.entity.publish(world.find);
      earlier.made = true;
      return;
    }
    const entity = new Entity(record, world);
    entity.guessed = true;
    entity.attached = false;
    entity.publish(world.find);
    this.#copyOf(entity).lead = -input.at;
    const key = -++this.#guessCount;
    this.#guesses.push({ entity, key, input, nth, made: true });
    world.shown.set(key, entity);
    world.watchers.run(entity, "shownSpawn");
  }

  #claim(arrived: Entity, record: SpawnRecord): Entity | undefined {
    const world = this.#world;
    const open = this.#guesses.filter(({ entity }) => entity.id === 0 && arrived.is(entity.className));
    if (open.length === 0 || !record.snapshot.due.owned) return undefined;
    arrived.publish(world.find);
    const guess = open.find(({ entity }) => {
      let matches = false;
      world.watchers.tell(entity, (hooks) => {
        matches ||= !!hooks.matchSpawn?.(entity.fields, arrived.fields);
      });
      return matches;
    });
    if (!guess) return undefined;
    const { entity, key, input } = guess;
    const copy = this.#copyOf(entity);
    copy.holdDrawn();
    // It stays as far ahead of the tick on which its input ran as it was of that input.
    copy.lead = input.entity.newest.tick - (confirmedOn(input.entity) - input.number) - input.at;
    entity.start(record);
    entity.attached = true;
    world.shown.delete(key);
    world.shown.set(entity.id, entity);
    return entity;
  }

  /** Follows new inputs and replays. It withdraws the guesses that have proved wrong. */
  #settle(): void {
    const { clock, shown, watchers } = this.#world;
    for (const [entity, copy] of this.#copies) {
      if (copy.settle()) continue;
      this.#copies.delete(entity);
      entity.forecast = undefined;
    }
    const wrong: Guess[] = [];
    this.#guesses = this.#guesses.filter((guess) => {
      if (guess.entity.id) return !guess.input.done;
      if (guess.input.done) guess.deadline ??= clock.now.server + clock.ticks(2 * this.#roundTrip + GUESS_MARGIN);
      const stays = guess.made && clock.now.server < (guess.deadline ?? Infinity);
      if (!stays) wrong.push(guess);
      return stays;
    });
    for (const { entity, key } of wrong) {
      shown.delete(key);
      entity.removalShown = true;
      watchers.run(entity, "shownRemove", "withdrawn");
    }
  }

  /** Tells the server, which changes nothing there but shows in its captures. */
  #report(correction: Correction | undefined): void {
    if (!correction) return;
    const { clock } = this.#world;
    const name = encodeText(correction.field);
    const content = new BitWriter();
    content.uint(correction.entity.id);
    content.uint(correction.entity.stateTick);
    content.octets(octetsOf(new Uint8Array(Float32Array.of(correction.size).buffer)));
    content.golomb(name.length, 0);
    content.octets(name);
    const record = new BitWriter();
    record.golomb(0, 0); // its type
    record.golomb(content.length, 6);
    record.append(content);
    this.#outbox.extension = record;
    this.#nextReport = clock.now.server + clock.ticks(REPORT_EVERY);
  }
}

/** The spawn of an object that only this client has, as of tick 0. */
function guessRecord(info: ClassInfo, given: object): SpawnRecord {
  const layout = layOutClass(info, sameClass(info), new Map());
  const cells = cellsOf(layout.sent, take(info.body, given));
  const due = { owned: true, autonomous: false, fields: info.body.fields.map(({ sent }) => sent), grains: [] };
  return { id: 0, slot: -1, layout, snapshot: { seq: 0, tick: 0, due, teleport: 0, cells, previous: undefined } };
}
