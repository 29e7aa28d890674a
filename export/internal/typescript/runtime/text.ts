// Codecs for strings and bytes.

import { refuse } from "./bits.ts";
import { type Codec, codecOf } from "./codec.ts";
import { bytesOf, cutText, decodeText, encodeText, isText, type Octets, octetsOf } from "./utf8.ts";

interface TextType {
  readonly max: number;
  readonly initial?: Octets;
}

export function bytesCodec({ max, initial = "" }: TextType): Codec {
  return codecOf({
    initial,
    take: octetsOf,
    show: bytesOf,
    quantize: (octets: Octets) => octets.slice(0, max),
    write(w, octets: Octets) {
      w.upTo(octets.length, max);
      w.octets(octets);
    },
    read: (r) => r.octets(r.upTo(max, "a length")),
  });
}

export function stringCodec(type: TextType): Codec {
  const bytes = bytesCodec(type);
  return codecOf({
    initial: bytes.initial,
    take: encodeText,
    show: decodeText,
    quantize: (octets) => cutText(encodeText(decodeText(octets)), type.max),
    write: bytes.write,
    read(r) {
      const octets = bytes.read(r);
      return isText(octets) ? octets : refuse("a string is not UTF-8");
    },
  });
}
