// Joining, the frame loop, and leaving.

import { connect } from "../schema.ts";
import { inputAt } from "./controls.ts";
import { find } from "./dom.ts";
import { Painter } from "./floor.ts";
import { fillPanel } from "./panel.ts";
import { Pilot } from "./pilot.ts";

const joinForm = find(HTMLFormElement, "#join");
const problem = find(HTMLElement, "#problem");
const line = find(HTMLInputElement, "#line");
const link = find(HTMLElement, "#link");

/** Set while the player has a pawn. */
let pilot: Pilot | undefined;

function play(name: string): void {
  const url = new URL("play", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const client = connect(url, { token: name });
  const painter = new Painter(client);
  fillPanel(client);
  client.watch("Pawn", {
    spawn(pawn) {
      if (pawn.role !== "autonomous") return;
      pilot = new Pilot(client, pawn);
      line.disabled = false;
    },
  });
  const leave = () => client.close();
  addEventListener("pagehide", leave);
  client.on("disconnect", ({ reason, detail }) => {
    removeEventListener("pagehide", leave);
    pilot = undefined;
    line.disabled = true;
    link.textContent = "";
    problem.textContent = reason === "schema" ? `Reload this page: ${detail}` : detail;
    joinForm.hidden = false;
  });

  function frame(): void {
    const now = performance.now();
    client.receive(now);
    if (client.ended) return;
    if (pilot) {
      const input = inputAt(pilot.position(now));
      pilot.steer(now, input);
      painter.paintPawn(pilot.pawn, { position: pilot.position(now), aim: input.aim });
      link.textContent = `Round trip ${Math.round(client.stats.roundTrip)} ms.`;
    }
    client.send(now);
    painter.paint();
    requestAnimationFrame(frame);
  }
  frame();
}

joinForm.addEventListener("submit", (event) => {
  event.preventDefault();
  joinForm.hidden = true;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  play(find(HTMLInputElement, "#name").value);
});

find(HTMLFormElement, "#say").addEventListener("submit", (event) => {
  event.preventDefault();
  if (line.value) pilot?.pawn.call.Say({ text: line.value });
  line.value = "";
  line.blur();
});

addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !pilot || event.target === line) return;
  event.preventDefault(); // or it would submit the empty line
  line.focus();
});
