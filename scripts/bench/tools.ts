/** Every tool through stdio, HTTP and `call`, on small and large books, against its floor. */
import type { CallToolResult, Client } from "@modelcontextprotocol/client";
import { join } from "node:path";
import { TOOL_INDEX } from "../../src/server/tool_index.ts";
import { ask, type Question, textOf } from "../support/ask.ts";
import { productCommand } from "../support/deno.ts";
import { cleanEnv, connectStdio, listenHttp } from "../support/launch.ts";
import { countTokens } from "../support/surface.ts";
import { type Case, casesFor } from "./cases.ts";
import { floorOf } from "./floor.ts";
import { connectHttp, SECRET } from "./load.ts";
import { format, median, memoryOf, printFigures, printTable, timed } from "./measure.ts";
import { writeSamples } from "./samples.ts";
import { FULL, openStage, type Stage } from "./stage.ts";

const SIZES = [200, 5_000, 50_000];
export const MAX_RATIO = 2;
const MAX_GROWTH = 12;
const SHORT_MS = 500;
const REPORT = /_summarize|^(open_item_list|cash_forecast|books_audit|transaction_match)/;
/** `BENCH_TOOLS` is a pattern for the cases to run. */
const ONLY = new RegExp(Deno.env.get("BENCH_TOOLS") ?? "");

type Env = Record<string, string>;

interface Result {
  floor: number;
  /** Time over floor, by way of calling. */
  ratios: number[];
  /** The rest is from stdio. */
  ms: number;
  peakMb: number;
  addedMb: number;
  tokens: number;
}

/** Only a tool that takes a file gets a folder, since that costs a worker. */
export async function envFor({ env, folder }: Stage, [, args]: Question): Promise<Env> {
  const input = join(folder, "in");
  if (!/"files?"/.test(JSON.stringify(args))) return { ...env, ...FULL };
  await Deno.mkdir(input, { recursive: true });
  await writeSamples(input);
  return { ...env, ...FULL, SEVDESK_INPUT_DIR: input };
}

/** On a server that has answered before, but has not run this tool and holds no rows. */
export async function firstUse(
  client: Client,
  question: Question,
): Promise<{ ms: number; value: CallToolResult }> {
  await ask(client, ["api_get", { path: "/Unity" }]);
  return timed(() => ask(client, question));
}

async function overStdio(env: Env, question: Question): Promise<Omit<Result, "floor" | "ratios">> {
  await using server = await connectStdio(productCommand(), env);
  const before = await memoryOf(server.pid);
  const { ms, value } = await firstUse(server.client, question);
  const { peak } = await memoryOf(server.pid);
  const forms = [textOf(value), JSON.stringify(value.structuredContent)];
  const tokens = forms.map((form) => countTokens(form));
  return { ms, peakMb: peak, addedMb: peak - before.now, tokens: Math.max(...tokens) };
}

async function overHttp(env: Env, question: Question): Promise<number> {
  await using server = await listenHttp({ ...env, SEVDESK_HTTP_TOKEN: SECRET });
  const client = await connectHttp(server.url);
  const { ms } = await firstUse(client, question);
  await client.close();
  return ms;
}

async function inShell(env: Env, ...words: string[]): Promise<number> {
  const { command, args } = productCommand(...words);
  const process = new Deno.Command(command, { args, env: cleanEnv(env), clearEnv: true });
  const { ms, value } = await timed(() => process.output());
  if (!value.success) throw new Error(new TextDecoder().decode(value.stderr));
  return ms;
}

/** Taken beside each `call`, since a shared machine's speed drifts during the run. */
async function startMs(): Promise<number> {
  const start = (): Promise<number> => inShell({}, "--version");
  return median([await start(), await start(), await start()]);
}

