/** What a receipt needs from a PDF. */
import { getDocumentProxy } from "unpdf";
import { UserError } from "../../core/errors.ts";
import { LIMITS } from "../limits.ts";
import { withinBudget } from "./pdf_budget.ts";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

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
  let pdf: Pdf | undefined;
  try {
    return await withinBudget(async () => {
      pdf = await getDocumentProxy(bytes, { verbosity: 0, useWasm: false, disableFontFace: true });
      return await read(pdf);
    });
  } catch (error) {
    throw explain(error);
  } finally {
    await pdf?.loadingTask.destroy();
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
