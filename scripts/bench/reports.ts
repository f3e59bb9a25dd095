/** The three most asked questions, put to a fresh server and then put again. */
import { formatPeriod } from "../../src/core/period.ts";
import { ask, type Question, textOf } from "../support/ask.ts";
import { productCommand } from "../support/deno.ts";
import { connectStdio, type Launch } from "../support/launch.ts";
import { countTokens } from "../support/surface.ts";
import { type Figure, median, memoryOf, printFigures, timed } from "./measure.ts";
import { REVENUE } from "./read_cases.ts";
import { openStage, PEER, QUARTER, type Stage, YEAR } from "./stage.ts";

const RUNS = 5;
/** How many times as fast as the peer a first and a repeated call must be, by size. */
const TARGETS = [
  { invoices: 200, first: 1.5, again: 1.5 },
  { invoices: 1_500, first: 4, again: 5 },
  { invoices: 5_000, first: 5, again: 10 },
];
/** The most rows that the peer can be told to read, and more than these books hold. */
const UNCAPPED = 20_000;

const QUESTIONS: { name: string; ours: Question[]; peer: Question[] }[] = [
  {
    name: "A year's revenue by month",
    ours: [["ledger_summarize", REVENUE]],
    peer: [["summarize", { kind: "invoices", groupBy: "month", ...YEAR }]],
  },
  {
    name: "Who owes me",
    ours: [["open_item_list", { side: "receivables" }]],
    peer: [["invoice_aging", { maxItems: UNCAPPED }]],
  },
  {
    name: "A quarter's VAT",
    ours: [["vat_summarize", { period: formatPeriod(QUARTER) }]],
    peer: [
      ["summarize", { kind: "invoices", groupBy: "none", ...QUARTER }],
      ["summarize", { kind: "vouchers", side: "revenue", groupBy: "none", ...QUARTER }],
      ["summarize", { kind: "vouchers", side: "expense", groupBy: "none", ...QUARTER }],
      ["reverse_charge_report", { maxVouchers: UNCAPPED, ...QUARTER }],
    ],
  },
];

type Run = Record<"first" | "again" | "tokens" | "mb", number>;

async function runOnce(launch: Launch, { env }: Stage, questions: Question[]): Promise<Run> {
  await using server = await connectStdio(launch, env);
  await server.client.listTools();
  const askAll = async (): Promise<[text: string, structured: string][]> => {
    const answers: [string, string][] = [];
    for (const question of questions) {
      const result = await ask(server.client, question);
      answers.push([textOf(result), JSON.stringify(result.structuredContent ?? "")]);
    }
    return answers;
  };
  const [first, again] = [await timed(askAll), await timed(askAll)];
  const tokensOf = (form: 0 | 1): number =>
    countTokens(first.value.map((both) => both[form]).join(""));
  const { peak } = await memoryOf(server.pid);
  return { first: first.ms, again: again.ms, tokens: Math.max(tokensOf(0), tokensOf(1)), mb: peak };
}

async function benchSize({ invoices, first, again }: typeof TARGETS[number]): Promise<void> {
  await using stage = await openStage({ invoices });
  const figures: Figure[] = [];
  for (const { name, ...asked } of QUESTIONS) {
    const ours: Run[] = [];
    const peer: Run[] = [];
    for (let run = 0; run < RUNS; run++) {
      ours.push(await runOnce(productCommand(), stage, asked.ours));
      if (PEER) peer.push(await runOnce(PEER, stage, asked.peer));
    }
    const compare = (key: keyof Run): Pick<Figure, "ours" | "other"> => ({
      ours: median(ours.map((run) => run[key])),
      other: median(peer.map((run) => run[key])),
    });
    figures.push(
      { name: `${name} (ms)`, ...compare("first"), ratioTarget: { atMost: 1 / first } },
      { name: "… asked again (ms)", ...compare("again"), ratioTarget: { atMost: 1 / again } },
      { name: "… tokens", ...compare("tokens"), target: { atMost: 2_000 } },
      { name: "… peak memory (MB)", ...compare("mb"), ratioTarget: { atMost: 1 } },
    );
  }
  printFigures(`Reports at N = ${invoices}, median of ${RUNS}`, "Peer", figures);
}

export async function benchReports(): Promise<void> {
  for (const size of TARGETS) await benchSize(size);
}
