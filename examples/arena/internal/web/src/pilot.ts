import { type Client, type Input, type Pawn, tickRate, type Vec2 } from "../schema.ts";
import { ORIGIN, step } from "./rules.ts";

/** In milliseconds. */
const TICK_TIME = 1000 / tickRate;
/** How much time is made up for after a pause. The server would drop more inputs. */
const MOST_BEHIND = 4 * TICK_TIME;
/** The `max` of Move's inputs. One is lost only when this many packets in a row are. */
const REDUNDANCY = 8;

/** Runs the player's own pawn ahead of the server, as package predict does in Go. */
export class Pilot {
  readonly pawn: Pawn;
  readonly #client: Client;
  /** Those that the server has not confirmed. The last has the number `#latest`. */
  #inputs: Input[] = [];
  #latest = 0;
  /** When the last input was due. */
  #stepped: number;
  /** How far that input moved the pawn. */
  #stride = ORIGIN;

  constructor(client: Client, pawn: Pawn) {
    this.pawn = pawn;
    this.#client = client;
    this.#stepped = client.receivedAt;
  }

  /** Acts on the input once for each tick that has passed. */
  steer(now: number, input: Input): void {
    if (now - this.#stepped < TICK_TIME) return;
    this.#stepped = Math.max(this.#stepped, now - MOST_BEHIND);
    for (; now - this.#stepped >= TICK_TIME; this.#stepped += TICK_TIME) {
      const from = this.#predicted();
      this.#inputs.push(input);
      this.#latest++;
      const to = this.#predicted();
      this.#stride = { x: to.x - from.x, y: to.y - from.y };
    }
    const inputs = this.#unconfirmed().slice(-REDUNDANCY);
    this.pawn.call.Move({ first: this.#latest - inputs.length + 1, inputs });
  }

  /** Where to draw the pawn: the last input's step is spread over the frames of its tick. */
  position(now: number): Vec2 {
    const { x, y } = this.#predicted();
    const rest = 1 - Math.min((now - this.#stepped) / TICK_TIME, 1);
    return { x: x - this.#stride.x * rest, y: y - this.#stride.y * rest };
  }

  /** The server's position, with the later inputs replayed. */
  #predicted(): Vec2 {
    const pillars = this.#client.all("Pillar").map((pillar) => pillar.fields);
    return this.#unconfirmed().reduce((at, input) => step(at, input, pillars), this.pawn.fields.position);
  }

  #unconfirmed(): Input[] {
    const count = this.#latest - this.pawn.fields.last_input;
    this.#inputs = this.#inputs.slice(Math.max(this.#inputs.length - count, 0));
    return this.#inputs;
  }
}
