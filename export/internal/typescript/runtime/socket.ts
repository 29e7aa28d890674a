import type { ClientSettings, Disconnect, PacketLink } from "./api.ts";
import { type ClassTypes, ReplicationClient } from "./client.ts";
import type { SchemaInfo } from "./schema.ts";

/** After this many milliseconds with no frame, as in a hidden tab, a client updates itself. */
const UNATTENDED_AFTER = 100;
/** Beyond this many unsent bytes, packets are dropped, so that old ones do not pile up behind a slow line. */
const MOST_BUFFERED = 64 * 1024;
const MOST_QUEUED = 1024;

/** Each packet is one binary message. */
class SocketLink implements PacketLink {
  ended: Disconnect | undefined;
  #socket: WebSocket | undefined;
  #arrived: Uint8Array[] = [];

  open(url: string | URL, onActivity: () => void): void {
    const socket = new WebSocket(url);
    let opened = false;
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      opened = true;
    };
    socket.onmessage = ({ data }) => {
      if (typeof data === "string") this.ended ??= { reason: "link", detail: "the server sent text, and not packets" };
      else if (this.#arrived.push(new Uint8Array(data)) > MOST_QUEUED) this.#arrived.shift();
      onActivity();
    };
    socket.onclose = ({ code }) => {
      this.ended ??= closure(code, opened ? "the connection broke" : `cannot connect to ${url}`);
      onActivity();
    };
  }

  /** Whether a packet can be sent. */
  get ready(): boolean {
    return this.#socket?.readyState === WebSocket.OPEN && this.#socket.bufferedAmount < MOST_BUFFERED;
  }

  send(packet: Uint8Array<ArrayBuffer>): void {
    if (this.ready) this.#socket?.send(packet);
  }

  receive(): Uint8Array[] {
    return this.#arrived.splice(0);
  }

  close(): void {
    this.#socket?.close(1000);
  }
}

function closure(code: number, otherwise: string): Disconnect {
  if (code === 1000 || code === 1001) return { reason: "closed", detail: "the server closed the connection" };
  return code === 1013 ? { reason: "full", detail: "the server is full" } : { reason: "link", detail: otherwise };
}

export function dial<Classes extends ClassTypes<Classes>>(
  schema: SchemaInfo,
  url: string | URL,
  settings: ClientSettings,
): ReplicationClient<Classes> {
  const link = new SocketLink();
  const client = new ReplicationClient<Classes>(schema, link, settings);
  // Browsers slow a hidden tab's timers, but not its messages, so both are used.
  const attend = () => {
    if (performance.now() - client.receivedAt >= UNATTENDED_AFTER) client.update();
  };
  link.open(url, attend);
  const timer = setInterval(attend, UNATTENDED_AFTER / 2);
  client.on("disconnect", () => clearInterval(timer));
  return client;
}
