// The operations of expressions, on plain values. docs/wire-description.md numbers them.

import { atMost, refuse } from "./bits.ts";
import { clamp, MAX_INT64, MIN_INT64, round, wholeNumber, wrap64 } from "./integers.ts";
import {
  axesOf,
  FLAGS,
  type FieldInfo,
  type Formula,
  INT,
  MAP,
  type Plain,
  STRING,
  type TreeSource,
  type TypeInfo,
} from "./types.ts";
import { dot, magnitude, normalize, zip } from "./vectors.ts";

const MOST_TREE_DEPTH = 1500;

/** A node of an expression. */
interface Operand {
  readonly type: TypeInfo;
  readonly run: Formula;
}

type Operation = (...operands: Plain[]) => Plain;

/** Unlike `same`, it takes 0 and -0 as one, and NaN as nothing. */
function equal(a: Plain, b: Plain): boolean {
  return Array.isArray(a) ? a.length === b.length && a.every((item, i) => equal(item, b[i])) : a === b;
}

/** The operations from 4 on, for a result of `type`, the node's number `n`, and the types of two operands. */
function operations(type: TypeInfo, n: number, first?: TypeInfo, second?: TypeInfo): Operation[] {
  const { kind, initial } = type;
  const arithmetic = (f: Operation): Operation => {
    if (kind === INT) return (a, b = 0) => f(BigInt(a), BigInt(b));
    return axesOf(type) > 1 ? (a, b = 0) => zip(a, b, f) : f;
  };
  // Math takes no bigints.
  const least: Operation = kind === INT ? (a, b) => clamp(a, a, b) : Math.min;
  const most: Operation = kind === INT ? (a, b) => clamp(a, b, 2n ** 64n) : Math.max;
  const pairOf = (pairs: Plain[], key: Plain) => pairs.find(([k]) => k === key);
  return [
    (a) => a[n],
    (a) => a[n],
    (a, b) => (first?.kind === MAP ? pairOf(a, b)?.[1] : a.at(Number(b))) ?? initial,
    ([tag, members]) => (tag === n + 1 ? members : initial),
    ([tag]) => tag === n + 1,
    (...axes) => axes,
    (...items) => (kind === FLAGS ? [...new Set(items)].sort((a, b) => a - b) : items),
    (members) => [n + 1, members],
    // 12: logic
    (a) => !a,
    (a, b) => a && b,
    (a, b) => a || b,
    (a, b, c) => (a ? b : c),
    // 16: comparisons
    equal,
    (a, b) => !equal(a, b),
    (a, b) => a < b,
    (a, b) => a <= b,
    (a, b) => a > b,
    (a, b) => a >= b,
    (a, b) => (second?.kind === MAP ? !!pairOf(b, a) : b.some((item: Plain) => equal(a, item))),
    (a, b) => a.includes(b),
    (a, b) => a.startsWith(b),
    (a, b) => a.endsWith(b),
    // 26: arithmetic. Text stops growing at 1 MiB.
    arithmetic((a) => -a),
    arithmetic((a, b) => (a.length + b.length > 2 ** 20 ? a : a + b)),
    arithmetic((a, b) => a - b),
    arithmetic((a, b) => a * b),
    arithmetic((a, b) => a / b),
    arithmetic((a, b) => (b === 0n ? b : a % b)),
    (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b),
    // 33: conversions
    Number,
    (a) => (type.unsigned ? wholeNumber(Math.max(a, 0)) : clamp(wholeNumber(a), MIN_INT64, MAX_INT64)),
    String,
    (a) => (first?.kind === STRING ? a.replace(/[\x80-\xbf]/g, "") : a).length,
    // 37: vectors
    magnitude,
    dot,
    ([ax, ay, az], [bx, by, bz]) => [ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx],
    normalize,
    // 41: functions of numbers
    arithmetic((a) => (a < 0 ? -a : a === 0 ? 0 : a)),
    least,
    most,
    (a, b, c) => least(most(a, b), c),
    Math.sqrt,
    Math.sin,
    Math.cos,
    Math.atan2,
    Math.floor,
    Math.ceil,
    round,
  ];
}

/** The places of the fields with `derive` or `else`, each after those that it reads. */
export function orderOf(fields: readonly FieldInfo[]): number[] {
  const order: number[] = [];
  const visited = new Set<number>();
  const visit = (i: number) => {
    const field = fields[i] as FieldInfo;
    if (visited.has(i) || !(field.derive ?? field.else)) return;
    visited.add(i);
    field.reads.forEach(visit);
    order.push(i);
  };
  [...fields.keys()].forEach(visit);
  return order;
}

/** Reads an expression on so many fields, and adds to `reads` the places of those that it uses. */
export function readTree({ uint, list, entry, value }: TreeSource, fieldCount: number, reads: number[]): Formula {
  function node(depth: number): Operand {
    atMost(depth, MOST_TREE_DEPTH);
    const op = uint();
    const type = entry();
    const n = uint(op === 1 ? fieldCount - 1 : undefined);
    const operands = list(() => node(depth + 1));
    if (op === 1) reads.push(n);
    const constant = op === 0 && value(type);
    return { type, run: op === 0 ? () => constant : compileNode(op, type, n, operands) };
  }
  return node(0).run;
}

/** Compiles a node that is no constant. Nothing has side effects, so every operand is worked out. */
function compileNode(op: number, type: TypeInfo, n: number, operands: readonly Operand[]): Formula {
  if (op === 1) return (fields) => fields[n];
  if (op === 2) return (_fields, _dt, self) => self;
  if (op === 3) return (_fields, dt) => dt;
  const operation =
    operations(type, n, operands[0]?.type, operands[1]?.type)[op - 4] ?? refuse(`no operation is numbered ${op}`);
  const unsigned = type.unsigned || operands.some((operand) => operand.type.unsigned);
  return (fields, dt, self) => {
    const result = operation(
      ...operands.map((operand) => {
        const value = operand.run(fields, dt, self);
        return unsigned && operand.type.kind === INT ? wrap64(value, true) : value;
      }),
    );
    return type.kind === INT ? wrap64(result, type.unsigned) : result;
  };
}
