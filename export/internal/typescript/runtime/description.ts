// Reads the description of a schema, which may come from anyone. docs/wire-description.md specifies it.

import { atMost, BitReader, entire, readDouble, refuse } from "./bits.ts";
import { orderOf, readTree } from "./expressions.ts";
import { exact, type Int, unzigzag, wrap64 } from "./integers.ts";
import { type Numbers, numbersOf } from "./numbers.ts";
import { asReceived } from "./states.ts";
import {
  ARRAY,
  axesOf,
  BOOL,
  BYTES,
  byKey,
  type CallInfo,
  CLASS,
  type ClassInfo,
  CUSTOM,
  type CustomMaker,
  ENUM,
  type FieldInfo,
  FLAGS,
  INT,
  listOf,
  MAP,
  type Named,
  ONEOF,
  type Plain,
  QUAT,
  REF,
  type SchemaInfo,
  STRING,
  STRUCT,
  type TypeInfo,
  VEC3,
} from "./types.ts";
import { READS_EXPRESSIONS } from "./uses.ts";
import { bytesOf, decodeText } from "./utf8.ts";

const ENUM_ENTRY = 32;
const STRUCT_ENTRY = 33;

// The flags of a field.
const IS_LOCAL = 1;
const HAS_IF = 2;
const IF_IS_FREE = 4;
const HAS_ELSE = 8;
const HAS_DERIVE = 16;

/** Of one type, and of all fields together, with structs and fixed arrays spelled out. */
const MOST_VALUES = 2 ** 21;
const MOST_FIELD_VALUES = 2 ** 26;
/** Of one type, with every list at its `max`. */
const MOST_FULL_VALUES = 2 ** 24;

