import * as z from "zod";
import { accountLookup } from "../../accounting/booking_accounts/read.ts";
import type { Books } from "../../accounting/books.ts";
import { cancelledBy, shownStatus } from "../../accounting/documents/cancellations.ts";
import { findDocument, readPositions } from "../../accounting/documents/find.ts";
import { readPaymentsOf } from "../../accounting/documents/payments.ts";
import { readRelated } from "../../accounting/documents/related.ts";
import { readTags } from "../../accounting/documents/tags.ts";
import { timingOf } from "../../accounting/lifecycle/timing.ts";
import { isOverdue, openAmount, paymentSign } from "../../accounting/open_items/amount.ts";
import { tableLookup } from "../../accounting/reference.ts";
import { taxRuleName } from "../../accounting/tax/rules.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMoney, formatPrice, formatSums } from "../../core/money.ts";
import { formatPeriod } from "../../core/period.ts";
import { truncate } from "../../core/text.ts";
import { unlessNotFound } from "../../sevdesk/errors.ts";
import { htmlToText } from "../../sevdesk/html.ts";
import { documentUrl } from "../../sevdesk/web_app.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { kind, record } from "../fields.ts";
import { readTool } from "../tool.ts";

/** These keep the largest document within the cap on results; its PDF has everything. */
const MAX_POSITIONS = 120;
const MAX_RELATED = 40;
const POSITION_TEXT_CHARS = 12_000;

async function describePositions(books: Books, document: Document): Promise<JsonObject[]> {
  const [positions, unitOf] = await Promise.all([
    readPositions(books, document),
    document.kind === "voucher" ? undefined : tableLookup(books, "units"),
  ]);
  const accountOf = await accountLookup(books, positions);
  const textChars = Math.floor(POSITION_TEXT_CHARS / Math.min(positions.length, MAX_POSITIONS));
  return positions.map((row) => ({
    name: row.name,
    text: row.text ? truncate(row.text, textChars) : undefined,
    account: accountOf(row) && `${accountOf(row)?.number} ${accountOf(row)?.name}`,
    quantity: row.quantity ?? undefined,
    unit: unitOf?.(row.unitId)?.name,
    price: row.price === null ? undefined : formatPrice(row.price),
    currency: document.foreign && row.price !== null ? document.currency : undefined,
    discount: row.discount ? `${row.discount}${row.discountIsPercent ? " %" : ""}` : undefined,
    optional: row.optional || undefined,
    taxRate: row.taxRate,
    // Beside a foreign price, a bare `net` would be read in that currency.
    ...document.foreign
      ? { netEur: formatMoney(row.net), grossEur: formatMoney(row.gross) }
      : formatSums(row),
  }));
}

/** The days of a document, under the names that the tools for its kind take. */
function describeDays(document: Document): JsonObject {
  const { kind, type, date, deliveryDate: from, deliveryUntil: to, dueDate } = document;
  if (type === "template") return { date, ...timingOf(document) };
  if (kind === "voucher") return { date, deliveryDate: from, deliveryUntil: to, dueDate };
  return { date, servicePeriod: from && to ? formatPeriod({ from, to }) : from, dueDate };
}

export const tool = readTool({
  name: "sevdesk_document_get",
  title: "Get a document",
  toolset: "docs",
  description: "Shows one invoice, credit note, offer (quote), order or voucher with all " +
    "details, exactly what is on it: positions (line items), status, payments, due date, related " +
    "documents. For the PDF use sevdesk_document_render. Deutsch: Rechnung, Angebot, Beleg " +
    "ansehen, anzeigen, öffnen (öffne), Details, Positionen, Inhalt, Fälligkeit, wann fällig, " +
    "gezahlt, steht, Stand.",
  input: z.object({ kind, document: record.describe("Id or number") }),
  async run(args, call) {
    const document = await findDocument(call, args.kind, args.document);
    const { details, foreign } = document;
    const [positions, payments, { source, derived }, tags, costCentreOf] = await Promise.all([
      describePositions(call, document),
      readPaymentsOf(call, document),
      readRelated(call, document),
      unlessNotFound(readTags(call, document)),
      document.costCentreId ? tableLookup(call, "cost_centres") : undefined,
    ]);
    const related = source ? [source, ...derived] : derived;
    const cancelled = cancelledBy([document, ...derived]);
    const status = shownStatus(document, cancelled);
    const sells = document.kind !== "voucher";
    const cut = positions.length > MAX_POSITIONS || related.length > MAX_RELATED;
    return {
      kind: document.kind,
      id: document.id,
      number: document.number,
      type: document.type,
      status,
      side: document.side,
      title: document.title,
      webUrl: documentUrl(document),
      contact: { id: document.contactId, name: document.contactName },
      address: details.address ?? ([details.addressStreet, details.addressZip, details.addressCity]
        .filter(Boolean).join(" ") || undefined),
      ...describeDays(document),
      overdue: isOverdue(document, call.today) || undefined,
      sentDate: document.sentDate,
      paidOn: status === "paid" ? document.payDate : undefined,
      skontoPercent: document.skonto?.percent,
      skontoDays: document.skonto?.days,
      taxRule: taxRuleName(document),
      discount: details.sumDiscounts ? formatMoney(details.sumDiscounts) : undefined,
      ...formatSums(document),
      open: document.kind === "order" ? undefined : formatMoney(openAmount(document, payments)),
      foreign: foreign && { ...formatSums(foreign), currency: document.currency },
      reminderTotal: details.reminderTotal ? formatMoney(details.reminderTotal) : undefined,
      dunningLevel: document.dunningLevel || undefined,
      costCentre: costCentreOf &&
        (costCentreOf(document.costCentreId)?.name ?? `id ${document.costCentreId}`),
      eInvoice: details.propertyIsEInvoice || undefined,
      hasReceipt: sells ? undefined : document.fileId !== null,
      locked: document.locked,
      tags: tags?.map(({ name }) => name),
      headText: details.headText && truncate(htmlToText(details.headText), 2000),
      footText: details.footText && truncate(htmlToText(details.footText), 2000),
      reference: details.customerInternalNote,
      pricesAre: sells ? (details.showNet ? "net" : "gross") : undefined,
      positions: positions.slice(0, MAX_POSITIONS),
      payments: payments.map(({ date, amount, transactionId }) => (
        { date, amount: formatMoney(paymentSign(document) * amount), transactionId }
      )),
      related: related.slice(0, MAX_RELATED).map((row) => ({
        relation: row === source ? "source" : "derived",
        kind: row.kind,
        id: row.id,
        number: row.number,
        type: row.type,
        date: row.date,
        status: shownStatus(row, cancelled),
        gross: formatMoney(row.gross),
      })),
      warnings: cut
        ? [
          `It has ${positions.length} positions and ${related.length} related documents; at most ` +
          `${MAX_POSITIONS} and ${MAX_RELATED} are shown. The totals are complete.`,
        ]
        : undefined,
    };
  },
});
