import { isJsonArray, isJsonObject, type JsonObject } from "../core/json.ts";
import type { Settings } from "../core/settings.ts";

/** Nobody opens more records than this one by one, and each link costs about 25 tokens. */
const MAX_LINKED_ITEMS = 10;

function unlinked(record: JsonObject): JsonObject {
  return record.webUrl === undefined ? record : { ...record, webUrl: undefined };
}

/**
 * Tools give the `webUrl` of their record, and this decides where it stays. An id of the sample
 * company would lead to nothing, or to a different record in the user's real books.
 */
export function limitWebUrls(result: JsonObject, { demo }: Settings): JsonObject {
  const { items } = result;
  const own = demo ? unlinked(result) : result;
  if (!isJsonArray(items) || (!demo && items.length <= MAX_LINKED_ITEMS)) return own;
  return { ...own, items: items.map((item) => isJsonObject(item) ? unlinked(item) : item) };
}
