import { exact } from "./integers.ts";
import { allOnes, laneOf, type Numbers, oneLane } from "./numbers.ts";
import { CLASS, listOf, type TypeInfo } from "./types.ts";

/** For a class, which is one of a set of classes, and for flags, which take a lane for each 64. */
export function setNumbers({ kind, names, allowed }: TypeInfo): Numbers {
  if (kind === CLASS) {
    return oneLane(
      laneOf(0, allowed.length - 1),
      (plain) => Math.max(allowed.indexOf(plain), 0),
      (n) => allowed[n],
    );
  }
  const lanes = listOf(names.length / 64, (i) => laneOf(0, allOnes(Math.min(names.length - 64 * i, 64))));
  const bit = (place: number) => 1n << BigInt(place % 64);
  return {
    lanes,
    quantize: (set: number[]) =>
      lanes.map((_, i) => exact(set.reduce((word, place) => (place >> 6 === i ? word | bit(place) : word), 0n))),
    dequantize: (cells, at) => [...names.keys()].filter((place) => BigInt(cells[at + (place >> 6)]) & bit(place)),
  };
}
