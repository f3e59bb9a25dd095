/**
 * The benchmarks. `deno task bench start reports` runs only those sections. `BENCH_PEER` names the
 * start command of joosthel/sevdesk-mcp, which is then measured in the same run.
 */
import { cpus } from "node:os";
import { suggest } from "../src/core/text.ts";
import { benchFiles } from "./bench/files.ts";
import { benchReports } from "./bench/reports.ts";
import { benchServer } from "./bench/server.ts";
import { benchStart } from "./bench/start.ts";
import { benchTools } from "./bench/tools.ts";
import { benchWrites } from "./bench/writes.ts";

const SECTIONS: Record<string, () => Promise<void>> = {
  start: benchStart,
  reports: benchReports,
  writes: benchWrites,
  files: benchFiles,
  server: benchServer,
  tools: benchTools,
};

const known = Object.keys(SECTIONS);
const unknown = Deno.args.find((name) => !known.includes(name));
if (unknown) {
  console.error(`Unknown section ${unknown}. ${suggest(unknown, known)}`);
  Deno.exit(2);
}
console.log(`Deno ${Deno.version.deno}, ${cpus().length} × ${cpus()[0]?.model}, simulated sevDesk`);
for (const name of Deno.args.length > 0 ? Deno.args : known) await SECTIONS[name]?.();
