/** One HTTP server with fifteen companies: throughput, isolation and memory. */
import type { Client } from "@modelcontextprotocol/client";
import { fileURLToPath } from "node:url";
import { createSimulator, type Simulator } from "../../src/demo/mod.ts";
import { serveSimulator } from "../../src/demo/serve.ts";
import { ask, textOf } from "../support/ask.ts";
import { listenHttp, type Listening } from "../support/launch.ts";
import { connectHttp, perSecond, record, type Replay, SECRET } from "./load.ts";
import { type Figure, median, memoryOf, printFigures, timed } from "./measure.ts";
import { LATENCY } from "./stage.ts";

const NAMES = Array.from({ length: 15 }, (_, index) => `company-${index + 1}`);
const CLIENTS = 200;
const CALLS_PER_CLIENT = 5;
const ROUNDS = 5;
const PER_ROUND = 10_000;
const [EARLY, LATE] = [10_000, 100_000];

const tokenOf = (name: string): string => `token-${name}`.padEnd(32, "x");

interface Firm extends AsyncDisposable {
  sims: Simulator[];
  env: Record<string, string>;
}

async function openFirm(): Promise<Firm> {
  const sims = NAMES.map((name) =>
    createSimulator({ ...LATENCY, name: `${name} GmbH`, invoices: 0, log: false })
  );
  const byToken = new Map(NAMES.map((name, index) => [tokenOf(name), sims[index]]));
  const served = await serveSimulator({
    behaviour: {},
    fetch: (url, init) =>
      byToken.get(new Headers(init?.headers).get("authorization") ?? "")?.fetch(url, init) ??
        Promise.reject(new Error("The request has no company's token.")),
  });
  const folder = await Deno.makeTempDir();
  const file = `${folder}/accounts.json`;
  const accounts = Object.fromEntries(NAMES.map((name) => [name, { token: tokenOf(name) }]));
  await Deno.writeTextFile(file, JSON.stringify({ accounts }), { mode: 0o600 });
  return {
    sims,
    env: {
      SEVDESK_ACCOUNTS_FILE: file,
      SEVDESK_BASE_URL: served.baseUrl,
      SEVDESK_STATE_DIR: folder,
      SEVDESK_HTTP_TOKEN: SECRET,
    },
    async [Symbol.asyncDispose]() {
      await served[Symbol.asyncDispose]();
      await Deno.remove(folder, { recursive: true });
    },
  };
}

function recordLookups({ url }: Listening): Promise<Replay[]> {
  return Promise.all(
    NAMES.map((account) =>
      record(url, (client) => ask(client, ["reference_lookup", { account, type: "countries" }]))
    ),
  );
}

/** The two servers take turns, after a round that only warms them up. */
async function compare(
  name: string,
  ours: Replay[],
  bare: Replay,
  atLeast: number,
): Promise<Figure> {
  const rounds = [];
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push({
      ours: await perSecond(ours, PER_ROUND),
      bare: await perSecond([bare], PER_ROUND),
    });
  }
  rounds.shift();
  return {
    name: `${name} (requests/s)`,
    ours: median(rounds.map((round) => round.ours)),
    other: median(rounds.map((round) => round.bare)),
    ratioTarget: { atLeast },
  };
}

async function throughput(server: Listening): Promise<Figure[]> {
  const script = fileURLToPath(new URL("bare_server.ts", import.meta.url));
  const args = ["run", "--no-prompt", "--allow-net=127.0.0.1", "--ignore-env", script];
  await using bare = await listenHttp({}, { command: Deno.execPath(), args });
  const list = ({ url }: Listening): Promise<Replay> => record(url, (client) => client.listTools());
  const echo = { name: "echo", arguments: { text: "x" } };
  const trivial = await record(bare.url, (client) => client.callTool(echo));
  return [
    await compare("Cached lookup", await recordLookups(server), trivial, 0.8),
    await compare("tools/list", [await list(server)], await list(bare), 0.5),
  ];
}

async function isFrom(client: Client, account: string): Promise<boolean> {
  return textOf(await ask(client, ["account_get", { account }])).includes(`name=${account} GmbH`);
}

async function crowd({ url }: Listening): Promise<Figure[]> {
  const answers = await Promise.all(Array.from({ length: CLIENTS }, async (_, index) => {
    const client = await connectHttp(url);
    const own = [];
    for (let call = 0; call < CALLS_PER_CLIENT; call++) {
      own.push(
        await isFrom(client, NAMES[(index + call) % NAMES.length] ?? "").catch(() => "error"),
      );
    }
    await client.close();
    return own;
  }));
  const counted = (name: string, bad: unknown): Figure => ({
    name: `${CLIENTS} clients, ${CLIENTS * CALLS_PER_CLIENT} calls: ${name}`,
    ours: answers.flat().filter((answer) => answer === bad).length,
    target: { atMost: 0 },
  });
  return [counted("errors", "error"), counted("answers from the wrong company", false)];
}

/** The time of a call to a sound company, while forty calls wait on two that are not. */
async function neighbours({ url }: Listening, { sims: [slow, limited] }: Firm): Promise<Figure> {
  const client = await connectHttp(url);
  const sound = async (): Promise<number> => {
    const times = [];
    for (const account of NAMES.slice(2)) {
      times.push((await timed(() => isFrom(client, account))).ms);
    }
    return median(times);
  };
  const before = await sound();
  const faults = [
    slow?.inject({ count: Infinity, fault: "hang" }),
    limited?.inject({ count: Infinity, fault: "rate_limit", retryAfter: 5 }),
  ];
  const stuck = Promise.allSettled(
    Array.from({ length: 40 }, (_, index) => isFrom(client, NAMES[index % 2] ?? "")),
  );
  const during = await sound();
  if (!faults.every((fault) => fault?.hits)) throw new Error("No company was held up.");
  await client.close();
  await stuck;
  return {
    name: "A call beside a silent and a rate-limited company (ms)",
    ours: during,
    other: before,
    ratioTarget: { atMost: 1.2 },
  };
}

async function memory({ env }: Firm): Promise<Figure> {
  await using server = await listenHttp(env);
  const lookups = await recordLookups(server);
  const after = async (calls: number): Promise<number> => {
    await perSecond(lookups, calls);
    return (await memoryOf(server.process.pid)).now;
  };
  const other = await after(EARLY);
  const name = `Memory after ${LATE} calls, and after ${EARLY} (MB)`;
  return { name, ours: await after(LATE - EARLY), other, ratioTarget: { atMost: 1.2 } };
}

export async function benchServer(): Promise<void> {
  await using firm = await openFirm();
  await using server = await listenHttp(firm.env);
  const title = `HTTP with ${NAMES.length} companies`;
  printFigures(`${title}, median of ${ROUNDS} rounds`, "Bare SDK", await throughput(server));
  printFigures(`${title}, under load`, "Before", [
    ...await crowd(server),
    await memory(firm),
    await neighbours(server, firm),
  ]);
}
