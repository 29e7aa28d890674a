// One object that is shown ahead of the server, or was lately. All times are in the server's ticks.

import { distance, shift, smoothed } from "./blending.ts";
import { wholeTick } from "./clock.ts";
import type { Entity, Forecast, Surroundings } from "./entity.ts";
import { confirmedOn, isDriven, type MadeInput } from "./inputs.ts";
import { shownFields } from "./shown.ts";
import { asReceived } from "./states.ts";
import { ANGLE, axesOf, type FieldInfo, NORMAL, type Plain, QUAT, ROTATOR, same, type TypeInfo } from "./types.ts";
import { show, take } from "./values.ts";

/** Below this share of a correction, it is too small to see. */
const BLENDED_AWAY = 0.0003;
/** A prediction starts from quantized values, so it may be off by two steps, or four times the error of one. */
const ERRORS_TOLERATED = 4;
const FLOAT_NOISE = 0.0001;

/** A field that arrived other than it was predicted. */
export interface Correction {
  readonly entity: Entity;
  readonly field: string;
  readonly size: number;
}

/** About the most that quantizing moves a value of a type, as `distance` measures it. */
function worstError(type: TypeInfo): number {
  const { kind, bits, precision = 0 } = type;
  if (kind === ANGLE || kind === ROTATOR) return (180 / 2 ** bits) * Math.sqrt(axesOf(type));
  if (kind === NORMAL || kind === QUAT) return 300 / 2 ** bits;
  const inner = [type.like, type.item, ...(type.options ?? []), ...(type.fields ?? []).map((member) => member.type)];
  return Math.max((precision / 2) * Math.sqrt(axesOf(type)), ...inner.map((part) => (part ? worstError(part) : 0)));
}

export class PredictedCopy implements Forecast {
  /** Set for a predicted spawn, which is simulated to this far past the server's time. */
  lead: number | undefined;

  readonly #entity: Entity;
  readonly #around: Surroundings;
  /** The predicted values, and the same in the game's form. Undefined while the object is not predicted. */
  #values: readonly Plain[] | undefined;
  #fields: Record<string, unknown> | undefined;
  /** The copy that the running hook has been given. */
  #draft: Record<string, unknown> | undefined;
  /** Whether it is predicted by its own inputs. */
  #driven = false;
  /** The places of the fields that a hook has changed at some time. */
  readonly #written = new Set<number>();
  /** Its values after each input. */
  #trail: [input: MadeInput, values: readonly Plain[]][] = [];

  /** Smooth fields move on from these values, in the tick from `#at` on. */
  #before: readonly Plain[] | undefined;
  #at = 0;
  /** The tick of the newest state that inputs may have changed. */
  #movedAt = 0;

  /** What was shown just before a replay, until that is settled. */
  #drawn: readonly Plain[] | undefined;
  /** What is shown is shifted by this step, less and less from `#correctedAt` on. */
  #offset: [from: readonly Plain[], to: readonly Plain[]] | undefined;
  #correctedAt = 0;
  /** The last teleport that has been taken in. */
  #teleported: number;

  constructor(entity: Entity, around: Surroundings) {
    this.#entity = entity;
    this.#around = around;
    this.#teleported = entity.teleported;
  }

  get predicted(): object | undefined {
    return this.#draft ?? this.#fields;
  }

