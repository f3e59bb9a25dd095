/** Parsing receipts and statements, on empty books that answer at once. */
import type { Client } from "@modelcontextprotocol/client";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { facturX } from "../support/samples/receipts.js";
import { camtOf, csvOf, manyLines, mt940Of } from "../support/samples/statements.js";
import { ask } from "../support/ask.ts";
import { productCommand } from "../support/deno.ts";
import { type Connected, connectStdio } from "../support/launch.ts";
import { type Figure, median, memoryOf, printFigures, timed } from "./measure.ts";
import { STATEMENT_ACCOUNT } from "./samples.ts";
import { FULL, openStage, type Stage } from "./stage.ts";

const RUNS = 21;
const RECEIPTS = 100;
const SAMPLES = Deno.env.get("SAMPLES_DIR");
const PASSES = ["cold", "warm"];
const [SHORT, LONG] = [5_000, 50_000];
const FORMATS = { CSV: csvOf, MT940: mt940Of, CAMT: camtOf };

async function connect({ env }: Stage, input: string): Promise<Connected> {
  const server = await connectStdio(productCommand(), {
    ...env,
    ...FULL,
    SEVDESK_INPUT_DIR: input,
  });
  await ask(server.client, ["account_get", {}]);
  return server;
}

/** The time for one folder, and the number of e-invoices that were read. */
interface Pass {
  ms: number;
  value: number;
}

async function parseFolder(client: Client, folder: string, cursor?: string): Promise<number> {
  const { structuredContent } = await ask(client, ["receipt_parse", { files: [folder], cursor }]);
  const page = structuredContent as { items: { invoice?: object }[]; nextCursor?: string };
  const rest = page.nextCursor ? await parseFolder(client, folder, page.nextCursor) : 0;
  return page.items.filter(({ invoice }) => invoice).length + rest;
}

async function product(stage: Stage, root: string): Promise<Pass[]> {
  await using server = await connect(stage, root);
  const passes = [];
  for (const folder of PASSES) passes.push(await timed(() => parseFolder(server.client, folder)));
  return passes;
}

async function bareLibrary(root: string): Promise<Pass[]> {
  const script = fileURLToPath(new URL("bare_pdf.ts", import.meta.url));
  const folders = PASSES.map((folder) => join(root, folder));
  const args = ["run", "--no-prompt", `--allow-read=${root}`, "--ignore-env", script, ...folders];
  const { stdout } = await new Deno.Command(Deno.execPath(), { args, stderr: "inherit" }).output();
  return JSON.parse(new TextDecoder().decode(stdout));
}

type PdfMaker = (index: number) => Uint8Array;

function generated(index: number): Uint8Array {
  const lines = Array.from({ length: 1 + index % 10 }, () => ({ net: 100 + index, rate: 19 }));
  return facturX({ number: `MB-${index}`, lines });
}

/** The PDFs of `folder` in turn. A comment at its end makes each copy a file of its own. */
function copiesFrom(folder: string): PdfMaker {
  const pdfs = [...Deno.readDirSync(folder)].filter(({ name }) => name.endsWith(".pdf"))
    .map(({ name }) => Deno.readFileSync(join(folder, name)));
  return (index) =>
    new Uint8Array([
      ...pdfs[index % pdfs.length] ?? [],
      ...new TextEncoder().encode(`\n%${index}`),
    ]);
}

/**
 * Cold, the bare side begins by loading the library, which a server with an input folder has begun
 * to do since its start. Ours also hashes each file, reads the XML and checks it against the books.
 * Warm, each side goes on to a folder of other files.
 */
async function receipts(stage: Stage, kind: string, pdfOf: PdfMaker): Promise<Figure[]> {
  const root = await Deno.makeTempDir({ dir: stage.folder });
  for (const [pass, folder] of PASSES.entries()) {
    await Deno.mkdir(join(root, folder));
    for (let index = pass * RECEIPTS; index < (pass + 1) * RECEIPTS; index++) {
      await Deno.writeFile(join(root, folder, `${index}.pdf`), pdfOf(index));
    }
  }
  const [ours, bare] = [[], []] as [Pass[][], Pass[][]];
  for (let run = 0; run < RUNS; run++) {
    ours.push(await product(stage, root));
    bare.push(await bareLibrary(root));
  }
  if ([...ours, ...bare].flat().some(({ value }) => value !== RECEIPTS)) {
    throw new Error("A PDF was not read.");
  }
  return PASSES.map((folder, pass) => ({
    name: `${RECEIPTS} ${kind} e-invoice PDFs, ${folder} (ms)`,
    ours: median(ours.map((passes) => passes[pass]?.ms ?? NaN)),
    other: median(bare.map((passes) => passes[pass]?.ms ?? NaN)),
    ratioTarget: { atMost: 1.5 },
  }));
}

/** The longest that another call takes until `work` is over. */
async function longestWait(client: Client, work: Promise<unknown>): Promise<number> {
  let over = false;
  work.finally(() => over = true).catch(() => {});
  let longest = 0;
  while (!over) {
    longest = Math.max(longest, (await timed(() => ask(client, ["account_get", {}]))).ms);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  return longest;
}

/** The whole file is parsed and checked, and one day of it is planned. */
async function importOf(stage: Stage, text: string): Promise<Record<"ms" | "mb" | "wait", number>> {
  const folder = await Deno.makeTempDir({ dir: stage.folder });
  await Deno.writeTextFile(join(folder, "statement"), text);
  await using server = await connect(stage, folder);
  const before = await memoryOf(server.pid);
  const args = { bankAccount: "Auszüge", createAccount: true, file: "statement", dryRun: true };
  const period = "2020-01-01..2020-01-01";
  const work = timed(() => ask(server.client, ["transaction_import", { ...args, period }]));
  const wait = await longestWait(server.client, work);
  return { ms: (await work).ms, mb: (await memoryOf(server.pid)).peak - before.now, wait };
}

async function statements(stage: Stage): Promise<Figure[]> {
  const figures: Figure[] = [];
  const ratioTarget = { atMost: 12 };
  for (const [format, write] of Object.entries(FORMATS)) {
    const run = (lines: number): ReturnType<typeof importOf> =>
      importOf(stage, write(manyLines(lines, { from: "2020-01-01" }), STATEMENT_ACCOUNT));
    const [short, long] = [await run(SHORT), await run(LONG)];
    figures.push(
      { name: `${format} (ms)`, ours: long.ms, other: short.ms, ratioTarget },
      { name: "… added memory (MB)", ours: long.mb, other: short.mb, ratioTarget },
      { name: "… longest other call meanwhile (ms)", ours: long.wait, other: short.wait },
    );
  }
  return figures;
}

export async function benchFiles(): Promise<void> {
  await using stage = await openStage({ invoices: 0, delayMs: 0, perRowMs: 0 });
  printFigures(`Receipts, median of ${RUNS}`, "Bare library", [
    ...await receipts(stage, "generated", generated),
    ...SAMPLES ? await receipts(stage, "real", copiesFrom(join(SAMPLES, "einvoices"))) : [],
  ]);
  printFigures(`A statement of ${LONG} lines`, `${SHORT} lines`, await statements(stage));
}
