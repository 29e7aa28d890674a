import type { CustomSerializer } from "./api.ts";
import { BitWriter } from "./bits.ts";
import { type Codec, codecOf, type Plain } from "./codec.ts";

/** The game's serializers by name, or undefined when `like` types stand in. */
export type SerializerSet = Readonly<Record<string, CustomSerializer<Plain>>> | undefined;

interface CustomType {
  readonly serializer: string;
  readonly version: number;
  /** As JSON. */
  readonly config?: string;
  readonly like?: Codec;
  readonly initial?: Plain;
}

/** Whether the `like` types are to stand in: they are unless a serializer is given for one of them. */
export function standsIn(given: SerializerSet, thoseWithLike: readonly string[]): boolean {
  return !thoseWithLike.some((name) => given && Object.hasOwn(given, name));
}

export function customCodec(type: CustomType, given: SerializerSet, standIn: boolean): Codec {
  const { serializer, like } = type;
  if (like && standIn) return codecOf({ ...like, initial: type.initial });
  if (!given || standsIn(given, [serializer])) throw new Error(`the serializer "${serializer}" is not given`);
  const steps = (given[serializer] as CustomSerializer<Plain>)(JSON.parse(type.config ?? "null"), type.version);
  if (!like && !("initial" in steps)) throw new Error(`the serializer "${serializer}" needs an initial value`);

  // The serializer works on the game's form, in which a reference is only its id.
  const toPlain = (value: unknown) => (like ? like.take(value) : value);
  const toGame = (plain: Plain) => (like ? like.show(plain, (id) => ({ id }) as Plain) : plain);
  // A state is its full bits, by which it compares, with the serializer's own state attached.
  const sealed = (own: unknown) => {
    const w = new BitWriter();
    steps.write(w, own);
    return Object.assign([w.length, ...w.bytes()], { own });
  };
  const initial = "initial" in steps ? toPlain(steps.initial) : type.initial;
  return codecOf({
    ...like,
    initial,
    opaque: true,
    // With no `like`, the default of a struct or a list that holds the type leaves its value undefined.
    quantize: (plain = initial) => sealed(steps.quantize ? steps.quantize(toGame(plain)) : toGame(plain)),
    dequantize: ({ own }) => toPlain(steps.dequantize ? steps.dequantize(own) : own),
    write: (w, { own }) => steps.write(w, own),
    read: (r) => sealed(steps.read(r)),
    readChange: (r, { own }) => sealed(steps.readChange ? steps.readChange(r, own) : steps.read(r)),
  });
}
