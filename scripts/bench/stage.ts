/** The simulated sevDesk that benchmarks run against, and the servers that they compare. */
import { addMonths, type Day, dayAt } from "../../src/core/day.ts";
import { calendarPeriod, monthsFrom, type Period } from "../../src/core/period.ts";
import { createSimulator, type Simulator, type SimulatorOptions } from "../../src/demo/mod.ts";
import { serveSimulator } from "../../src/demo/serve.ts";
import type { Launch } from "../support/launch.ts";

export const LATENCY = { delayMs: 80, perRowMs: 0.2 };

export const TODAY: Day = dayAt(Date.now());
/** The last twelve months, and the last quarter, that have ended. */
export const YEAR: Period = monthsFrom(addMonths(TODAY, -12), 12);
export const QUARTER: Period = calendarPeriod(addMonths(TODAY, -3), 3);

/** The settings that offer all tools. */
export const FULL = { SEVDESK_TIER: "external", SEVDESK_TOOLSETS: "all" };

/** `BENCH_SEED` picks books that nothing was tuned to. */
const SEED = Number(Deno.env.get("BENCH_SEED") ?? 1);

const [peerCommand, ...peerArgs] = Deno.env.get("BENCH_PEER")?.trim().split(/\s+/) ?? [];
export const PEER: Launch | undefined = peerCommand
  ? { command: peerCommand, args: peerArgs }
  : undefined;

const TOKEN = "0".repeat(32);

export interface Stage extends AsyncDisposable {
  sim: Simulator;
  /** Points either server at the simulator. The peer's own pacing is off. */
  env: Record<string, string>;
  /** A scratch folder, removed with the stage. */
  folder: string;
}

const LONG_LISTS = ["Invoice", "Voucher", "VoucherPos", "CheckAccountTransaction", "Contact"];

/** The simulator sorts a list when it is first asked, which would count against that call. */
async function warmUp(baseUrl: string): Promise<void> {
  const queries = ["limit=500", "limit=500&startDate=1"];
  await Promise.all(LONG_LISTS.flatMap((list) =>
    queries.map(async (query) => {
      const headers = { authorization: TOKEN };
      await (await fetch(`${baseUrl}/${list}?${query}`, { headers })).bytes();
    })
  ));
}

export async function openStage(options: SimulatorOptions): Promise<Stage> {
  const sim = createSimulator({
    seed: SEED,
    log: false,
    keepSelections: true,
    ...LATENCY,
    ...options,
  });
  const served = await serveSimulator(sim);
  await warmUp(served.baseUrl);
  const folder = await Deno.makeTempDir();
  return {
    sim,
    folder,
    env: {
      SEVDESK_API_TOKEN: TOKEN,
      SEVDESK_BASE_URL: served.baseUrl,
      SEVDESK_STATE_DIR: `${folder}/state`,
      SEVDESK_RATE_LIMIT: "0",
    },
    async [Symbol.asyncDispose]() {
      await served[Symbol.asyncDispose]();
      await Deno.remove(folder, { recursive: true });
    },
  };
}
