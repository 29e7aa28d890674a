import type { Disconnect, PacketLink } from "./api.ts";

/** Beyond this many unsent bytes, packets are dropped, so that old ones do not pile up behind a slow line. */
const MOST_BUFFERED = 64 * 1024;
export const MOST_QUEUED = 1024;

/** A link whose packets wait in a queue until the client takes them. */
export interface QueuedLink extends PacketLink {
  ended?: Disconnect | undefined;
  arrive(packet: Uint8Array): void;
  end(why: "closed" | "full" | "link"): void;
}

export function queuedLink(url: string | URL, send: PacketLink["send"], close: () => void): QueuedLink {
  const arrived: Uint8Array[] = [];
  const details = {
    closed: "the server closed the connection",
    full: "the server is full",
    link: `the connection to ${url} failed`,
  };
  const link: QueuedLink = {
    send,
    close,
    receive: () => arrived.splice(0),
    arrive(packet) {
      if (arrived.push(packet) > MOST_QUEUED) arrived.shift();
      link.wake?.();
    },
    end(reason) {
      link.ended ??= { reason, detail: details[reason] };
      link.wake?.();
    },
  };
  return link;
}

/** Opens a WebSocket, on which each packet is one binary message. */
export function overWebSocket(url: string | URL): PacketLink {
  const socket = new WebSocket(url);
  const send: PacketLink["send"] = (packet) => {
    if (socket.readyState === WebSocket.OPEN && socket.bufferedAmount < MOST_BUFFERED) socket.send(packet);
  };
  const link = queuedLink(url, send, () => socket.close(1000));
  socket.binaryType = "arraybuffer";
  // Text becomes an empty packet, which is malformed.
  socket.onmessage = ({ data }) => link.arrive(new Uint8Array(typeof data === "string" ? [] : data));
  socket.onclose = ({ code }) => link.end(code === 1000 || code === 1001 ? "closed" : code === 1013 ? "full" : "link");
  return link;
}
