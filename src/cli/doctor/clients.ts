/** Whether the entries that `setup` left in clients would still start. */
import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { readPlaces } from "../../config/config_dir.ts";
import { type Environment, readSettings } from "../../config/environment.ts";
import { stringsOf } from "../../config/jsonc.ts";
import { orProblem, UserError } from "../../core/errors.ts";
import { highestTier } from "../../core/tiers.ts";
import { type EntryPlace, readEntry } from "../setup/client_config.ts";
import { CLIENTS, entryName } from "../setup/clients.ts";
import { failed, type Finding, ok, warning } from "./finding.ts";

async function checkClient(client: string, title: string, place: EntryPlace): Promise<Finding[]> {
  const entry = await orProblem(() => readEntry(place));
  // It may be a client that was never meant for sevDesk.
  if (entry instanceof UserError) {
    return [warning(title, "Cannot read its servers.", entry.message)];
  }
  if (typeof entry?.command !== "string") return [];
  const fix = `Run: sevdesk-mcp setup ${client}`;
  const missing = [entry.command, entry.args].flat().map(String)
    .find((word) => isAbsolute(word) && !existsSync(word));
  if (missing) return [failed(title, `It starts ${missing}, which is gone.`, fix)];
  const settings = await orProblem(() => readSettings(stringsOf(entry.env)));
  if (settings instanceof UserError) return [failed(title, settings.message, fix)];
  const tier = highestTier(...settings.companies.map((company) => company.tier));
  return [ok(title, `tier ${tier}, in ${place.path}`)];
}

export async function checkClients(env: Environment): Promise<Finding[]> {
  const places = readPlaces(env);
  if (!places) return [];
  const found = await Promise.all(
    CLIENTS.entries().map(([client, { title, key, path }]) =>
      checkClient(client, title, { path: path(places), key, name: entryName() })
    ),
  );
  return found.flat();
}
