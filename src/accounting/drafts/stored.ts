/** Reads a document back into the form in which drafts are written. */
import { namesIn } from "../../core/collections.ts";
import { sumOf } from "../../core/money.ts";
import { readDiscounts } from "../../sevdesk/document_lists.ts";
import {
  type Draft,
  type Line,
  REFUND,
  type SalesKind,
  SELF_BILLING,
  type Stored,
} from "../../sevdesk/draft.ts";
import type { FullDocument } from "../../sevdesk/wire/document.ts";
import type { Position } from "../../sevdesk/wire/position.ts";
import type { Books } from "../books.ts";
import { readSystemVersion } from "../company.ts";
import { isEInvoice } from "../documents/e_invoice_probe.ts";
import { readPositions } from "../documents/find.ts";
import { findEntry } from "../reference.ts";
import { taxRuleName } from "../tax/rules.ts";
import { taxNote } from "./tax.ts";
import { languageOf } from "./texts.ts";
import { totalsOf } from "./totals.ts";

async function lineOf(books: Books, position: Position): Promise<Line> {
  const { name, text, quantity, unitId, price, taxRate, discount, partId, optional } = position;
  return {
    name: name ?? "",
    text,
    quantity: quantity ?? 1,
    unitId: unitId ?? (await findEntry(books, "units", "piece")).id,
    price: price ?? 0,
    taxRate,
    discount,
    discountIsPercent: discount === 0 || position.discountIsPercent,
    partId,
    optional,
  };
}

/** For a row that lacks `showNet`: whether its total is nearer that of net prices. */
function looksNet(document: FullDocument, priced: Pick<Draft, "lines" | "discount">): boolean {
  const miss = (netPrices: boolean): number =>
    Math.abs(totalsOf({ ...priced, netPrices }).gross - (document.foreign ?? document).gross);
  return miss(true) <= miss(false);
}

export async function readStored(
  books: Books,
  kind: SalesKind,
  document: FullDocument,
): Promise<Stored> {
  const { id, details, origin } = document;
  const [positions, version, eInvoice] = await Promise.all([
    readPositions(books, document),
    readSystemVersion(books),
    isEInvoice(books, document),
  ]);
  const undiscounted = sumOf(positions, (row) => row.optional ? 0 : row.net);
  const discounted = details.sumDiscounts !== 0 || undiscounted !== document.net;
  const discounts = discounted ? await readDiscounts(books.api, document) : [];
  const newest = discounts.at(-1);
  const priced = {
    lines: await Promise.all(positions.map((position) => lineOf(books, position))),
    discount: newest?.value
      ? { value: newest.value, isPercent: newest.isPercent, text: newest.text }
      : null,
  };
  const texts = { title: document.title, headText: details.headText, footText: details.footText };
  return {
    id,
    lineIds: positions.map((row) => row.id),
    discountIds: discounts.map((row) => row.id),
    draft: {
      kind,
      type: document.type,
      number: document.number,
      contactId: document.contactId,
      contactName: document.contactName ?? "",
      address: {
        text: details.address,
        name: details.addressName,
        street: details.addressStreet,
        zip: details.addressZip,
        city: details.addressCity,
        countryId: document.countryId,
      },
      contactPersonId: details.contactPerson,
      date: document.date ?? books.today,
      deliveryDate: document.deliveryDate,
      deliveryUntil: document.deliveryUntil,
      ...texts,
      language: languageOf(texts),
      reference: details.customerInternalNote,
      currency: document.currency,
      netPrices: details.showNet ?? looksNet(document, priced),
      tax: {
        name: taxRuleName(document),
        ruleId: version === "2.0" ? document.taxRule : null,
        taxType: document.taxType,
        taxSetId: document.taxSetId,
        text: details.taxText ?? taxNote(taxRuleName(document), languageOf(texts)),
      },
      deliveryCountry: document.deliveryCountry,
      ...priced,
      paymentDays: details.timeToPay,
      skonto: document.skonto,
      paymentMethodId: details.paymentMethod,
      costCentreId: document.costCentreId,
      eInvoice,
      version: details.version ?? undefined,
      creditedInvoiceId: details.bookingCategory === REFUND && origin?.objectName === "Invoice"
        ? origin.id
        : undefined,
      selfBilling: namesIn(SELF_BILLING).find((word) =>
        SELF_BILLING[word] === details.bookingCategory
      ),
    },
  };
}
