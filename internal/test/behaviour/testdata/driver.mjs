// A game on the TypeScript client, which does what each line of input asks. See client_test.go.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const MOST_REPORTED = 4;

const arrived = [];
const sent = [];
const events = [];
let client;
let itemChanges;
/** The last `steer`. Its count is how many inputs are left to make. */
let steering;

const note = (kind, { id }, more = "") => events.push(`${kind} ${id}${more}`);
const target = ({ fields }) => (fields.target ? ` target ${fields.target.id}` : "");

const actions = {
  async open({ module, settings = {} }) {
    const exported = await import(pathToFileURL(module));
    itemChanges = exported.itemChanges;
    steering = {};
    const link = {
      send: (packet) => sent.push(Buffer.from(packet).toString("base64")),
      receive: () => arrived.splice(0),
      close() {},
    };
    const { timeline, delay_ms: delay, max_delay_ms: maxDelay } = settings;
    client = exported.connectOver(link, { timeline: timeline ? exported.timeline : undefined, delay, maxDelay });
    client.watch("Bolt", {
      spawn: (bolt) => note("bolt_arrived", bolt),
      shownSpawn: (bolt) => note("bolt_shown", bolt),
      shownRemove: (bolt, why) => note(`bolt_${why}`, bolt),
    });
  },
  frame({ ms = 0, packets = [] }) {
    arrived.push(...packets.map((packet) => new Uint8Array(Buffer.from(packet, "base64"))));
    client.receive(ms);
    for (const _ of client.inputsDue()) {
      const { id, move = 0, fire = false, count = 0 } = steering;
      if (count > 0) client.get(id).call.Move({ by: move, fire });
      steering = { id, move, count: count - 1 };
    }
    client.send(ms);
  },
  steer(request) {
    steering = request;
  },
  predict() {
    client.watch("Bolt", { matchSpawn: (guess, real) => guess.input === real.input });
    client.watch("Thing", {
      predict: {
        Move(thing, { by, fire }, { replayed, edit, spawn }) {
          if (!replayed) note("input", thing);
          const { target, alive, last_input } = thing.predicted;
          edit(thing).x += by;
          if (target) edit(target).x += by;
          if (fire && !alive) spawn("Bolt", { input: last_input });
        },
      },
    });
  },
  watch_items({ on_spawn: notifyOnSpawn }) {
    const tags = (thing, old) => {
      for (const change of itemChanges(old, thing.fields.tags)) {
        note("item", thing, ` ${change.kind} ${change.key} ${change.value ?? change.old}`);
      }
    };
    client.watch("Thing", { notifyOnSpawn, notify: { tags } });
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

function describe({ id, predicted, shown: { x, alive, target, friends, trail } }) {
  return { id, x, alive, target: target?.id, friends: friends.filter(Boolean).length, trail, predicted: predicted.x };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  await actions[request.do](request);
  const all = client.all("Thing");
  const report = {
    sent: sent.splice(0),
    events: events.splice(0),
    shown: client.allShown("Thing").slice(0, MOST_REPORTED).map(describe),
    bolts: client.allShown("Bolt").map((bolt) => bolt.shown.x),
    ended: client.ended?.detail,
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
