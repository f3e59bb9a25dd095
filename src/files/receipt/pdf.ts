/** What a receipt needs from a PDF. */
import { UserError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import { LIMITS } from "../limits.ts";
import { withinBudget } from "./pdf_budget.ts";
// After the budget, whose built-ins it must see from its first line.
import { getDocument, PDFWorker } from "unpdf/pdfjs";

type Task = ReturnType<typeof getDocument>;
type Pdf = Awaited<Task["promise"]>;

const OPTIONS = { verbosity: 0, useWasm: false, useSystemFonts: true, disableFontFace: true };
/** The half of PDF.js that parses. It runs on this thread, and serves one file after another. */
let core: PDFWorker | undefined;

// The halves copy each message to the other, at a sixth of a small file's cost. Only what they
// stream needs that, since its sender goes on to change it.
const clone = structuredClone;
globalThis.structuredClone = <T>(value: T, options?: object): T =>
  isObject(value) && value.targetName && !value.stream ? value : clone(value, options);

// They abort two signals per file, and the default reason is an exception with a stack trace.
globalThis.AbortController = class extends AbortController {
  override abort(reason: unknown = "aborted"): void {
    super.abort(reason);
  }
};

/** The names that ZUGFeRD 1 and 2, Factur-X and XRechnung prescribe. */
const INVOICE_NAME = /^(factur-x|zugferd-invoice|xrechnung)\.xml$/i;
const MAX_TEXT = 60_000;

function explain(error: unknown): UserError {
  if (error instanceof UserError) return error;
  return new UserError(
    error instanceof Error && error.name === "PasswordException"
      ? "the PDF is encrypted with a password. Open it and save a copy without one."
      : "the PDF is damaged. Download it again, or print it to a new PDF.",
  );
}

/** PDF.js takes `bytes` for itself. */
export async function withPdf<T>(bytes: Uint8Array, read: (pdf: Pdf) => Promise<T>): Promise<T> {
  const worker = core ?? PDFWorker.create({ verbosity: 0 });
  // A failure may leave it in any state.
  core = undefined;
  let task: Task | undefined;
  try {
    const result = await withinBudget(async () => {
      task = getDocument({ ...OPTIONS, worker, data: bytes });
      return await read(await task.promise);
    });
    core = worker;
    return result;
  } catch (error) {
    throw explain(error);
  } finally {
    await task?.destroy();
    if (!core) worker.destroy();
  }
}

/** The embedded XML files, those with an e-invoice's name first. Others are never unpacked. */
export async function* embeddedXml(pdf: Pdf): AsyncGenerator<Uint8Array> {
  const files = [...await pdf.getAttachments() ?? []]
    .filter(([, { filename }]) => /\.xml$/i.test(filename))
    .sort(([, a], [, b]) => +INVOICE_NAME.test(b.filename) - +INVOICE_NAME.test(a.filename));
  for (const [id, { content }] of files) {
    const bytes = content ?? await pdf.getAttachmentContent(id);
    if (bytes) yield bytes;
  }
}

/** The text of the first pages and the last, where the totals stand. */
export async function textOf(pdf: Pdf): Promise<string> {
  const first = Array.from({ length: Math.min(pdf.numPages, LIMITS.pdfPages) }, (_, at) => at + 1);
  let text = "";
  for (const number of first.with(-1, pdf.numPages)) {
    if (text.length > MAX_TEXT && number < pdf.numPages) continue;
    const { items } = await (await pdf.getPage(number)).getTextContent();
    const pieces = items.map((item) => "str" in item ? item.str + (item.hasEOL ? "\n" : "") : "");
    text += `${pieces.join("").slice(-MAX_TEXT)}\n`;
  }
  return text.replace(/[^\S\n]+/g, " ").replace(/ ?\n\s*/g, "\n").trim();
}