async function runCase(stage: Stage, { question, needs }: Case): Promise<Result> {
  const env = await envFor(stage, question);
  const floor = floorOf(needs);
  const ways = [
    async () => (await overStdio(env, question)).ms / floor,
    async () => await overHttp(env, question) / floor,
    async () =>
      await inShell(env, "call", question[0], JSON.stringify(question[1])) /
      (floor + await startMs()),
  ];
  const stdio = await overStdio(env, question);
  const ratios: number[] = [];
  for (const [index, way] of ways.entries()) {
    const first = index === 0 ? stdio.ms / floor : await way();
    // One hiccup of the machine can double a short run.
    const isDoubtful = first > MAX_RATIO && floor < SHORT_MS;
    ratios.push(isDoubtful ? median([first, await way(), await way()]) : first);
  }
  return { ...stdio, floor, ratios };
}

function requireEveryTool(cases: readonly Case[]): void {
  const covered = new Set(cases.map(({ question: [tool] }) => `sevdesk_${tool}`));
  const missing = TOOL_INDEX.find(({ definition }) => !covered.has(definition.name));
  if (missing) throw new Error(`${missing.definition.name} has no case in scripts/bench.`);
}

async function runSize(invoices: number): Promise<Map<string, Result>> {
  await using stage = await openStage({ invoices });
  const cases = casesFor(stage.sim.ledger);
  requireEveryTool(cases);
  const results = new Map<string, Result>();
  for (const one of cases.filter(({ name }) => ONLY.test(name))) {
    results.set(one.name, await runCase(stage, one));
  }
  return results;
}

function marked(ratio: number, most = MAX_RATIO): string {
  return ratio > most ? `**${ratio.toFixed(2)}**` : ratio.toFixed(2);
}

function growth(small: Result | undefined, large: Result | undefined): number[] {
  return (["ms", "addedMb"] as const).map((key) => (large?.[key] ?? NaN) / (small?.[key] ?? NaN));
}

function printFloors(sizes: Map<string, Result>[]): void {
  const names = [...sizes[0]?.keys() ?? []];
  const growthOf = (name: string): number[] => growth(sizes[1]?.get(name), sizes[2]?.get(name));
  printTable(
    "Floor in ms, then time over floor by stdio, HTTP and call (its floor includes --version)",
    ["", ...SIZES.map((size) => `N = ${size}`), "Growth of time, added memory"],
    names.map((name) => [
      name,
      ...sizes.flatMap((results) => results.get(name) ?? []).map(({ floor, ratios }) =>
        `${format(floor)}: ${ratios.map((ratio) => marked(ratio)).join(" ")}`
      ),
      growthOf(name).map((ratio) => marked(ratio, MAX_GROWTH)).join(" "),
    ]),
  );
  const worstGrowth = (index: number): number =>
    Math.max(...names.map((name) => growthOf(name)[index] ?? NaN));
  printFigures(`All ${names.length} cases`, "Of", [
    ...sizes.flatMap((results, index) => {
      const ratios = [...results.values()].flatMap((result) => result.ratios);
      const above = ratios.filter((ratio) => ratio > MAX_RATIO).length;
      return [
        { name: `Median time over floor, N = ${SIZES[index]}`, ours: median(ratios) },
        { name: `… above ${MAX_RATIO}`, ours: above, other: ratios.length, target: { atMost: 0 } },
      ];
    }),
    { name: "Worst growth of time", ours: worstGrowth(0), target: { atMost: MAX_GROWTH } },
    { name: "Worst growth of memory", ours: worstGrowth(1), target: { atMost: MAX_GROWTH } },
  ]);
}

function printLargest(results: Map<string, Result> | undefined): void {
  const figures = [...results ?? []].filter(([name]) => REPORT.test(name)).flatMap(([name, it]) => [
    { name: `${name} (s)`, ours: it.ms / 1000, target: { atMost: 45 } },
    { name: "… tokens", ours: it.tokens, target: { atMost: 2_000 } },
    { name: "… peak memory (MB)", ours: it.peakMb, target: { atMost: 500 } },
  ]);
  printFigures(`Reports at N = ${SIZES.at(-1)}`, "", figures);
}

export async function benchTools(): Promise<void> {
  const sizes = [];
  for (const size of SIZES) sizes.push(await runSize(size));
  printFloors(sizes);
  printLargest(sizes.at(-1));
}
