// The keyboard and the mouse.

import type { Input, Vec2 } from "../schema.ts";
import { floor, pointAt } from "./floor.ts";
import { bearing, ORIGIN } from "./rules.ts";

/** Keys by their place on the keyboard, and "Pointer". */
const held = new Set<string>();
let pointer = ORIGIN;

addEventListener("keydown", (event) => {
  if (!(event.target instanceof HTMLInputElement)) held.add(event.code);
});
addEventListener("keyup", (event) => held.delete(event.code));
floor.addEventListener("pointerdown", () => held.add("Pointer"));
addEventListener("pointerup", () => held.delete("Pointer"));
addEventListener("pointermove", (event) => {
  pointer = pointAt(event);
});
// The release of a key that is down may now go elsewhere.
addEventListener("blur", () => held.clear());

function down(...keys: string[]): number {
  return keys.some((key) => held.has(key)) ? 1 : 0;
}

/** What a player who stands there is doing now. */
export function inputAt(position: Vec2): Input {
  return {
    right: down("KeyD", "ArrowRight") - down("KeyA", "ArrowLeft"),
    up: down("KeyW", "ArrowUp") - down("KeyS", "ArrowDown"),
    aim: bearing(position, pointer),
    fire: down("Space", "Pointer") > 0,
  };
}
