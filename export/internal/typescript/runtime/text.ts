// Codecs for strings and bytes.

import { refuse } from "./bits.ts";
import { type Codec, codecOf } from "./codec.ts";
import { bytesOf, cutText, decodeText, encodeText, mendText, type Octets, octetsOf } from "./utf8.ts";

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
    read: (r) => r.octets(r.upTo(max)),
  });
}

export function stringCodec(type: TextType): Codec {
  const bytes = bytesCodec(type);
  const read: Codec["read"] = (r) => {
    const octets = bytes.read(r);
    return mendText(octets) === octets ? octets : refuse("a string is not UTF-8");
  };
  return codecOf({
    ...bytes,
    take: encodeText,
    show: decodeText,
    quantize: (octets) => cutText(mendText(octets), type.max),
    read,
    readChange: read,
  });
}
