// The scores and the chat. What players write enters the page only as text nodes.

import type { Client, ScoreFields } from "../schema.ts";
import { find } from "./dom.ts";

const CHAT_LINES = 10;

const scores = find(HTMLTableSectionElement, "#scores");
const chat = find(HTMLOListElement, "#chat");

export function fillPanel(client: Client): void {
  const rank = () => showScores(client.all("Score").map((score) => score.fields));
  client.watch("Score", { spawn: rank, update: rank, remove: rank });
  client.watch("Room", { shownCalls: { Chat: (_room, { speaker, text }) => showLine(speaker, text) } });
}

function showScores(all: ScoreFields[]): void {
  all.sort((a, b) => Number(b.kills - a.kills) || Number(a.deaths - b.deaths) || a.name.localeCompare(b.name));
  scores.replaceChildren();
  for (const { name, kills, deaths } of all) {
    const row = scores.insertRow();
    for (const value of [name, kills, deaths]) row.insertCell().append(`${value}`);
  }
}

/** The game's own lines have no speaker. */
function showLine(speaker: string, text: string): void {
  const line = chat.appendChild(document.createElement("li"));
  line.classList.toggle("notice", speaker === "");
  line.appendChild(document.createElement("bdi")).append(speaker);
  line.append(text);
  if (chat.children.length > CHAT_LINES) chat.firstElementChild?.remove();
}