  shownFields(): object {
    return shownFields(this.#entity, this.#shownValues(), false);
  }

  #shownValues(): Plain[] {
    const values = this.#unblended();
    if (!this.#offset) return values;
    const [from, to] = this.#offset;
    const share = this.#offsetShare();
    for (const [i, { type, smooth, simulate }] of this.#entity.body.fields.entries()) {
      const blends = (smooth || simulate) && distance(type, from[i], to[i]) < (smooth ?? Infinity);
      if (blends) values[i] = shift(type, values[i], from[i], to[i], share);
    }
    return values;
  }

  edit(): Record<string, unknown> {
    if (!this.#values) {
      this.holdDrawn();
      this.#restart();
    }
    this.#draft ??= { ...this.#fields };
    return this.#draft;
  }

  /** Begins one of the object's own inputs. */
  drive({ call, number }: MadeInput): void {
    const { name, type } = this.#entity.body.fields[call.input as number] as FieldInfo;
    this.edit()[name] = show(type, number, this.#around.find);
    this.#driven = true;
  }

  /** Takes in what an input's hooks have written. */
  noteInput(input: MadeInput): void {
    const [draft, fields, values] = [this.#draft, this.#fields, this.#values];
    if (!draft || !fields || !values) return;
    const after = this.#entity.body.fields.map(({ name, type }, i) => {
      const value = draft[name] === fields[name] ? values[i] : take(type, draft[name]);
      if (!same(value, values[i])) this.#written.add(i);
      return value;
    });
    if (this.#trail.length === 0 || this.#at !== input.at) [this.#before, this.#at] = [values, input.at];
    [this.#draft, this.#fields, this.#values] = [undefined, draft, after];
    this.#trail.push([input, after]);
  }

  /** Compares what has arrived with what was predicted after the input that is now confirmed. */
  correction(): Correction | undefined {
    const entity = this.#entity;
    const confirmed = this.#trail.find(
      ([input]) => isDriven(input.entity) && input.number === confirmedOn(input.entity),
    );
    if (!confirmed || !entity.attached) return undefined;
    for (const [i, { name, type }] of entity.body.fields.entries()) {
      if (!entity.isDue(i) || !this.#written.has(i)) continue;
      const predicted = asReceived(type, confirmed[1][i]);
      if (same(predicted, asReceived(type, entity.values[i]))) continue;
      const size = distance(type, predicted, entity.values[i]);
      // A difference that has no measure counts as 1.
      if (size === 0 || size > Math.max(ERRORS_TOLERATED * worstError(type), FLOAT_NOISE))
        return { entity, field: name, size: size || 1 };
    }
    return undefined;
  }

  /** Throws the predicted values away, before a replay. */
  rewind(): void {
    if (!this.#values) return;
    const entity = this.#entity;
    const { server, shown } = this.#around.clock.now;
    this.holdDrawn();
    if (entity.teleported !== this.#teleported) this.#before = undefined;
    if (this.#trail.length > 0) this.#movedAt = entity.stateTick;
    [this.#trail, this.#values, this.#fields] = [[], undefined, undefined];
    // One that inputs have stopped moving waits for the shown time to catch up, or it would be drawn going back.
    const stays = (this.#driven && entity.owned) || server < this.#at + 1 || wholeTick(shown) < this.#movedAt;
    if (stays && entity.attached) this.#restart();
  }

  /** Notes what is shown now, so that `settle` can keep it from jumping. */
  holdDrawn(): void {
    this.#drawn ??= this.#shownValues();
  }

  /** Follows new inputs and replays, and returns whether the copy is still needed. */
  settle(): boolean {
    const { teleported, guessed, removalShown } = this.#entity;
    if (this.#drawn) {
      [this.#offset, this.#correctedAt] = [[this.#unblended(), this.#drawn], this.#around.clock.now.server];
      this.#drawn = undefined;
    }
    if (teleported !== this.#teleported) [this.#offset, this.#teleported] = [undefined, teleported];
    return !!this.#values || (guessed && !removalShown) || this.#offsetShare() > BLENDED_AWAY;
  }

  #restart(): void {
    this.#values = this.#entity.values;
    this.#fields = { ...this.#entity.fields };
  }

  /** How much of the last correction is still to be shown. */
  #offsetShare(): number {
    const { clock } = this.#around;
    const ticks = clock.now.server - this.#correctedAt;
    return ticks > 0 ? Math.exp(-ticks / clock.ticks(clock.blend)) : 1;
  }

  /** The values that it would be shown with, had it never been corrected. */
  #unblended(): Plain[] {
    const entity = this.#entity;
    const [values, before] = [this.#values, this.#before];
    const { server } = this.#around.clock.now;
    if (values) {
      const part = server - this.#at;
      return entity.body.fields.map((field, i) =>
        field.smooth && before && part < 1 ? smoothed(field, before[i], values[i], part) : values[i],
      );
    }
    if (this.lead === undefined) return [...(entity.motion?.shownValues() ?? entity.values)];
    const ahead = [...entity.values];
    entity.motion?.simulate(ahead, server + this.lead);
    return ahead;
  }
}
