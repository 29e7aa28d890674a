// Joining, the frame loop, and leaving.

import { type Client, connect, joinRoom, timeline } from "../schema.ts";
import { inputAt } from "./controls.ts";
import { find } from "./dom.ts";
import { Painter } from "./floor.ts";
import { fillPanel } from "./panel.ts";
import { act, ORIGIN } from "./rules.ts";

const joinForm = find(HTMLFormElement, "#join");
const problem = find(HTMLElement, "#problem");
const line = find(HTMLInputElement, "#line");
const link = find(HTMLElement, "#link");

/** Set while the player is in a match. */
let playing: Client | undefined;

function play(name: string): void {
  const url = new URL("play", location.href);
  url.protocol = url.protocol.replace("http", "ws");
  const room = new URLSearchParams(location.search).get("room") ?? "";
  const client = connect(joinRoom(url, { room, token: name }), { timeline });
  const painter = new Painter(client);
  const pillars = () => client.all("Pillar").map((pillar) => pillar.fields);
  fillPanel(client);
  client.watch("Pawn", {
    predict: {
      Move(pawn, { input }, { edit, spawn }) {
        const bolt = act(edit(pawn), input, pillars());
        if (bolt) spawn("Bolt", bolt);
      },
    },
  });
  client.watch("Bolt", { matchSpawn: (guess, real) => guess.input === real.input });
  client.on("synced", () => {
    playing = client;
    line.disabled = false;
  });
  const leave = () => client.close();
  addEventListener("pagehide", leave);
  client.on("disconnect", ({ reason, detail }) => {
    removeEventListener("pagehide", leave);
    playing = undefined;
    line.disabled = true;
    link.textContent = "";
    problem.textContent = reason === "schema" ? `Reload this page: ${detail}` : detail;
    joinForm.hidden = false;
  });

  function frame(): void {
    client.receive();
    if (client.ended) return;
    const own = client.all("Pawn").find((pawn) => pawn.owned);
    const input = inputAt(own?.shown.position ?? ORIGIN);
    for (const _tick of client.inputsDue()) own?.call.Move({ input });
    client.send();
    painter.paint(pillars(), input.aim);
    link.textContent = client.reconnecting ? "Reconnecting…" : `Round trip ${Math.round(client.stats.roundTrip)} ms.`;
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
  if (line.value) playing?.all("Room")[0]?.call.Say({ text: line.value });
  line.value = "";
  line.blur();
});

addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !playing || event.target === line) return;
  event.preventDefault(); // or it would submit the empty line
  line.focus();
});
