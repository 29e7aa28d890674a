export type Vector = readonly number[];

/** Combines two vectors axis by axis. A number stands for every axis. */
export function zip(a: Vector, b: Vector | number, f: (x: number, y: number) => number): number[] {
  return a.map((x, i) => f(x, typeof b === "number" ? b : (b[i] as number)));
}

export function dot(a: Vector, b: Vector): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += (a[i] as number) * (b[i] as number);
  return total;
}

export function magnitude(v: Vector): number {
  return Math.sqrt(dot(v, v));
}

/** The zero vector stays as it is. */
export function normalize(v: Vector): Vector {
  const size = magnitude(v);
  return size === 0 ? v : zip(v, size, (x, by) => x / by);
}
