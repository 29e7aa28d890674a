// The arena from above. The game's y is up, and SVG's is down.

import type { Client, Pawn, Replica, Vec2 } from "../schema.ts";
import { find } from "./dom.ts";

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
    const remove = (object: Replica) => {
      this.#shapes.get(object)?.remove();
      this.#shapes.delete(object);
    };
    client.watch("Pillar", {
      spawn: (pillar) => place(this.#add(pillar, scenery), pillar.fields.position, pillar.fields.radius),
      remove,
    });
    client.watch("Medkit", { spawn: (medkit) => place(this.#add(medkit, scenery), medkit.fields.position), remove });
    client.watch("Bolt", { spawn: (bolt) => this.#add(bolt, actors), remove });
    client.watch("Pawn", {
      spawn: (pawn) => {
        const shape = this.#add(pawn, actors);
        shape.classList.toggle("own", pawn.owned);
        find(SVGTextElement, "text", shape).textContent = pawn.fields.name;
      },
      remove,
    });
  }

  /** Moves what moves: bolts as they are simulated, and other players as they are interpolated. */
  paint(): void {
    for (const bolt of this.#client.all("Bolt")) place(this.#shapes.get(bolt) as SVGElement, bolt.shown.position);
    for (const pawn of this.#client.all("Pawn")) if (!pawn.owned) this.paintPawn(pawn, pawn.shown);
  }

  paintPawn(pawn: Pawn, { position, aim }: { position: Vec2; aim: number }): void {
    const shape = this.#shapes.get(pawn) as SVGElement;
    place(shape, position);
    find(SVGElement, ".muzzle", shape).setAttribute("transform", `rotate(${-aim})`);
    find(SVGElement, ".health", shape).setAttribute("width", `${pawn.fields.health / 50}`);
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
