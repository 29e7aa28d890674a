// What a game may and may not write. It is type-checked beside the exports, and never run.

import type { Map as AwkwardMap, Client_2, Entity } from "./awkward.ts";
import { type Actor, connect, type Team, type Vec3 } from "./everything.ts";
import * as inputs from "./inputs.ts";

const client = connect("ws://127.0.0.1/play", {
  serializers: { curve: () => ({ write: (w, x: number) => w.bits(x, 8), read: (r) => r.bits(8) }) },
});

client.watch("Pawn", {
  spawn(pawn) {
    pawn.shown.position satisfies Vec3;
    pawn.fields.scores satisfies ReadonlyMap<Team, number>;
    pawn.fields.target satisfies Actor | null;
    if (pawn.fields.last?.kind === "Blast") pawn.fields.last.value.radius satisfies number;
    pawn.call.Fire({ shot: { start: pawn.fields.position, hit: false } });
    // @ts-expect-error: a member is missing
    pawn.call.Fire({ shot: { hit: false } });
    // @ts-expect-error: this call goes to clients
    pawn.call.Cheer();
    // @ts-expect-error: this field stays on the server
    pawn.fields.secret;
    // @ts-expect-error: the server writes fields
    pawn.fields.health = 1;
  },
  notify: { health: (pawn, old) => pawn.fields.health - old },
  calls: { Hurt: (_pawn, { amount, by }) => by?.className === "Ledger" && by.fields.total + BigInt(amount) },
});

// @ts-expect-error: this field has no `notify`
client.watch("Pawn", { notify: { title() {} } });
// @ts-expect-error: there is no such class
client.all("Dragon");

inputs.connect(inputs.joinRoom("ws://127.0.0.1/play", { room: "red" })).watch("Runner", {
  matchSpawn: (guess, real) => guess.last_input === real.last_input,
  predict: {
    Move(runner, { by }, { edit, spawn }) {
      edit(runner).x += by;
      spawn("Runner", { x: runner.predicted.x });
      // @ts-expect-error: only the copy that `edit` gives can be written
      runner.predicted.x = 1;
      // @ts-expect-error: the class has no such field
      spawn("Runner", { y: 1 });
    },
  },
});

// A design keeps its own names, even those that the runtime or the language uses. Only an export's give way.
export function names(entity: Entity, other: Client_2): [AwkwardMap, Client_2 | null] {
  // biome-ignore lint/suspicious/noProto: it is the name of a field
  return [entity.fields.__proto__.constructor, other.fields.other];
}
