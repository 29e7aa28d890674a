import type { ClassTypes, ClientSettings, PacketLink } from "./api.ts";
import { ReplicationClient } from "./client.ts";
import type { OwnSchema } from "./schema.ts";
import { overWebSocket } from "./socket.ts";

/** After this many milliseconds with no frame, as in a hidden tab, a client updates itself. */
const UNATTENDED_AFTER = 100;

/** Returns a client that stays connected whether or not the game updates it. */
export function dial<Classes extends ClassTypes<Classes>>(
  schema: OwnSchema,
  to: string | URL | PacketLink,
  settings: ClientSettings,
): ReplicationClient<Classes> {
  const link = typeof to === "string" || to instanceof URL ? overWebSocket(to) : to;
  try {
    const client = new ReplicationClient<Classes>(schema, link, settings);
    // Browsers slow a hidden tab's timers, but not its messages, so both are used.
    link.wake = () => {
      if (performance.now() - client.receivedAt >= UNATTENDED_AFTER) client.update();
    };
    const timer = setInterval(link.wake, UNATTENDED_AFTER / 2);
    client.on("disconnect", () => clearInterval(timer));
    return client;
  } catch (error) {
    link.close();
    throw error;
  }
}
