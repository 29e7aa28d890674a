import { atMost, type BitReader, BitWriter } from "./bits.ts";
import type { CustomCoder, CustomMaker, CustomType } from "./types.ts";

/** The Golomb order of a custom value's length. */
export const LENGTH_ORDER = 5;

/** Takes the bits of a custom value that follow their length. */
export function readSized(r: BitReader): BitReader {
  return new BitWriter().copy(r, atMost(r.golomb(LENGTH_ORDER), r.left)).reader();
}

/** For a server's custom type whose serializer the game lacks. Its value is always the default, and is sent empty. */
export function skipCustom({ standsIn, like }: CustomType): ReturnType<CustomMaker> {
  const initial = like?.initial;
  const custom: CustomCoder = {
    serializer: undefined,
    quantize: () => 0,
    dequantize: () => initial,
    read(r) {
      readSized(r);
      return 0;
    },
    write: (w) => w.golomb(0, LENGTH_ORDER),
  };
  return standsIn ? undefined : { custom, initial };
}
