import { exact } from "./integers.ts";
import { allOnes, laneOf, type Numbers } from "./numbers.ts";
import { listOf, type TypeInfo } from "./types.ts";

/** Flags take a lane for each 64. */
export function flagNumbers({ names }: TypeInfo): Numbers {
  const lanes = listOf(names.length / 64, (i) => laneOf(0, allOnes(Math.min(names.length - 64 * i, 64))));
  const bit = (place: number) => 1n << BigInt(place % 64);
  return {
    lanes,
    quantize: (set: number[]) =>
      lanes.map((_, i) => exact(set.reduce((word, place) => (place >> 6 === i ? word | bit(place) : word), 0n))),
    dequantize: (words) => [...names.keys()].filter((place) => BigInt(words[place >> 6]) & bit(place)),
  };
}
