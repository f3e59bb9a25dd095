/** `sevdesk-mcp journal`: past writes. It needs no token and asks nothing of sevDesk. */
import { existsSync } from "node:fs";
import { readStateDir } from "../config/state_dir.ts";
import { type JsonObject, mapStrings } from "../core/json.ts";
import { parsePeriod } from "../core/period.ts";
import { render, renderCell } from "../core/render.ts";
import { stripHidden } from "../core/text.ts";
import { type Change, type HistoryFilter, readHistory } from "../server/journal/history.ts";
import { journalPath } from "../server/journal/journal.ts";
import { JOURNAL } from "../server/journal/layout.ts";
import { Database } from "../server/store/database.ts";
import { UsageError } from "./arguments.ts";
import { parseFlags } from "./flags.ts";
import { printRendered } from "./columns.ts";
import { shellEnvironment } from "./stored.ts";

function readChanges(path: string, filter: HistoryFilter, count: number): Change[] {
  if (!existsSync(path)) return [];
  const db = new Database(path, JOURNAL);
  try {
    return readHistory(db, filter).take(count).toArray();
  } finally {
    db[Symbol.dispose]();
  }
}

/** The outcome holds what the plan could not know, such as the number that was given out. */
function brief({ requests: _, outcome, ...change }: Change): JsonObject {
  return {
    ...change,
    item: renderCell({ ...change.item, ...outcome, id: undefined, webUrl: undefined }),
  };
}

export function journal(args: string[]): void {
  const { values, positionals } = parseFlags(args, {
    company: { type: "string" },
    person: { type: "string" },
    period: { type: "string" },
    limit: { type: "string", default: "200" },
    json: { type: "boolean" },
  });
  if (positionals.length > 0) throw new UsageError(`journal takes no ${positionals[0]}.`);
  if (!/^[1-9]\d{0,6}$/.test(values.limit)) throw new UsageError("--limit takes a number above 0.");
  const limit = Number(values.limit);
  const period = values.period === undefined ? undefined : parsePeriod(values.period);
  const path = journalPath(readStateDir(shellEnvironment()));
  const found = readChanges(path, { ...values, period }, limit + 1);
  const changes = found.slice(0, limit);
  const hasMore = found.length > limit;
  const more = hasMore ? "There are older ones; raise --limit." : undefined;
  const shown = values.json ? { changes, hasMore } : { changes: changes.map(brief), more };
  // Names come from outsiders, and a terminal obeys control characters.
  const result = mapStrings({ journal: path, ...shown }, stripHidden);
  if (values.json) console.log(JSON.stringify(result, null, 2));
  else printRendered(render(result));
}
