/** Plans changes to the contents of a draft or a recurring template. */
import { type Change, changesBetween } from "../../core/changes.ts";
import type { JsonObject } from "../../core/json.ts";
import type { Language, Phrase } from "../../core/text.ts";
import type { Draft, SalesKind, Stored } from "../../sevdesk/draft.ts";
import type { FullDocument } from "../../sevdesk/wire/document.ts";
import { differs } from "../../sevdesk/writes/drafts.ts";
import { type Books, early } from "../books.ts";
import { readCompany } from "../company.ts";
import { findDocument } from "../documents/find.ts";
import type { Problems } from "../problems.ts";
import { readTable } from "../reference.ts";
import { termsWarnings } from "./carry_over.ts";
import { problemsOf, warningsOf } from "./checks.ts";
import { compose } from "./compose.ts";
import { creditCheck } from "./credit_note.ts";
import { expectCustomer } from "./customer.ts";
import { settleChanged } from "./e_invoice.ts";
import { readStored } from "./stored.ts";
import { ownTexts } from "./texts.ts";
import { detailsOf, rowOf } from "./view.ts";
import { said, type Wishes } from "./wishes.ts";

export interface Edit {
  draft: Draft;
  /** Left out if saving would change nothing. */
  stored?: Stored;
  language?: Language;
}

interface EditPlan {
  edit: Edit;
  row: JsonObject;
  details: JsonObject;
  changes: Change[];
  warnings: Phrase[];
}

const INVOICE_ONLY = [
  "paymentDays",
  "skontoPercent",
  "skontoDays",
  "paymentMethod",
  "eInvoice",
] as const;

/** What a document of this kind has no field for, or takes from the one that it follows. */
function fixedFields({ kind, type, side }: FullDocument): readonly (keyof Wishes)[] {
  if (kind === "order") return [...INVOICE_ONLY, "servicePeriod", "costCentre"];
  if (kind === "credit_note") {
    return side === "expense" ? INVOICE_ONLY : [...INVOICE_ONLY, "contact", "taxRule", "currency"];
  }
  if (type === "template") return ["date"];
  return type === "invoice" ? [] : ["contact", "taxRule", "currency"];
}

function refuseUneditable(document: FullDocument, problems: Problems): void {
  const { kind, type, status, locked } = document;
  if (type === "reminder" || type === "cancellation") {
    problems.refuse(`The contents of a ${type} follow from its invoice.`);
  }
  if (type === "template" || status === "draft") return;
  const next = {
    invoice: "Cancel it with sevdesk_invoice_cancel, which can draft the corrected one, or lower " +
      "it with sevdesk_credit_note_create",
    order: "Make a new one from it with sevdesk_order_create",
  }[kind as string] ?? "Correct it with a new document";
  const resettable = kind !== "order" && status === "open" && !locked;
  const reset = resettable ? "; if nobody has received it, sevdesk_document_reset reopens it" : "";
  problems.refuse(`It is already finalized, and only drafts can be changed. ${next}${reset}.`);
}

async function creditProblems(
  books: Books,
  document: FullDocument,
  draft: Draft,
): Promise<string[]> {
  const { kind, origin, id } = document;
  if (kind !== "credit_note" || origin?.objectName !== "Invoice") return [];
  const invoice = await findDocument(books, "invoice", `id:${origin.id}`);
  const billed = await readStored(books, "invoice", invoice);
  return (await creditCheck(books, invoice, billed.draft, id))(draft);
}

export async function planEdit(
  books: Books,
  kind: SalesKind,
  document: FullDocument,
  wishes: Wishes,
  problems: Problems,
): Promise<EditPlan> {
  refuseUneditable(document, problems);
  const fixed = said(wishes, fixedFields(document));
  if (fixed.length > 0) {
    const schedule = document.type === "template"
      ? " Its days are set by sevdesk_invoice_schedule."
      : "";
    problems.refuse(
      `${fixed.join(", ")} cannot be set on this document; leave that out.${schedule}`,
    );
  }
  expectCustomer(books, document);
  if (document.details.paymentMethod) early(readTable(books, "payment_methods"));
  if (document.costCentreId) early(readTable(books, "cost_centres"));
  const stored = await readStored(books, kind, document);
  const held = stored.draft;
  const plain = await compose(
    books,
    wishes,
    { ...held, ...ownTexts(held), keepsTax: true, keepsAddress: true },
    problems,
  );
  const composed = await settleChanged(books, plain, held, wishes, problems);
  const { draft } = composed;
  const changed = differs(draft, held);
  if (changed) problems.add(...problemsOf(draft), ...await creditProblems(books, document, draft));
  problems.refuseIfAny();

  const { language } = wishes;
  const [before, details, company] = await Promise.all([
    detailsOf(books, held),
    detailsOf(books, draft),
    readCompany(books),
  ]);
  const row = rowOf(draft);
  return {
    edit: { draft, stored: changed ? stored : undefined, language },
    row,
    details,
    changes: changesBetween({ ...rowOf(held), ...before }, { ...row, ...details, language }),
    warnings: [
      ...composed.warnings,
      ...termsWarnings(draft, held),
      ...warningsOf(draft, composed.customer, company),
    ],
  };
}
