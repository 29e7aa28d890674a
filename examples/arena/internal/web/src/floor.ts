// The arena from above. The game's y is up, and SVG's is down.

import type { Client, PawnFields, PillarFields, Replica, Vec2 } from "../schema.ts";
import { find } from "./dom.ts";
import { stops } from "./rules.ts";

export const floor = find(SVGSVGElement, "#floor");
const scenery = find(SVGGElement, "#scenery");
const actors = find(SVGGElement, "#actors");

/** The game's point under a pointer. */
export function pointAt({ clientX, clientY }: MouseEvent): Vec2 {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(floor.getScreenCTM()?.inverse());
  return { x, y: -y };
}

function place(shape: SVGElement, { x, y }: Vec2, scale = 1): void {
  shape.setAttribute("transform", `translate(${x} ${-y}) scale(${scale})`);
}

/** Keeps a shape on the floor for each of a client's objects. */
export class Painter {
  readonly #client: Client;
  readonly #shapes = new Map<Replica, SVGElement>();

  constructor(client: Client) {
    this.#client = client;
    scenery.replaceChildren();
    actors.replaceChildren();
    const shownRemove = (object: Replica) => {
      this.#shapes.get(object)?.remove();
      this.#shapes.delete(object);
    };
    client.watch("Pillar", {
      shownSpawn: (pillar) => place(this.#add(pillar, scenery), pillar.fields.position, pillar.fields.radius),
      shownRemove,
    });
    client.watch("Medkit", {
      shownSpawn: (medkit) => place(this.#add(medkit, scenery), medkit.fields.position),
      shownRemove,
    });
    client.watch("Bolt", { shownSpawn: (bolt) => this.#add(bolt, actors), shownRemove });
    client.watch("Pawn", {
      shownSpawn: (pawn) => {
        const shape = this.#add(pawn, actors);
        shape.classList.toggle("own", pawn.owned);
        find(SVGTextElement, "text", shape).textContent = pawn.fields.name;
      },
      shownRemove,
    });
  }

  /** Moves what moves. The player's own pawn and bolts are predicted, and all else is from the shown time. */
  paint(pillars: readonly PillarFields[], ownAim: number): void {
    const others: PawnFields[] = [];
    for (const pawn of this.#client.allShown("Pawn")) {
      const { shown, owned } = pawn;
      const shape = this.#shapes.get(pawn) as SVGElement;
      place(shape, shown.position);
      find(SVGElement, ".muzzle", shape).setAttribute("transform", `rotate(${-(owned ? ownAim : shown.aim)})`);
      find(SVGElement, ".health", shape).setAttribute("width", `${shown.health / 50}`);
      if (!owned) others.push(shown);
    }
    for (const bolt of this.#client.allShown("Bolt")) {
      const { position } = bolt.shown;
      const shape = this.#shapes.get(bolt) as SVGElement;
      place(shape, position);
      // The player sees its own bolt hit a round trip before the server removes it.
      if (bolt.owned && stops(position, pillars, others)) shape.remove();
    }
  }

  /** Copies the page's template for the object's class. */
  #add(object: Replica, layer: SVGGElement): SVGElement {
    const kind = object.className.toLowerCase();
    const shape = find(SVGElement, `#${kind}`).cloneNode(true) as SVGElement;
    shape.removeAttribute("id");
    shape.classList.add(kind);
    this.#shapes.set(object, layer.appendChild(shape));
    return shape;
  }
}
