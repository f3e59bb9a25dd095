import { addMonths, type Day } from "../../core/day.ts";
import { inForce } from "../../core/in_force.ts";
import { formatMoney } from "../../core/money.ts";
import { inPeriod, monthsFrom, type Period } from "../../core/period.ts";
import { eInvoiceMarks } from "../../sevdesk/document_lists.ts";
import { readAll } from "../../sevdesk/lists.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { readCompany } from "../company.ts";
import { type Whereabouts, whereaboutsLookup } from "../contacts/whereabouts.ts";
import { cancelledBy } from "../documents/cancellations.ts";
import { supplyDay } from "../ledger/posting.ts";
import { readTurnover } from "../ledger/turnover.ts";
import { E_INVOICE_DUTY, isCoveredSale } from "../tax/e_invoice_duty.ts";
import { countryOfVatId } from "../tax/eu.ts";
import { taxRuleName } from "../tax/rules.ts";
import { type Flaw, flawOf } from "./flaw.ts";

/** The first day of the duty and its cause, if that day lies before `period` ends or follows from it. */
async function readDuty(
  books: Books,
  period: Period,
  posted: Promise<Document[]>,
): Promise<{ from: Day; cause: string } | undefined> {
  if ((await readCompany(books)).smallBusiness) return;
  const first = inForce(E_INVOICE_DUTY, period.from)?.from ?? period.from;
  for (const { from, above } of E_INVOICE_DUTY.filter((duty) => duty.from >= first)) {
    if (!above) return from <= period.to ? { from, cause: "it binds all" } : undefined;
    const before = monthsFrom(addMonths(from, -12), 12);
    const known = period.from <= before.from && before.to <= period.to ? posted : undefined;
    const turnover = before.from <= period.to ? await readTurnover(books, before, known) : 0;
    if (turnover > above) {
      return { from, cause: `turnover of the year before: ${formatMoney(turnover)}` };
    }
  }
}

function isGermanBusiness({ contact, vatId, countries, addressedTo }: Whereabouts): boolean {
  const country = countryOfVatId(vatId) ?? addressedTo ?? countries[0] ?? "DE";
  return country === "DE" && (vatId !== null || contact?.type === "organisation");
}

/** The invoices that break the duty, and the duty itself unless invoices show that it is met. */
export async function eInvoiceDuty(
  books: Books,
  period: Period,
  posted: Promise<Document[]>,
): Promise<{ duty: Flaw[]; plain: Flaw[] }> {
  const [duty, documents, whereabouts] = await Promise.all([
    readDuty(books, period, posted),
    posted,
    whereaboutsLookup(books),
  ]);
  if (!duty) return { duty: [], plain: [] };
  const cancelled = cancelledBy(documents);
  const bound = documents.filter((row) =>
    row.kind === "invoice" && row.type !== "cancellation" && !cancelled.has(row.id) &&
    inPeriod(row.date, period) &&
    supplyDay(row) >= duty.from &&
    isCoveredSale(taxRuleName(row), row.gross) &&
    isGermanBusiness(whereabouts(row))
  );
  const [from] = bound.flatMap((row) => row.date ?? []).sort();
  const marks = from ? await readAll(books.api, eInvoiceMarks, { from, to: period.to }) : [];
  const electronic = new Set(marks.filter((mark) => mark.isEInvoice).map(({ id }) => id));
  const plain = bound.filter(({ id }) => !electronic.has(id)).map((row) => flawOf(row));
  const complying = bound.length > 0 && plain.length === 0;
  return { duty: complying ? [] : [{ date: duty.from, note: duty.cause }], plain };
}
