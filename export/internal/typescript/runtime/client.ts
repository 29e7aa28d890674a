import type { ClassTypes, ClientEvents, ClientSettings, Disconnect, LinkStats, PacketLink, Replica } from "./api.ts";
import { BitReader, BitWriter, refuse } from "./bits.ts";
import { Channel, type PacketHeader, WINDOW } from "./channel.ts";
import { ServerClock, wholeTick } from "./clock.ts";
import { ACCEPTED, GOODBYE, goodbyePacket, readGoodbye } from "./control.ts";
import { Handshake, tokenOctets } from "./handshake.ts";
import { writeState } from "./coder.ts";
import { asReceived, quantize } from "./states.ts";
import { callHead, MOST_PACKET_BYTES, Outbox } from "./outbox.ts";
import { type Contents, readBlocks, readCallMessage, readStateMessage } from "./records.ts";
import type { OwnSchema } from "./schema.ts";
import type { CallInfo, ClassInfo } from "./types.ts";
import type { Entity } from "./entity.ts";
import { Inputs } from "./inputs.ts";
import { READS_ACCURACY, USES_INPUTS } from "./uses.ts";
import { take } from "./values.ts";
import { CALL_STREAM, InStream, type OutFragment } from "./streams.ts";
import { type AnyHooks, guarded } from "./watchers.ts";
import { World } from "./world.ts";

// In milliseconds.
const HELLO_EVERY = 100;
const KEEP_ALIVE_EVERY = 250;
/** However often the game sends, this keeps it to half of what a server takes for a flood. */
const PACKET_EVERY = 2;

/** With this many packets of unknown fate, only bare headers are sent. */
const STALLED_AT = 512;
const MOST_PACKETS_A_FRAME = 4;
/** This many malformed packets, with no data accepted between them, end the connection. */
const MALFORMED_RUN = 16;

