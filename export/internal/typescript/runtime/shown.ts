// What the game is shown of an object that is smoothed, simulated, predicted or on a timeline.

import type { Entity } from "./entity.ts";
import type { Plain } from "./types.ts";
import { show } from "./values.ts";

/** Gives some of an object's values in the game's form. Those that are `late` refer to the objects that are shown. */
export function shownFields(entity: Entity, values: readonly Plain[], late: boolean): object {
  const { find, findShown } = entity.around;
  const shown = { ...entity.fields };
  for (const [i, { name, type }] of entity.body.fields.entries()) {
    if (values[i] !== entity.values[i] || (late && type.refers))
      shown[name] = show(type, values[i], late ? findShown : find);
  }
  return shown;
}
