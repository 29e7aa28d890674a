// Custom types, and the game's serializers for them.

import type { CustomSerializer, CustomSteps } from "./api.ts";
import { BitWriter, entire, refuse } from "./bits.ts";
import type { Customs, ExportedSchema } from "./schema.ts";
import { LENGTH_ORDER, readSized } from "./skipped.ts";
import type { CustomCoder, CustomType, Plain, State } from "./types.ts";
import { show, take } from "./values.ts";

/** The game's serializers by name. */
export type SerializerSet = Readonly<Record<string, CustomSerializer<Plain>>>;

export function loadCustoms({ identity, standIns }: ExportedSchema, given: SerializerSet = {}): Customs {
  const standIn = standIns && !standIns.names.some((name) => Object.hasOwn(given, name));
  const made = new Map<string, CustomSteps<Plain>>();
  const serializerOf = ({ name, version, config }: CustomType) => JSON.stringify([name, version, config]);

  function make(type: CustomType) {
    const { like } = type;
    const serializer = serializerOf(type);
    const steps = made.get(serializer);
    if (!steps) return undefined;
    const initial = like ? take(like, steps.initial) : steps.initial;
    // A state is its full bits, by which it compares, with the serializer's own state attached.
    const sealed = (own: unknown): State => {
      const w = new BitWriter();
      steps.write(w, own);
      return Object.assign([w.length, ...w.bytes()], { own });
    };
    const custom: CustomCoder = {
      serializer,
      quantize(plain) {
        // The serializer works on the game's form, in which a reference is only its id.
        const value = like ? show(like, plain, (id) => ({ id }) as Plain) : plain;
        return sealed(steps.quantize ? steps.quantize(value) : value);
      },
      dequantize({ own }) {
        const value = steps.dequantize ? steps.dequantize(own) : own;
        return like ? take(like, value) : value;
      },
      read(r, base) {
        const bits = customs.sized ? readSized(r) : r;
        const state = sealed(base && steps.readChange ? steps.readChange(bits, base.own) : steps.read(bits));
        return customs.sized ? entire(bits, state) : state;
      },
      write(w, state) {
        if (customs.sized) w.golomb(state[0], LENGTH_ORDER);
        steps.write(w, state.own);
      },
    };
    return { custom, initial };
  }

  const customs: Customs = {
    identity: standIn ? standIns.identity : identity,
    sized: false,
    own(type) {
      const { name, version, config, like } = type;
      if (like && standIn) return undefined;
      const serializer = Object.hasOwn(given, name) ? given[name] : undefined;
      const steps =
        serializer?.(JSON.parse(config || "null"), version) ?? refuse(`the serializer "${name}" is not given`);
      if (!like && !("initial" in steps)) refuse(`the serializer "${name}" needs an initial value`);
      made.set(serializerOf(type), steps);
      return make(type);
    },
    server: (type) => (type.standsIn ? undefined : make(type)),
  };
  return customs;
}
