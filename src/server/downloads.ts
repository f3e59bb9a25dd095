/** Files behind short-lived links. They are kept in memory only. */
import { LRUCache } from "lru-cache";
import { randomToken } from "../core/hash.ts";
import { DOWNLOAD_PATH, linkTo } from "./links.ts";
import { grantFor, type LinkGrant } from "./people.ts";
import type { Runtime } from "./runtime.ts";

const LINK_MS = 1_800_000;
/** Per person and company, so that nobody's files push out another's. */
const MAX_BYTES = 100_000_000;
const MAX_FILES = 200;

type Download = LinkGrant & { file: File };
type Shelf = LRUCache<string, Download>;

const shelves = new WeakMap<Runtime, Map<string, Shelf>>();

export async function offerDownload(
  runtime: Runtime,
  [person, company]: [person: string, company: string],
  file: File,
): Promise<string | undefined> {
  const token = randomToken();
  const link = await linkTo(runtime, `${DOWNLOAD_PATH}/${token}/${encodeURIComponent(file.name)}`);
  if (!link) return undefined;
  const shelf = shelves.getOrInsert(runtime, new Map()).getOrInsertComputed(
    JSON.stringify([person, company]),
    () =>
      new LRUCache({
        max: MAX_FILES,
        maxSize: MAX_BYTES,
        ttl: LINK_MS,
        ttlResolution: 0,
        perf: { now: runtime.now },
      }),
  );
  shelf.purgeStale();
  const download = { ...grantFor(runtime, { person, company }), file };
  return shelf.set(token, download, { size: file.size + 1 }).has(token) ? link : undefined;
}

export function findDownload(runtime: Runtime, token: string): Download | undefined {
  const found = shelves.get(runtime)?.values().find((shelf) => shelf.has(token))?.get(token);
  return found?.holds() ? found : undefined;
}
