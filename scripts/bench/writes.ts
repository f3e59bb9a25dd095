/** Batches of a hundred, planned and applied, and each write tool applied to one record. */
import type { CallToolResult } from "@modelcontextprotocol/client";
import { addDays } from "../../src/core/day.ts";
import { isObject } from "../../src/core/json.ts";
import type { Simulator } from "../../src/demo/mod.ts";
import { type Question, textOf } from "../support/ask.ts";
import { productCommand } from "../support/deno.ts";
import { connectStdio } from "../support/launch.ts";
import { floorOf } from "./floor.ts";
import { type Figure, printFigures } from "./measure.ts";
import { openStage, type Stage, TODAY } from "./stage.ts";
import { last, plainInvoices } from "./stock.ts";
import { envFor, firstUse, MAX_RATIO } from "./tools.ts";
import { writeCases } from "./write_cases.ts";

const BATCH = 100;
const PLANNED_AT = [5_000, 50_000];
const SMALL = 200;

function times<T>(make: (index: number) => T): T[] {
  return Array.from({ length: BATCH }, (_, index) => make(index));
}

/** Adds what the batches work on. They share no record, so all can be applied to the same books. */
function batchesOn({ ledger, office }: Simulator): Record<string, Question> {
  const contacts = ledger.contacts.filter((row) => row.channels.some((it) => it.type === "EMAIL"));
  const invoices = (status: number, age: number): { id: string; number: string | null }[] =>
    times((index) =>
      office.addInvoice({
        contact: contacts[index % contacts.length],
        status,
        date: addDays(TODAY, -age),
        positions: [{ price: 500_000 + 1001 * index }],
      })
    );
  const numbers = (age: number): unknown[] => invoices(200, age).map(({ number }) => number);
  const paid = plainInvoices(ledger, 1000).slice(-BATCH).map(({ id }) => id);
  const lines = times((index) => office.addTransaction({ amount: -100 - index, date: TODAY }).id);
  const kind = "invoice";
  const drafts = invoices(100, 0).map(({ id }) => id);
  const payments = numbers(5).map((document) => ({ kind, document, bankAccount: "Kasse" }));
  const vouchers = times((index) => ({
    supplier: "Taxi Hansen",
    number: `Q-${index}`,
    date: TODAY,
    account: "4670",
    positions: [{ gross: 20 + index, taxRate: 7 }],
  }));
  return {
    "Finalize drafts, by id": ["document_finalize", { kind, documents: drafts }],
    "Lock paid invoices, by id": ["document_enshrine", { kind, documents: paid }],
    "Mail invoices, by number": ["document_send", { kind, documents: numbers(0) }],
    "Remind, by number": ["reminder_create", { invoices: numbers(60) }],
    "Book payments, by number": ["payment_book", { payments }],
    "Book vouchers": ["voucher_book", { vouchers }],
    "Mark bank lines private": ["transaction_update", { transactions: lines, status: "private" }],
  };
}

function statusOf({ structuredContent }: CallToolResult): unknown {
  return isObject(structuredContent) && structuredContent.status;
}

/** The time of one call to a new server, whose forms are approved at once. */
async function run(stage: Stage, [tool, args]: Question, dryRun: boolean): Promise<number> {
  const options = { capabilities: { elicitation: { form: {} } } };
  const env = await envFor(stage, [tool, args]);
  await using server = await connectStdio(productCommand(), env, options);
  const { client } = server;
  const approval = { action: "accept", content: { approve: true } } as const;
  client.setRequestHandler("elicitation/create", () => approval);
  const { ms, value } = await firstUse(client, [tool, { ...args, dryRun }]);
  if (statusOf(value) !== (dryRun ? "dry_run" : "done")) throw new Error(textOf(value));
  return ms;
}

async function planning(invoices: number): Promise<Figure[]> {
  await using stage = await openStage({ invoices });
  const figures = [];
  for (const [name, question] of Object.entries(batchesOn(stage.sim))) {
    const ours = await run(stage, question, true);
    figures.push({ name: `${name}, N = ${invoices} (ms)`, ours, target: { atMost: 1_500 } });
  }
  return figures;
}

/** The most writes that were under way at once while `work` ran. */
async function peakWrites<T>(sim: Simulator, work: () => Promise<T>): Promise<[number, T]> {
  const { fetch } = sim;
  let [now, peak] = [0, 0];
  sim.fetch = (url, init) => {
    if (init?.method === "GET") return fetch(url, init);
    peak = Math.max(peak, ++now);
    return fetch(url, init).finally(() => now--);
  };
  const value = await work().finally(() => sim.fetch = fetch);
  return [peak, value];
}

async function applying(): Promise<Figure[]> {
  await using stage = await openStage({ invoices: SMALL });
  const figures = [];
  for (const [name, question] of Object.entries(batchesOn(stage.sim))) {
    const [peak, ms] = await peakWrites(stage.sim, () => run(stage, question, false));
    // Numbers are given out in order.
    const target = question[0] === "document_finalize" ? { atMost: 1 } : { atLeast: 4 };
    figures.push({ name: `${name} (s)`, ours: ms / 1000 });
    figures.push({ name: "… writes in flight", ours: peak, target });
  }
  return figures;
}

/** An approved plan is checked again, written step by step, and read back. */
async function appliedOnce(index: number): Promise<Figure[] | undefined> {
  await using stage = await openStage({ invoices: SMALL });
  const cases = writeCases(stage.sim.ledger);
  if (index >= cases.length) return undefined;
  const { name, question, needs, steps } = last(cases.slice(0, index + 1));
  if (steps === undefined) return [];
  const other = floorOf([...needs, ...needs, ...Array.from({ length: steps + 1 }, () => [1])]);
  const ours = await run(stage, question, false);
  return [{ name: `${name} (ms)`, ours, other, ratioTarget: { atMost: MAX_RATIO } }];
}

export async function benchWrites(): Promise<void> {
  const planned = [];
  for (const invoices of PLANNED_AT) planned.push(...await planning(invoices));
  printFigures(`Planning a batch of ${BATCH}`, "", planned);
  printFigures(`Planning and applying a batch of ${BATCH}, N = ${SMALL}`, "", await applying());
  const single = [];
  for (let index = 0, figures; (figures = await appliedOnce(index)); index++) {
    single.push(...figures);
  }
  printFigures(`Planning and applying one write, N = ${SMALL}`, "Floor", single);
}
