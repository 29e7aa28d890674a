// Arrays and maps.

import { atMost, type BitReader, refuse } from "./bits.ts";
import { type PartDecoders, partHistory } from "./coder.ts";
import type { Timing } from "./lanes.ts";
import { dequantize, quantize } from "./states.ts";
import { byKey, listOf, mapParts, type Plain, type State, type TypeInfo } from "./types.ts";

// The edits of a list's script.
const KEEP = 0;
const PATCH = 1;
const INSERT = 2;
const DROP = 3;

/** Whether the key of a map's ith pair comes after the one before. */
function keyFollows({ key }: TypeInfo, pairs: State[], i: number): boolean {
  return i === 0 || dequantize(key, pairs[i - 1][0]) < dequantize(key, pairs[i][0]);
}

export function quantizeList(type: TypeInfo, plain: Plain[]): State[] {
  const { key, item, fixed, max } = type;
  if (!key) return listOf(fixed ? max : Math.min(plain.length, max), (i) => quantize(item, plain[i] ?? item.initial));
  const pairs: State[] = mapParts(type, [...plain].sort(byKey), quantize);
  return pairs.filter((_, i) => keyFollows(type, pairs, i)).slice(0, max);
}

export function readList(
  part: PartDecoders,
  type: TypeInfo,
  r: BitReader,
  past: readonly State[][],
  timing?: Timing,
): State[] {
  const { key, fixed, max } = type;
  const readItem = part(0, type.item);
  const whole = () => (key ? [part(1, key, "key")(r), readItem(r)] : readItem(r));
  const base = past[0] ?? [];
  const alike = past.map((items) => (items.length === base.length ? items : undefined));
  const patched = (at: number) => {
    const items = partHistory(alike, at);
    const before = key ? partHistory(items, 1) : items;
    const item = readItem(r, before, timing);
    return key ? [base[at][0], item] : item;
  };

  const scripted = base.length > 0 && r.bool();
  const count = fixed ? max : scripted && !r.bool() ? base.length : r.upTo(max);
  const items = scripted ? [] : listOf(count, whole);
  for (let at = 0; items.length < count; ) {
    const edit = r.bits(2);
    const missing = count - items.length;
    const run = r.golomb(0) || (edit === DROP ? refuse("an edit drops nothing") : missing);
    const room = Math.min(edit === DROP ? Infinity : missing, edit === INSERT ? Infinity : base.length - at);
    for (let left = atMost(run, room); left > 0; left--) {
      if (edit === KEEP) items.push(base[at]);
      if (edit === PATCH) items.push(patched(at));
      if (edit === INSERT) items.push(whole());
      else at++;
    }
  }
  return !key || items.every((_, i) => keyFollows(type, items, i)) ? items : refuse("a map's keys are out of order");
}
