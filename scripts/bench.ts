/**
 * The benchmarks. `deno task bench start reports` runs only those sections. `BENCH_PEER` names the
 * start command of joosthel/sevdesk-mcp, which is then measured in the same run.
 */
import { cpus } from "node:os";
import { suggest } from "../src/core/text.ts";
import { benchLargest, benchReports } from "./bench/reports.ts";
import { benchServer } from "./bench/server.ts";
import { benchStart } from "./bench/start.ts";

const SECTIONS: Record<string, () => Promise<void>> = {
  start: benchStart,
  reports: benchReports,
  large: benchLargest,
  server: benchServer,
};

const known = Object.keys(SECTIONS);
const unknown = Deno.args.find((name) => !known.includes(name));
if (unknown) {
  console.error(`Unknown section ${unknown}. ${suggest(unknown, known)}`);
  Deno.exit(2);
}
console.log(`Deno ${Deno.version.deno}, ${cpus().length} × ${cpus()[0]?.model}, simulated sevDesk`);
for (const name of Deno.args.length > 0 ? Deno.args : known) await SECTIONS[name]?.();
