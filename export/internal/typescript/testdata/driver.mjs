// Runs exported clients for the Go tests, through their public API alone. Each line of input is a request in JSON,
// and gets one line in answer.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

/** A game value as JSON. `gameValue` in values_test.go writes the same. */
function toJSON(value) {
  if (typeof value === "bigint") return { $int: String(value) };
  if (typeof value === "number") return Number.isFinite(value) ? value : { $float: String(value) };
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Uint8Array) return { $bytes: Buffer.from(value).toString("hex") };
  if (value instanceof Map) return { $map: toJSON([...value]) };
  if (Array.isArray(value)) return value.map(toJSON);
  if (Object.getPrototypeOf(value) !== Object.prototype) return { $ref: value.id };
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, toJSON(member)]));
}

function revive(_key, value) {
  if (value?.$int) return BigInt(value.$int);
  if (value?.$float) return Number(value.$float);
  if (value?.$bytes !== undefined) return new Uint8Array(Buffer.from(value.$bytes, "hex"));
  if (value?.$map) return new Map(value.$map);
  return value?.$ref ? { id: value.$ref } : value;
}

/** The twins of those in custom_test.go. */
const serializers = {
  stepped: ({ step }) => ({
    quantize: (x) => Math.trunc(x / step),
    dequantize: (n) => n * step,
    write: (w, n) => w.int(n),
    read: (r) => r.int(),
    readChange: (r, base) => base + r.int(),
  }),
  unlike: () => ({ ...serializers.label(), initial: "" }),
  label: () => ({ write: (w, text) => w.text(text), read: (r) => r.text(64) }),
};

let session;

/** `roots` are the classes that extend none, and `names` those of every field and call. */
async function open({ module, roots, names, recorded, custom, token, predicts }) {
  const { connectOver } = await import(pathToFileURL(module));
  const link = { recorded, arrived: [], sent: [], close() {} };
  link.send = (packet) => link.sent.push(Buffer.from(packet).toString("base64"));
  link.receive = () => link.arrived.splice(0);
  const client = connectOver(link, { token, serializers: custom ? serializers : undefined });

  const events = [];
  const note = (kind, { id }, name = "", value = null) => events.push({ kind, id, name, value: toJSON(value) });
  const each = (handler) => Object.fromEntries(names.map((name) => [name, (...rest) => handler(name, ...rest)]));
  for (const root of roots) {
    client.watch(root, {
      spawn: (object) => note("spawn", object),
      update: (object, changed) => note("update", object, [...changed].sort().join()),
      role: (object) => note("role", object, object.role),
      remove: (object, reason) => note("remove", object, reason),
      notify: each((name, object, old) => note("notify", object, name, old)),
      calls: each((name, object, args, tick) => note("call", object, name, [args, tick])),
    });
  }
  const Move = (runner, { by }, { edit }) => Object.assign(edit(runner), { x: runner.predicted.x + by, stride: by });
  if (predicts) client.watch("Runner", { predict: { Move } });
  session = { client, link, events, roots, errors: 0 };
  client.on("error", (error) => {
    session.errors++;
    session.lastError = error.message;
  });
  return {};
}

function frame({ now, packets, calls, shown }) {
  const { client, link, events, roots } = session;
  link.arrived = (packets ?? []).map((packet) => new Uint8Array(Buffer.from(packet, "base64")));
  client.receive(now);
  for (const { id, name, value } of calls ?? []) client.get(id).call[name](value);
  client.send(now);
  const objects = roots.flatMap((root) => client.all(root)).sort((a, b) => a.id - b.id);
  return {
    objects: objects.map((object) => {
      const { id, className, role, owned, stateTick } = object;
      return { id, className, role, owned, stateTick, fields: toJSON(shown ? object.shown : object.fields) };
    }),
    events: events.splice(0),
    synced: client.synced,
    errors: session.errors,
    lastError: session.lastError,
    sent: link.sent.splice(0),
    ended: client.ended,
    serverTime: client.serverTime,
  };
}

function processorMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** Plays frames on new clients, and returns the milliseconds of processor time that each round took. */
async function time({ module, frames, rounds, skip }) {
  const { connectOver } = await import(pathToFileURL(module));
  const batches = frames.map(({ packets }) => packets.map((packet) => new Uint8Array(Buffer.from(packet, "base64"))));
  return Array.from({ length: rounds }, () => {
    let next = 0;
    const client = connectOver({ recorded: true, receive: () => batches[next++], send() {}, close() {} });
    while (next < skip) client.update(frames[next].now);
    const start = processorMilliseconds();
    while (next < frames.length && !client.ended) client.update(frames[next].now);
    const took = processorMilliseconds() - start;
    if (next < frames.length || client.stats.packetsMalformed > 0) throw new Error("the recording did not play");
    return took;
  });
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line, revive);
  console.log(JSON.stringify(await { open, frame, time }[request.op](request)));
}
