// A game for browser_test.go, on the export of echoDesign. It draws no frames, so the client updates itself.

import * as schema from "./schema.mjs";

Object.assign(globalThis, schema, {
  /** Connects over a link. `log` then lists the client's events, and `pongs` the pings that came back unchanged. */
  play(link) {
    globalThis.client?.close();
    const client = schema.connect(link, { timeout: 60_000 });
    const [log, pongs] = [[], []];
    for (const name of ["connect", "reconnecting", "reconnected", "error"]) client.on(name, () => log.push(name));
    client.on("disconnect", ({ reason, detail }) => log.push(`${reason}: ${detail}`));
    client.watch("Seat", {
      spawn(seat) {
        if (!seat.owned) return;
        log.push("spawn");
        globalThis.seat = seat;
      },
      calls: {
        Pong: (_seat, { data }) =>
          pongs.push(data.every((byte, i) => byte === (data[0] + i) % 256) ? data[0] : "damaged"),
      },
    });
    Object.assign(globalThis, { client, link, log, pongs, seat: undefined });
  },

  /** Each ping fills more than two packets. */
  ping(...numbers) {
    for (const n of numbers) globalThis.seat.call.Ping({ data: Uint8Array.from({ length: 3000 }, (_, i) => n + i) });
  },
});
