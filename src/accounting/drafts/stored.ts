/** Reads a document back into the form in which drafts are written. */
import * as z from "zod";
import { lowestIdFirst } from "../../core/collections.ts";
import { sumOf } from "../../core/money.ts";
import {
  type Line,
  REFUND,
  type SalesKind,
  SELF_BILLING,
  type SelfBilling,
  type Stored,
} from "../../sevdesk/draft.ts";
import { KINDS } from "../../sevdesk/kinds.ts";
import { discountSchema } from "../../sevdesk/wire/discount.ts";
import type { Position } from "../../sevdesk/wire/position.ts";
import { parseWire } from "../../sevdesk/wire/values.ts";
import type { Books } from "../books.ts";
import { readSystemVersion } from "../company.ts";
import { type FullDocument, readPositions } from "../document.ts";
import { findEntry } from "../reference.ts";
import { taxRuleName } from "../tax_rules.ts";
import { taxNote } from "./tax.ts";
import { languageOf } from "./texts.ts";

/** Oldest first. Only the newest counts. */
async function readDiscounts(
  books: Books,
  { kind, id }: FullDocument,
): Promise<z.output<typeof discountSchema>[]> {
  const path = `/${KINDS[kind].model}/${id}/getDiscounts`;
  return parseWire(z.array(discountSchema), (await books.api.get(path)).objects, path)
    .sort(lowestIdFirst);
}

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

export async function readStored(
  books: Books,
  kind: SalesKind,
  document: FullDocument,
): Promise<Stored> {
  const { id, details, origin } = document;
  const [positions, version] = await Promise.all([
    readPositions(books, document),
    readSystemVersion(books),
  ]);
  const undiscounted = sumOf(positions, (row) => row.optional ? 0 : row.net);
  const discounted = details.sumDiscounts !== 0 || undiscounted !== document.net;
  const discounts = discounted ? await readDiscounts(books, document) : [];
  const discount = discounts.at(-1);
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
      netPrices: details.showNet,
      tax: {
        name: taxRuleName(document),
        ruleId: version === "2.0" ? document.taxRule : null,
        taxType: document.taxType,
        taxSetId: document.taxSetId,
        text: details.taxText ?? taxNote(taxRuleName(document), languageOf(texts)),
      },
      deliveryCountry: document.deliveryCountry,
      lines: await Promise.all(positions.map((position) => lineOf(books, position))),
      discount: discount?.value
        ? { value: discount.value, isPercent: discount.isPercent, text: discount.text }
        : null,
      paymentDays: details.timeToPay,
      skonto: document.skonto,
      paymentMethodId: details.paymentMethod,
      costCentreId: document.costCentreId,
      eInvoice: details.propertyIsEInvoice,
      version: details.version ?? undefined,
      creditedInvoiceId: details.bookingCategory === REFUND && origin?.objectName === "Invoice"
        ? origin.id
        : undefined,
      selfBilling: (Object.keys(SELF_BILLING) as SelfBilling[]).find((word) =>
        SELF_BILLING[word] === details.bookingCategory
      ),
    },
  };
}
