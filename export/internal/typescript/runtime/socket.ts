import type { ClientSettings, Disconnect, PacketLink } from "./api.ts";
import { type ClassTypes, ReplicationClient } from "./client.ts";
import type { OwnSchema } from "./schema.ts";

/** After this many milliseconds with no frame, as in a hidden tab, a client updates itself. */
const UNATTENDED_AFTER = 100;
/** Beyond this many unsent bytes, packets are dropped, so that old ones do not pile up behind a slow line. */
const MOST_BUFFERED = 64 * 1024;
const MOST_QUEUED = 1024;

const CLOSED: Disconnect = { reason: "closed", detail: "the server closed the connection" };
/** By a WebSocket's close code. */
const CLOSURES: Record<number, Disconnect> = {
  1000: CLOSED,
  1001: CLOSED,
  1013: { reason: "full", detail: "the server is full" },
};

/** Connects over a WebSocket, on which each packet is one binary message. */
export function dial<Classes extends ClassTypes<Classes>>(
  schema: OwnSchema,
  url: string | URL,
  settings: ClientSettings,
): ReplicationClient<Classes> {
  const arrived: Uint8Array[] = [];
  const link: PacketLink & { ended?: Disconnect } = {
    send(packet) {
      if (socket.readyState === WebSocket.OPEN && socket.bufferedAmount < MOST_BUFFERED) socket.send(packet);
    },
    receive: () => arrived.splice(0),
    close: () => socket.close(1000),
  };
  const client = new ReplicationClient<Classes>(schema, link, settings);
  const socket = new WebSocket(url);

  // Browsers slow a hidden tab's timers, but not its messages, so both are used.
  const attend = () => {
    if (performance.now() - client.receivedAt >= UNATTENDED_AFTER) client.update();
  };
  const timer = setInterval(attend, UNATTENDED_AFTER / 2);
  client.on("disconnect", () => clearInterval(timer));

  socket.binaryType = "arraybuffer";
  socket.onmessage = ({ data }) => {
    // Text becomes an empty packet, which is malformed.
    if (arrived.push(new Uint8Array(typeof data === "string" ? [] : data)) > MOST_QUEUED) arrived.shift();
    attend();
  };
  socket.onclose = ({ code }) => {
    link.ended = CLOSURES[code] ?? { reason: "link", detail: `the connection to ${url} failed` };
    attend();
  };
  return client;
}
