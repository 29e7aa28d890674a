// Packets as WebTransport datagrams. docs/transports.md has their form.

import type { PacketLink } from "./api.ts";
import { MOST_QUEUED, overWebSocket, queuedLink } from "./socket.ts";

// A datagram's first byte. After that of a half comes a number of 4 bytes, which the other half shares.
const WHOLE_DATAGRAM = 0;
const FIRST_HALF = 1;
const SECOND_HALF = 2;
const LAST_DATAGRAM = 3;

const HALF_HEADER = 5;
const FULL_CLOSE_CODE = 1;

/** In milliseconds. It is half of what an attempt to resume may take. */
const FALL_BACK_AFTER = 1500;
/** How long the last packets have to leave, in milliseconds. */
const LINGER = 1000;

interface WebTransportSettings {
  /** The WebSocket URL to use where WebTransport is missing or blocked. The default is the same URL with `wss:`. */
  readonly fallback?: string | URL | false;
  /** How long to wait for WebTransport first, in milliseconds. The default is 1,500. */
  readonly fallbackAfter?: number;
  /** The SHA-256 of a self-signed certificate, in hex. */
  readonly certificateHash?: string;
}

/** Opens a WebTransport session, or else a WebSocket. `transport` says which, once that is settled. */
export function overWebTransport(
  url: string | URL,
  settings: WebTransportSettings = {},
): PacketLink & { readonly transport: "webtransport" | "websocket" | undefined } {
  const { fallback = String(url).replace(/^https/, "wss"), fallbackAfter = FALL_BACK_AFTER } = settings;
  let current: PacketLink | undefined;
  let opened = false;
  let fellBack = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function fallBack(): void {
    clearTimeout(timer);
    if (opened || fellBack || fallback === false) return;
    fellBack = true;
    current?.close();
    current = overWebSocket(fallback);
    current.wake = () => link.wake?.();
  }
  const link = {
    wake: undefined as PacketLink["wake"],
    get transport() {
      return fellBack ? "websocket" : opened ? "webtransport" : undefined;
    },
    get ended() {
      return current ? current.ended : ({ reason: "link", detail: "this browser has no WebTransport" } as const);
    },
    send: (packet: Uint8Array<ArrayBuffer>) => current?.send(packet),
    receive: () => current?.receive() ?? [],
    close() {
      opened = true; // so that nothing falls back
      clearTimeout(timer);
      current?.close();
    },
  };

  if (typeof WebTransport === "undefined") {
    fallBack();
    return link;
  }
  const session = openSession(url, settings.certificateHash, () => {
    opened = true;
  });
  session.wake = () => {
    if (session.ended) fallBack();
    link.wake?.();
  };
  current = session;
  timer = setTimeout(fallBack, fallbackAfter);
  return link;
}

function openSession(url: string | URL, certificateHash: string | undefined, onOpen: () => void): PacketLink {
  const value = Uint8Array.from(certificateHash?.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  const session = new WebTransport(
    url,
    certificateHash ? { serverCertificateHashes: [{ algorithm: "sha-256", value }] } : {},
  );
  const { datagrams } = session;
  let writer: WritableStreamDefaultWriter | undefined;
  let splits = 0;
  let half: Uint8Array | undefined;

  // A failed write is a lost packet. `closed` tells if the session is over.
  const write = (...bytes: number[]) => writer?.write(new Uint8Array(bytes)).catch(() => {});

  function send(packet: Uint8Array): void {
    if (1 + packet.length <= datagrams.maxDatagramSize) {
      write(WHOLE_DATAGRAM, ...packet);
      return;
    }
    const number = new Uint8Array(Uint32Array.of(++splits).buffer);
    const middle = packet.length >> 1;
    write(FIRST_HALF, ...number, ...packet.subarray(0, middle));
    write(SECOND_HALF, ...number, ...packet.subarray(middle));
  }

  function take(datagram: Uint8Array): void {
    const [tag] = datagram;
    if (tag === WHOLE_DATAGRAM && datagram.length > 1) link.arrive(datagram.subarray(1));
    if (tag === LAST_DATAGRAM) {
      link.end("closed");
      session.close();
    }
    if (tag !== FIRST_HALF && tag !== SECOND_HALF) return;
    const other = half;
    const completes =
      other && other[0] !== tag && other.subarray(1, HALF_HEADER).every((byte, i) => byte === datagram[i + 1]);
    half = completes ? undefined : datagram;
    if (!completes) return;
    const [first, second] = tag === FIRST_HALF ? [datagram, other] : [other, datagram];
    link.arrive(new Uint8Array([...first.subarray(HALF_HEADER), ...second.subarray(HALF_HEADER)]));
  }

  async function run(): Promise<void> {
    await session.ready;
    datagrams.incomingHighWaterMark = MOST_QUEUED; // or a long frame would lose all but one
    // By default Chromium takes few datagrams at a time, and the rest wait for the page's thread. With long frames
    // that queue grows without end, and so does the round trip. Browsers know the limit by one of these two names.
    Object.assign(datagrams, { outgoingHighWaterMark: MOST_QUEUED, outgoingMaxBufferedDatagrams: MOST_QUEUED });
    // Newer browsers have the first of these, and older ones the second.
    writer = (
      (datagrams as { createWritable?(): WritableStream }).createWritable?.() ?? datagrams.writable
    ).getWriter();
    onOpen();
    const reader = datagrams.readable.getReader();
    for (let next = await reader.read(); !next.done; next = await reader.read()) take(next.value);
  }

  const link = queuedLink(url, send, () => {
    write(LAST_DATAGRAM);
    setTimeout(() => session.close(), writer ? LINGER : 0);
  });
  run().catch(() => {}); // `closed` has the cause
  session.closed.then(
    ({ closeCode }) => link.end(closeCode === FULL_CLOSE_CODE ? "full" : "closed"),
    () => link.end("link"),
  );
  return link;
}
