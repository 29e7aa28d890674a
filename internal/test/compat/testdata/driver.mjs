// Runs a TypeScript client for the Go tests, and reports what its game sees in the form of docs/conformance.
// Each line of input is a request in JSON, and gets one line in answer.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

/** The members of vectors and rotations. No struct of a case has just these. */
const AXES = ["x,y", "x,y,z", "x,y,z,w", "pitch,yaw,roll"].map((names) => names.split(","));

/** JSON that is written already. */
class Written {
  constructor(text) {
    this.text = text;
  }
}

const listOf = (items) => `[${items.map(write).join()}]`;
const objectOf = (pairs) => `{${pairs.map(([key, item]) => `${JSON.stringify(String(key))}:${write(item)}`).join()}}`;

/** Writes a game value as JSON. JSON.stringify cannot write a bigint. */
function write(value) {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number" && !Number.isFinite(value)) return `"${value}"`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  if (value instanceof Written) return value.text;
  if (value instanceof Uint8Array) return `"${Buffer.from(value).toString("base64")}"`;
  if (value instanceof Map) return objectOf([...value]);
  if (Array.isArray(value)) return listOf(value);
  if (Object.getPrototypeOf(value) !== Object.prototype) return String(value.id); // a reference
  const keys = Object.keys(value);
  const axes = AXES.find((names) => names.length === keys.length && names.every((name) => name in value));
  if (axes) return listOf(axes.map((name) => value[name]));
  if (keys.join() === "kind,value") return objectOf([[value.kind, value.value]]);
  return objectOf(Object.entries(value));
}

const members = (values, names = Object.keys(values)) => new Written(objectOf(names.map((name) => [name, values[name]])));

/** The twins of randomgame.Serializers. */
const serializers = {
  stepped: ({ step }) => ({
    quantize: (x) => Math.trunc(x / step),
    dequantize: (n) => n * step,
    write: (w, n) => w.int(n),
    read: (r) => r.int(),
    readChange: (r, base) => base + r.int(),
  }),
  label: () => ({ write: (w, text) => w.text(text), read: (r) => r.text(64) }),
};

let session;

/** `roots` are the classes that extend none, and `names` those of every field and call. */
async function open({ module, name, roots, names, recorded, custom }) {
  const exported = await import(pathToFileURL(module));
  const { connectOver } = exported.clients?.[name] ?? exported;
  const link = { recorded, arrived: [], sent: [], close() {} };
  link.send = (packet) => link.sent.push(packet);
  link.receive = () => link.arrived.splice(0);
  const client = connectOver(link, { serializers: custom ? serializers : undefined });

  const events = [];
  const note = (kind, { id }, rest) => events.push(members({ kind, id, ...rest }));
  const each = (handler) => Object.fromEntries(names.map((name) => [name, (...rest) => handler(name, ...rest)]));
  for (const root of roots) {
    client.watch(root, {
      spawn: (o) =>
        note("spawn", o, { name: o.className, tick: o.stateTick, role: o.role, owned: o.owned, values: members(o.fields) }),
      update: (o, changed) => note("update", o, { tick: o.stateTick, values: members(o.fields, changed) }),
      role: (o) => note("role", o, { role: o.role }),
      remove: (o, reason) => note("remove", o, { name: reason }),
      notify: each((name, o, old) => note("notify", o, { name, values: old })),
      calls: each((name, o, args, tick) => note("call", o, { name, tick, values: members(args) })),
    });
  }
  session = { client, link, events, roots, error: "" };
  client.on("error", (error) => {
    session.error = error.message;
  });
  return {};
}

/** `echo` names a call that each owned object makes, with its own fields as the arguments. */
function frame({ ms, packets, listObjects, echo }) {
  const { client, link, events, roots } = session;
  link.arrived = (packets ?? []).map((packet) => new Uint8Array(Buffer.from(packet, "base64")));
  client.receive(ms);
  const all = roots.flatMap((root) => client.all(root)).sort((a, b) => a.id - b.id);
  for (const o of all) if (echo && o.owned) o.call[echo](o.fields);
  client.send(ms);
  const describe = (o) => ({ id: o.id, class: o.className, tick: o.stateTick, role: o.role, owned: o.owned, values: members(o.fields) });
  return {
    events: events.splice(0),
    objects: listObjects ? all.map(describe) : null,
    synced: client.synced,
    sent: link.sent.splice(0),
    error: session.error,
    ended: client.ended?.reason,
  };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(write(await { open, frame }[request.op](request)));
}