/** One connection to a server, and its copies of the objects that are relevant to it. */
export class ReplicationClient<Classes extends ClassTypes<Classes>> {
  readonly #schema: OwnSchema;
  readonly #link: PacketLink;
  readonly #timeout: number;
  readonly #clock: ServerClock;
  readonly #world: World;
  readonly #outbox = new Outbox();
  /** Undefined unless the schema has inputs. */
  readonly #inputs: Inputs | undefined;
  readonly #channel: Channel<OutFragment[]>;
  readonly #callStream = new InStream();
  readonly #stateStream = new InStream();
  readonly #counts = {
    packetsSent: 0,
    bytesSent: 0,
    packetsReceived: 0,
    bytesReceived: 0,
    packetsMalformed: 0,
    callsDropped: 0,
  };
  #listeners: (readonly [keyof ClientEvents, (detail: never) => void])[] = [];

  readonly #handshake: Handshake;
  #reconnecting = false;
  #synced = false;
  #ended: Disconnect | undefined;
  #receiving = false;
  #malformedRun = 0;
  #heardAt: number | undefined;
  #sentAt = -Infinity;
  #receivedAt = -Infinity;

  constructor(schema: OwnSchema, link: PacketLink, settings: ClientSettings) {
    this.#schema = schema;
    this.#link = link;
    this.#channel = new Channel(link.recorded ?? false);
    this.#handshake = new Handshake(schema, tokenOctets(settings.token));
    this.#timeout = settings.timeout ?? 10_000;
    this.#clock = new ServerClock(schema.info.tickRate, settings.delay, settings.blend);
    const timeline = settings.timeline?.(this.#clock, settings.maxDelay);
    this.#world = new World(this.#clock, timeline, (entity, place, args) => this.#call(entity, place, args));
    if (USES_INPUTS) this.#inputs = new Inputs(this.#world, this.#outbox, schema.info);
  }

  /** Whether the server has accepted the client, and the connection has not ended. */
  get connected(): boolean {
    return this.#handshake.agreed && !this.#ended;
  }

  /** Whether the link to a room is down, and the client is trying to resume. */
  get reconnecting(): boolean {
    return this.#reconnecting && !this.#ended;
  }

  /** The name of the room that the client was admitted to, if it came by `joinRoom`. */
  get room(): string | undefined {
    return this.#link.seat?.room;
  }

  /** The `version` of the server's schema, once connected. It is 0 if that has none. */
  get serverVersion(): number {
    return this.#handshake.serverVersion;
  }

  /** Whether every object that was relevant on the first tick has arrived. */
  get synced(): boolean {
    return this.#synced;
  }

  /** Whether no call is waiting to be sent, and the server has acknowledged every reliable one. */
  get settled(): boolean {
    return this.#outbox.settled && !(USES_INPUTS && this.#inputs?.waiting);
  }

  /** Why the connection ended, once it has. */
  get ended(): Disconnect | undefined {
    return this.#ended;
  }

  /** The newest server tick that has arrived, which estimates are for. */
  get newestTick(): number {
    return Math.max(this.#clock.newest, 0);
  }

  /** The server's time as of the last `receive`, in milliseconds from its tick 0. It never goes back. */
  get serverTime(): number {
    return this.#milliseconds(this.#clock.now.server);
  }

  /** The server tick that `smooth` fields are showing, never later than the newest to arrive. A call carries it. */
  get shownTick(): number {
    return wholeTick(this.#clock.now.shown);
  }

  /** The same with its fraction, in milliseconds from the server's tick 0. */
  get shownTime(): number {
    return this.#milliseconds(this.#clock.now.shown);
  }

  /** How far the shown time is kept behind the arriving ticks, in milliseconds. It changes only on a `timeline`. */
  get delay(): number {
    return this.#milliseconds(this.#clock.now.delay);
  }

  /** The time that the last `receive` was given. */
  get receivedAt(): number {
    return this.#receivedAt;
  }

  get stats(): LinkStats {
    return { ...this.#counts, roundTrip: this.#channel.roundTrip };
  }

  /** Adds a listener, and returns a function that removes it. */
  on<Name extends keyof ClientEvents>(name: Name, listener: ClientEvents[Name]): () => void {
    const entry = [name, listener] as const;
    this.#listeners = [...this.#listeners, entry];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== entry);
    };
  }

  /** Adds hooks for a class, and returns a function that removes them. `spawn` runs at once for those already there. */
  watch<Name extends keyof Classes & string>(className: Name, hooks: Classes[Name]["hooks"]): () => void {
    const known = this.#schema.info.classes.some(({ name }) => name === className);
    if (!known) refuse(`the schema has no class "${className}"`);
    return this.#world.watch(className, hooks as AnyHooks);
  }

  /** The objects of a class and of its subclasses, oldest first, torn-off ones included. */
  all<Name extends keyof Classes & string>(className: Name): Classes[Name]["object"][] {
    return [...this.#world.byId.values()].filter((entity) => entity.is(className));
  }

  /** The objects to draw. On a `timeline` they are those that existed at the shown time; otherwise this is `all`. */
  allShown<Name extends keyof Classes & string>(className: Name): Classes[Name]["object"][] {
    return [...this.#world.shown.values()].filter((entity) => entity.is(className));
  }

  get(id: number): Classes[keyof Classes]["object"] | undefined {
    return this.#world.byId.get(id);
  }

  /** Lets go of a torn-off object, which the client would otherwise keep. */
  forget(object: Replica): void {
    this.#world.forget(object.id);
  }

  /**
   * Yields once for each tick that has passed on the server, and makes up for 8 at most. Walk it on every frame, between
   * `receive` and `send`, and make one input for each object each time.
   */
  inputsDue(): Iterable<number> {
    return (USES_INPUTS && this.#inputs?.due()) || [];
  }

  /** Does `receive` and then `send`. Call it on every frame. Times are in milliseconds. */
  update(now = performance.now()): void {
    this.receive(now);
    this.send(now);
  }

  /** Applies what has arrived, and runs the hooks. */
  receive(now = performance.now()): void {
    if (this.#ended || this.#receiving) return;
    this.#receiving = true;
    try {
      this.#receivedAt = now;
      this.#heardAt ??= now;
      this.#clock.advance(now);
      this.#world.announce();
      // A welcome comes first, since pages and data mean nothing before it, then pages, and then data in order.
      const rank = (packet: Uint8Array) => {
        if (isControl(packet)) return packet[0] === GOODBYE ? WINDOW + 1 : packet[0] === ACCEPTED ? -2 : -1;
        return this.#channel.leadOf(packet);
      };
      const packets = this.#link.receive(now).sort((a, b) => rank(a) - rank(b));
      for (const packet of packets) if (!this.#ended) this.#take(packet, now);
      this.#watchLink(now);
      this.#world.timeline?.advance(now, this.#world.ended);
      if (USES_INPUTS && packets.length > 0) this.#inputs?.replay(this.#channel.roundTrip);
    } finally {
      this.#receiving = false;
    }
    this.#announceEnd();
  }

  /** Sends acknowledgements, and the calls made so far. */
  send(now = performance.now()): void {
    if (this.#ended || this.#link.recorded) return;
    const quiet = now - this.#sentAt;
    if (!this.#handshake.agreed) {
      if (quiet >= HELLO_EVERY) this.#transmit(this.#handshake.offer(), now);
      return;
    }
    const channel = this.#channel;
    const outbox = this.#outbox;
    if (USES_INPUTS && quiet >= PACKET_EVERY) this.#inputs?.flush();
    this.#counts.callsDropped += outbox.expire(now);
    // The loss of a fragment is known only when a later packet arrives.
    const probing = outbox.stream.pendingBits > 0 && quiet >= 1000 / this.#clock.tickRate;
    const most = Math.min(Math.floor(quiet / PACKET_EVERY), MOST_PACKETS_A_FRAME);
    for (let n = 0; n < most && channel.unknown < WINDOW - 1; n++) {
      const flowing = channel.unknown < STALLED_AT;
      const owed = n === 0 && (quiet >= KEEP_ALIVE_EVERY || (flowing && (channel.owesAck || probing)));
      if (!owed && !(flowing && outbox.ready)) return;
      this.#sendData(now, n, flowing);
    }
  }

  /**
   * Sends the calls that are waiting, says goodbye and closes the link. Nothing is repeated after that, so to be sure
   * of a reliable call, first wait until `settled`. However a connection ends, no `remove` hook runs: the objects keep
   * their last state, and are no longer `replicated`.
   */
  close(): void {
    if (USES_INPUTS) this.#inputs?.flush();
    for (let n = 0; this.connected && this.#outbox.ready && this.#channel.unknown < STALLED_AT; n++) {
      this.#sendData(this.#sentAt, n, true);
    }
    this.#end({ reason: "closed", detail: "the client closed the connection" }, true);
  }

  #call(entity: Entity, place: number, given: unknown): void {
    const { own, outgoing } = entity.layout;
    const mapped = outgoing[place];
    const isInput = mapped?.call.input !== undefined;
    if (!mapped || !entity.replicated || (USES_INPUTS && isInput && !entity.owned)) {
      this.#counts.callsDropped++;
      return;
    }
    if (this.#link.recorded) return;
    const call = (own as ClassInfo).calls[place] as CallInfo;
    // The game relies on the ranges of its own schema, whatever those of a later server.
    const args = call === mapped.call ? take(call.args, given) : asReceived(call.args, take(call.args, given));
    if (USES_INPUTS && isInput) {
      this.#inputs?.add(entity, call, args, mapped);
      return;
    }
    const { stamp } = this.#clock;
    const body = callHead(entity, this.#world.layouts.length, mapped.call, stamp);
    writeState(body, mapped.call.args, quantize(mapped.call.args, mapped.convert(args)));
    this.#outbox.add(mapped.call, body, stamp);
  }

  #watchLink(now: number): void {
    const { ended, seat } = this.#link;
    if (ended) this.#end(ended, false);
    if (seat && seat.room === undefined) this.#heardAt = now; // joining has its own limit
    const timeout = this.#timeout + (seat?.grace ?? 0);
    if (now - (this.#heardAt as number) > timeout) {
      this.#end({ reason: "timeout", detail: `the server was silent for ${timeout / 1000} s` }, true);
    }
    if (this.#channel.unknown >= WINDOW - 1) {
      this.#end({ reason: "timeout", detail: "the server has stopped acknowledging packets" }, true);
    }
    if (this.#ended || this.#reconnecting === !!seat?.reconnecting) return;
    this.#reconnecting = !this.#reconnecting;
    this.#emit(this.#reconnecting ? "reconnecting" : "reconnected");
  }

  #milliseconds(ticks: number): number {
    return (ticks * 1000) / this.#clock.tickRate;
  }

  /** Sends the nth packet of a frame. */
  #sendData(now: number, n: number, withCalls: boolean): void {
    const w = new BitWriter();
    const cargo: OutFragment[] = [];
    this.#channel.writeHeader(w, this.shownTick, n === 0, now, cargo);
    // Each kind of call goes first in every other packet, so that neither can starve the other.
    if (withCalls) this.#outbox.pack(w, this.shownTick, cargo, n % 2 === 0);
    w.bool(false);
    this.#transmit(w.bytes(), now);
  }

  #take(packet: Uint8Array, now: number): void {
    this.#counts.packetsReceived++;
    this.#counts.bytesReceived += packet.length;
    const r = new BitReader(packet);
    let accepted = false;
    try {
      if (isControl(packet)) {
        this.#obey(r, now);
        return;
      }
      if (!this.#handshake.agreed) return;
      if (packet.length < 2 || packet.length > MOST_PACKET_BYTES) refuse(`its length is ${packet.length}`);
      if (this.#channel.leadOf(packet) === 0) return;
      const header = this.#channel.readHeader(r);
      const contents = readBlocks(r, header, this.#world);
      accepted = true;
      this.#accept(header, contents, now);
    } catch (cause) {
      // A reliable message has been acknowledged, and so it cannot count as lost.
      const place = accepted ? "a reliable message" : `bit ${packet.length * 8 - r.left} of a packet`;
      const detail = `${place} is malformed: ${(cause as Error)?.message}`;
      if (!accepted) this.#counts.packetsMalformed++;
      this.#emit("error", new Error(detail, { cause }));
      if (accepted || ++this.#malformedRun === MALFORMED_RUN) this.#end({ reason: "protocol", detail }, true);
    }
  }

  #obey(r: BitReader, now: number): void {
    const kind = r.bits(8);
    if (kind === GOODBYE) {
      const why = readGoodbye(r);
      // A server of the first release takes an offer for a malformed packet.
      const tooOld = !this.#handshake.agreed && why.reason === "protocol";
      this.#end(tooOld ? { reason: "version", detail: "the server lacks wire 2" } : why, false);
      return;
    }
    const outcome = this.#handshake.take(kind, r);
    this.#heardAt = now;
    if (!outcome) return;
    if ("reason" in outcome) {
      this.#end(outcome, true);
      return;
    }
    this.#world.layouts = outcome.layouts;
    this.#clock.start(outcome.tickRate);
    this.#channel.owesAck = true; // a server that has described itself waits for a data packet
    this.#emit("connect");
  }

  #accept(header: PacketHeader, contents: Contents, now: number): void {
    const world = this.#world;
    this.#channel.accept(header, contents.steady, now, (cargo, delivered) =>
      this.#outbox.stream.settle(cargo, delivered),
    );
    this.#clock.observe(header.tick, this.#channel.roundTrip);
    this.#malformedRun = 0;
    this.#heardAt = now;
    for (const fragment of contents.fragments) {
      (fragment.stream === CALL_STREAM ? this.#callStream : this.#stateStream).add(fragment);
    }

    let synced = false;
    if (READS_ACCURACY) world.moveEstimates(header.tick, contents);
    world.apply(contents, header.base);
    for (let r = this.#stateStream.take(); r; r = this.#stateStream.take()) {
      const message = readStateMessage(r, header.seq, world);
      world.apply(message, header.base);
      synced ||= message.synced;
    }
    world.announce();
    for (let r = this.#callStream.take(); r; r = this.#callStream.take()) world.run(readCallMessage(r, world));
    for (const call of contents.calls) if (!world.run(call)) this.#counts.callsDropped++;
    for (const { entity, reason } of contents.removals) world.remove(entity, reason, header.tick);
    world.announce();
    if (synced && !this.#synced) {
      this.#synced = true;
      this.#emit("synced");
    }
  }

  #transmit(packet: Uint8Array<ArrayBuffer>, now: number): void {
    this.#sentAt = now;
    this.#counts.packetsSent++;
    this.#counts.bytesSent += packet.length;
    this.#link.send(packet);
  }

  #end(why: Disconnect, sayGoodbye: boolean): void {
    if (this.#ended) return;
    this.#ended = why;
    this.#world.ended = true;
    this.#counts.callsDropped += this.#outbox.unsent;
    for (let i = 0; sayGoodbye && i < 3; i++) this.#transmit(goodbyePacket(why), this.#sentAt);
    this.#link.close();
    this.#announceEnd();
  }

  /** A packet that is being applied is finished first, so that `disconnect` is the last event. */
  #announceEnd(): void {
    if (!this.#ended || this.#receiving) return;
    this.#emit("disconnect", this.#ended);
    this.#listeners = [];
  }

  #emit<Name extends keyof ClientEvents>(name: Name, ...detail: Parameters<ClientEvents[Name]>): void {
    for (const [wanted, listener] of this.#listeners) if (wanted === name) guarded(() => listener(detail[0] as never));
  }
}

function isControl(packet: Uint8Array): boolean {
  return ((packet[0] ?? 0) & 1) === 1;
}
