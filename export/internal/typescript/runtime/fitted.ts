import { atMost, BitReader, readDouble, refuse } from "./bits.ts";
import type { CodeTable, FittedEntry, LaneRules, MaskGroup } from "./models.ts";
import { CHANGED_LAST, MARKED, OPEN } from "./masks.ts";
import { type PrefixCode, prefixCode, readSymbol } from "./prefix.ts";
import { listOf, type Plain } from "./types.ts";

const REGIMES = 6;

/** A code for the marks of a group. Symbol 0 is followed by a bit for each open entry. */
type MarkCode = readonly [listed: readonly number[], code: PrefixCode];

/** `after` holds the codes that replace the usual one, by the entries that changed last time. */
function maskGroup(entries: readonly number[], usual: MarkCode, after: ReadonlyMap<number, MarkCode>): MaskGroup {
  const patternOf = (flags: readonly number[], flag: number) =>
    entries.reduce((bits, entry, i) => ((flags[entry] ?? 0) & flag ? bits | (1 << i) : bits), 0);
  return (r, flags) => {
    const open = patternOf(flags, OPEN);
    if (open === 0) return;
    const [listed, code] = after.get(patternOf(flags, CHANGED_LAST)) ?? usual;
    const pattern = listed[readSymbol(r, code) - 1];
    if (pattern && pattern & ~open) refuse("a mask marks a field that it cannot");
    entries.forEach((entry, i) => {
      if (open & (1 << i)) flags[entry] = (pattern === undefined ? r.bool() : pattern & (1 << i)) ? MARKED : 0;
    });
  };
}

/** Reads one entry of a design's `fitted`. */
export function readFitted(bytes: Uint8Array): FittedEntry {
  const r = new BitReader(bytes);
  const number = (most: number, order = 0) => atMost(r.golomb(order), most);
  const signed = (most: number) => atMost(Number(r.int()) + most, 2 * most) - most;
  const code = (symbols: number) => prefixCode(listOf(symbols, () => r.bits(4)));

  function rules(): LaneRules {
    const weights = listOf(4, () => signed(1023)) as Plain;
    const factors = listOf(5, () => signed(255)) as Plain;
    const literals = listOf(number(32), () => [r.bool(), r.int()] as const);
    const lowest = signed(32767);
    let table: CodeTable;
    const tables = listOf(number(255) + 1, (level) => {
      if (level === 0 || r.bool()) {
        const shift = number(63);
        table = [code(number(165, 3)), shift];
      }
      return table;
    });
    return { weights, factors, literals, lowest, tables };
  }

  function group(): MaskGroup {
    const entries = listOf(number(23) + 1, () => number(2 ** 31, 3));
    const markCode = (): MarkCode => {
      const listed = listOf(number(255), () => r.bits(entries.length));
      return [listed, code(listed.length + 1)];
    };
    const usual = markCode();
    const after = new Map(listOf(number(255), () => [r.bits(entries.length), markCode()]));
    return maskGroup(entries, usual, after);
  }

  const model = () => listOf(r.bool() ? REGIMES : 0, () => (r.bool() ? rules() : undefined));
  return {
    lanes: listOf(number(7), () => ({
      spacing: r.bool() ? readDouble(r) : 1,
      words: model(),
      steps: model(),
    })),
    masks: listOf(number(2), () => ({ entries: number(2 ** 31), groups: listOf(number(r.left), group) })),
  };
}
