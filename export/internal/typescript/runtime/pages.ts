import { refuse } from "./bits.ts";
import type { Pages } from "./handshake.ts";
import { listOf } from "./types.ts";
import type { Octets } from "./utf8.ts";

const PAGE_BYTES = 1024;
const MOST_PAGES = 4096;

/** Makes room for a server's description of so many bytes. Its pages may come in any order. */
export function expectPages(bytes: number): Pages {
  if (bytes > MOST_PAGES * PAGE_BYTES) refuse("it is over 4 MiB");
  const pages = listOf<Octets>(bytes / PAGE_BYTES, () => "");
  return {
    lacking: () => pages.indexOf(""),
    joined: () => pages.join(""),
    add(page, octets) {
      const length = Math.min(bytes - page * PAGE_BYTES, PAGE_BYTES);
      if (length <= 0 || octets.length !== length) refuse("the description has no such page");
      pages[page] = octets;
    },
  };
}
