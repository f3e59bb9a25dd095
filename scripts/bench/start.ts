/** Start-up time and memory, and the tokens that a model reads before its first call. */
import type { Tool } from "@modelcontextprotocol/client";
import { ask, textOf } from "../support/ask.ts";
import { productCommand } from "../support/deno.ts";
import { connectStdio, type Launch } from "../support/launch.ts";
import { countTokens, toolTokens } from "../support/surface.ts";
import { type Figure, median, memoryOf, printFigures, timed } from "./measure.ts";
import { FULL, openStage, PEER } from "./stage.ts";

const RUNS = 21;

interface Start {
  ms: number;
  mb: number;
  tools: Tool[];
}

async function start(launch: Launch, env: Record<string, string>): Promise<Start> {
  const { ms, value: [connected, { tools }] } = await timed(async () => {
    const server = await connectStdio(launch, env);
    return [server, await server.client.listTools()] as const;
  });
  await using server = connected;
  return { ms, mb: (await memoryOf(server.pid)).now, tools };
}

export async function benchStart(): Promise<void> {
  await using stage = await openStage({ invoices: 1500 });
  const runs: Record<"plain" | "full" | "folders" | "peer", Start[]> = {
    plain: [],
    full: [],
    folders: [],
    peer: [],
  };
  const folders = { SEVDESK_INPUT_DIR: stage.folder, SEVDESK_OUTPUT_DIR: stage.folder };
  for (let run = 0; run < RUNS; run++) {
    runs.plain.push(await start(productCommand(), stage.env));
    runs.full.push(await start(productCommand(), { ...stage.env, ...FULL }));
    runs.folders.push(await start(productCommand(), { ...stage.env, ...folders }));
    if (PEER) runs.peer.push(await start(PEER, stage.env));
  }
  const tokens = ([first]: Start[]): number => first ? toolTokens(first.tools) : NaN;
  const figuresOf = (ours: Start[], tokenBudget: number): Figure[] => {
    const label = `${ours[0]?.tools.length} tools`;
    const compare = (key: "ms" | "mb"): Pick<Figure, "ours" | "other"> => ({
      ours: median(ours.map((run) => run[key])),
      other: median(runs.peer.map((run) => run[key])),
    });
    return [
      {
        name: `Spawn to first tools/list, ${label} (ms)`,
        ...compare("ms"),
        ratioTarget: { atMost: 0.4 },
      },
      {
        name: `Memory at that point, ${label} (MB)`,
        ...compare("mb"),
        ratioTarget: { atMost: 0.7 },
      },
      {
        name: `Tokens of ${label}`,
        ours: tokens(ours),
        other: tokens(runs.peer),
        target: { atMost: tokenBudget },
      },
    ];
  };
  await using server = await connectStdio(productCommand(), stage.env);
  const page = countTokens(textOf(await ask(server.client, ["invoice_list", {}])));
  printFigures(`Start, median of ${RUNS}`, "Peer", [
    ...figuresOf(runs.plain, 5_000),
    ...figuresOf(runs.full, 15_000),
    {
      name: "Spawn to first tools/list, with folders (ms)",
      ours: median(runs.folders.map(({ ms }) => ms)),
      other: median(runs.peer.map(({ ms }) => ms)),
    },
    { name: "Tokens of a page of 25 invoices", ours: page, target: { atMost: 1_200 } },
  ]);
}
