// A game on the TypeScript client, which does what each line of input asks. See client_test.go.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const MOST_REPORTED = 4;

const arrived = [];
const sent = [];
const events = [];
let client;

const note = (kind, { id }, more = "") => events.push(`${kind} ${id}${more}`);
const target = ({ fields }) => (fields.target ? ` target ${fields.target.id}` : "");

const actions = {
  async open({ module, settings = {} }) {
    const { connectOver } = await import(pathToFileURL(module));
    const link = {
      send: (packet) => sent.push(Buffer.from(packet).toString("base64")),
      receive: () => arrived.splice(0),
      close() {},
    };
    client = connectOver(link, { timeline: settings.timeline, delay: settings.delay_ms, maxDelay: settings.max_delay_ms });
  },
  frame({ ms = 0, packets = [] }) {
    arrived.push(...packets.map((packet) => new Uint8Array(Buffer.from(packet, "base64"))));
    client.update(ms);
  },
  watch({ in_first_hook: inFirstHook }) {
    client.watch("Thing", {
      spawn(thing) {
        note("spawn", thing, target(thing));
        const action = actions[inFirstHook];
        inFirstHook = undefined;
        action?.({});
      },
      update: (thing) => note("update", thing, target(thing)),
      remove: (thing, why) => note("remove", thing, ` ${why}`),
      shownSpawn: (thing) => note("shown_spawn", thing),
      shownRemove: (thing, why) => note("shown_remove", thing, ` ${why}`),
      calls: { Boom: (thing) => note("call", thing) },
      shownCalls: { Boom: (thing) => note("shown_call", thing) },
    });
  },
  upload({ id, count }) {
    for (let i = 0; i < count; i++) client.get(id).call.Upload({ data: new Uint8Array(1000) });
  },
  forget: ({ id }) => client.forget(client.get(id)),
  close: () => client.close(),
};

function describe({ id, shown: { x, alive, target, friends, trail } }) {
  return { id, x, alive, target: target?.id, friends: friends.filter(Boolean).length, trail };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  await actions[request.do](request);
  const all = client.all("Thing");
  const report = {
    sent: sent.splice(0),
    events: events.splice(0),
    shown: client.allShown("Thing").slice(0, MOST_REPORTED).map(describe),
    objects: all.length,
    replicated: all.filter((thing) => thing.replicated).length,
    shownTick: client.shownTick,
    shownMs: client.shownTime,
    serverMs: client.serverTime,
    delayMs: client.delay,
    settled: client.settled,
    callsDropped: client.stats.callsDropped,
  };
  console.log(JSON.stringify(report));
}