/** Throws if the description is malformed or too large. */
export function readDescription(bytes: Uint8Array, makeCustom: CustomMaker | undefined): SchemaInfo {
  const r = new BitReader(bytes);
  const table: TypeInfo[] = [];
  let valuesLeft = MOST_FIELD_VALUES;

  function wideUint(): Int {
    let n = 0n;
    for (let shift = 0n, more = true; more; shift += 7n) {
      n |= BigInt(r.bits(7)) << BigInt(atMost(shift, 63));
      more = r.bool();
    }
    return exact(n);
  }
  const uint = (most = 2 ** 32) => atMost(wideUint(), most);
  const bool = () => uint(1) === 1;
  const int = () => unzigzag(wideUint());
  const float = () => readDouble(r);
  const list = <T>(item: (i: number) => T) => listOf(uint(r.left / 8), item);
  const octets = () => r.octets(uint());
  const text = () => decodeText(octets());
  const named = (): Named => ({ name: text(), was: list(text) });
  const spend = (values: number) => {
    valuesLeft -= values;
    if (valuesLeft < 0) refuse("it holds too many values");
  };

  /** An entry of the table that is of some kind, or else any type. */
  function entry(kind?: number): TypeInfo {
    const found = table[uint()];
    return found && (kind ? found.kind === kind : found.kind <= CUSTOM) ? found : refuse("an entry is not of its kind");
  }

  /** Each of `known` reads the content of its tag. */
  function extras(known: Record<number, () => void> = {}): void {
    list(() => {
      const tag = uint();
      const length = uint();
      const read = known[tag] ?? (tag % 2 ? () => r.octets(length) : refuse("it needs a newer client"));
      read();
    });
  }

  function value(type: TypeInfo, usual = type.initial): Plain {
    return bool() ? content(type) : usual;
  }

  function content(type: TypeInfo): Plain {
    const { kind, item, names } = type;
    if (axesOf(type) > 0) return axesOf(type) > 1 ? listOf(axesOf(type), float) : float();
    if (kind === BOOL) return bool();
    if (kind === INT) return wrap64(int(), type.unsigned);
    if (kind === ENUM || kind === CLASS) return uint(names.length - (kind === ENUM ? 1 : 0));
    if (kind === FLAGS) return [...names.keys()].filter(bool);
    if (kind === STRING || kind === BYTES) return octets();
    if (kind === ARRAY) return list(() => value(item));
    if (kind === MAP) return list(() => [value(type.key), value(item)]).sort(byKey);
    if (kind === STRUCT) return type.fields.map((field) => value(field.type));
    if (kind !== ONEOF) return type.like ? content(type.like) : 0;
    const tag = uint(type.options.length);
    return tag ? [tag, content(type.options[tag - 1] as TypeInfo)] : [0];
  }

  const tree = (fields: readonly FieldInfo[], reads: number[]) =>
    READS_EXPRESSIONS
      ? readTree({ uint, list, entry, value }, fields.length, reads)
      : refuse("it needs a newer client");

  /** Reads the fields of a struct, a call or a class, as a struct. */
  function struct(name: Named, inherited: readonly FieldInfo[] = []): TypeInfo {
    const own = list((): [FieldInfo, number] => {
      const [{ name, was }, type, flags] = [named(), entry(), uint()];
      const sent = !(flags & (IS_LOCAL | HAS_DERIVE));
      spend(type.size);
      const resting = sent ? asReceived(type, type.initial) : type.initial;
      return [
        {
          name,
          was,
          type,
          sent,
          resting,
          local: !!(flags & IS_LOCAL),
          free: !!(flags & IF_IS_FREE),
          reads: [],
          ifReads: [],
        },
        flags,
      ];
    });
    const fields = [...inherited, ...own.map(([field]) => field)];
    for (const [field, flags] of own) {
      if (flags & HAS_IF) field.if = tree(fields, field.ifReads);
      if (flags & HAS_ELSE) field.else = tree(fields, field.reads);
      if (flags & HAS_DERIVE) field.derive = tree(fields, field.reads);
      extras({
        1: () => Object.assign(field, { notify: true }),
        3: () => Object.assign(field, { smooth: float() || Infinity }),
        4: () => Object.assign(field, { estimated: true }),
        5: () => Object.assign(field, { simulate: tree(fields, []) }),
      });
    }
    const order = READS_EXPRESSIONS ? orderOf(fields) : [];
    const initial = fields.map((field) => field.type.initial);
    return holding(
      { ...name, kind: STRUCT, fields, order, initial } as TypeInfo,
      fields.map((field) => field.type),
    );
  }

  /** Gives a container what it has from the types inside it. */
  function holding(type: TypeInfo, inner: readonly TypeInfo[]): TypeInfo {
    const size = inner.reduce((total, { size }) => total + size, 0);
    type.size = atMost(1 + size * (type.fixed ? type.max : 1), MOST_VALUES);
    const fullSize = inner.reduce((total, { fullSize }) => total + fullSize, 0);
    type.fullSize = atMost((fullSize || 1) * (type.max || 1), MOST_FULL_VALUES);
    type.refers = inner.some(({ refers }) => refers);
    type.opaque = inner.some(({ opaque }) => opaque);
    spend(type.size);
    return type;
  }

  /** Reads the options of a type, and gives it the default that a description may leave out. */
  function options(type: TypeInfo): TypeInfo {
    const { kind } = type;
    if (kind === BOOL) type.initial = false;
    if (kind === INT) {
      const range = uint(2);
      type.unsigned = range === 2;
      if (range) type.ranges = [[wrap64(int(), type.unsigned), wrap64(int(), type.unsigned)]];
    }
    if (axesOf(type) > 0) {
      type.bits = uint(kind > VEC3 ? 32 : 64);
      if (axesOf(type) > 1) type.initial = listOf(axesOf(type), () => 0);
      if (kind <= VEC3 && type.bits === 0) {
        type.precision = float();
        type.ranges = list(() => [float(), float()]);
      }
    }
    if (kind === ENUM || kind === FLAGS) type.names = entry(ENUM_ENTRY).names;
    if (kind === FLAGS) type.initial = [];
    if (kind === STRING || kind === BYTES) return { ...type, max: uint(), initial: "" };
    if (kind === ARRAY || kind === MAP) {
      if (kind === MAP) type.key = { ...entry(), refers: false };
      const item = entry();
      const max = uint(MOST_VALUES);
      const fixed = kind === ARRAY && bool();
      return holding({ ...type, item, max, fixed, initial: listOf(fixed ? max : 0, () => item.initial) }, [item]);
    }
    if (kind === STRUCT) return { ...entry(STRUCT_ENTRY), kind };
    if (kind === ONEOF) {
      const options = list(() => ({ ...entry(STRUCT_ENTRY), kind: STRUCT }));
      return holding({ ...type, options, initial: [0] }, options);
    }
    if (kind === REF || kind === CLASS) {
      const base = classes[uint(classes.length) - 1];
      const allowed = classes.filter(({ lineage }) => kind === CLASS && (!base || lineage.includes(base)));
      spend(classes.length);
      return { ...type, names: classes, allowed: [0, ...allowed.map(({ index }) => index + 1)], refers: kind === REF };
    }
    if (kind !== CUSTOM) return type;
    const [name, version, config, standsIn] = [text(), uint(), text(), bool()];
    const like = bool() ? entry() : undefined;
    const made = makeCustom?.({ name, version, config, standsIn, like });
    if (!made) return { ...(like ?? refuse("a custom type has no `like`")) };
    return { ...holding(type, like ? [like] : []), ...made, like, opaque: true };
  }

  function tableEntry(): TypeInfo {
    const kind = uint();
    if (kind === ENUM_ENTRY) return { kind, name: text(), names: list(named) } as TypeInfo;
    if (kind === STRUCT_ENTRY) return { ...struct(named()), kind };
    const type = options({
      kind: atMost(kind, CUSTOM),
      size: 1,
      fullSize: 1,
      initial: 0,
      ranges: [] as Plain,
    } as TypeInfo);
    const coding = { predict: uint(2), codes: list(() => atMost(Number(int()) + 1, 33) - 1) };
    if (kind !== CUSTOM) Object.assign(type, coding); // a `like` that stands in has its own
    type.initial = value(type);
    if (type.kind <= QUAT || [ENUM, FLAGS, REF, CLASS].includes(type.kind)) type.numbers = numbersOf(type) as Numbers;
    extras();
    return type;
  }

  if (uint() !== 1) refuse("it needs a newer client");
  const tickRate = uint(1000) || refuse("its tick rate is 0");
  const version = uint();
  const parents: number[] = [];
  const classes = list((index) => {
    const info = { ...named(), index } as ClassInfo;
    parents.push(uint());
    return info;
  });
  for (const info of classes) {
    info.lineage = [];
    for (let next: ClassInfo | undefined = info; next; next = classes[(parents[next.index] as number) - 1]) {
      spend(64); // so a cycle soon ends
      info.lineage.push(next);
    }
  }
  list(() => table.push(tableEntry()));
  for (const _ of classes) {
    const info = classes[uint(classes.length - 1)] as ClassInfo;
    const parent = info.lineage[1];
    if (info.body || (parent && !parent.body)) refuse("its classes are out of order");
    info.chained = bool();
    info.body = struct(info, parent?.body.fields);
    const calls = list(() => {
      const name = named();
      const call: CallInfo = { ...name, toServer: uint(2) === 0, reliable: bool(), args: struct(name) };
      extras({ 2: () => Object.assign(call, { input: uint(info.body.fields.length - 1) }) });
      return call;
    });
    info.calls = [...(parent?.calls ?? []), ...calls];
    extras();
  }
  const fitted = list(() => [text(), bytesOf(octets())] as const);
  extras();
  return entire(r, { tickRate, version, classes, fitted });
}
