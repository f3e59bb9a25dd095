/** Links to the upload page. */
import { LRUCache } from "lru-cache";
import { randomToken } from "../core/hash.ts";
import type { Owner } from "../files/uploads.ts";
import { linkTo, UPLOAD_PATH } from "./links.ts";
import { grantFor, type LinkGrant } from "./people.ts";
import type { Runtime } from "./runtime.ts";

const LINK_MS = 3_600_000;
const MAX_LINKS = 10_000;

const links = new WeakMap<Runtime, LRUCache<string, LinkGrant>>();

export function offerUpload(runtime: Runtime, owner: Owner): Promise<string | undefined> {
  const token = randomToken();
  links.getOrInsertComputed(
    runtime,
    () =>
      new LRUCache({ max: MAX_LINKS, ttl: LINK_MS, ttlResolution: 0, perf: { now: runtime.now } }),
  ).set(token, grantFor(runtime, owner));
  return linkTo(runtime, `${UPLOAD_PATH}/${token}`);
}

export function findUploader(runtime: Runtime, token: string): Owner | undefined {
  const found = links.get(runtime)?.get(token);
  return found?.holds() ? found.owner : undefined;
}
