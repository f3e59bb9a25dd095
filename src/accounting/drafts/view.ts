/** A draft as a person checks it. */
import { addDays } from "../../core/day.ts";
import type { Json, JsonObject } from "../../core/json.ts";
import { formatMoney, formatPrice, formatSums } from "../../core/money.ts";
import { formatPeriod } from "../../core/period.ts";
import type { Draft, Line } from "../../sevdesk/draft.ts";
import { htmlToText } from "../../sevdesk/html.ts";
import type { TableName } from "../../sevdesk/tables.ts";
import type { Books } from "../books.ts";
import { tableLookup } from "../reference.ts";
import { lineAmount, sumsByRate, totalsOf } from "./totals.ts";

async function nameIn(books: Books, table: TableName, id: string | null): Promise<Json> {
  return id ? (await tableLookup(books, table))(id)?.name ?? `id ${id}` : undefined;
}

function reduction(value: number, isPercent: boolean): string {
  return isPercent ? `${value} %` : formatPrice(value);
}

async function viewLine(books: Books, line: Line): Promise<JsonObject> {
  return {
    name: line.name,
    text: line.text ?? undefined,
    quantity: line.quantity,
    unit: await nameIn(books, "units", line.unitId),
    price: formatPrice(line.price),
    discount: line.discount ? reduction(line.discount, line.discountIsPercent) : undefined,
    taxRate: line.taxRate,
    amount: formatMoney(lineAmount(line)),
    optional: line.optional || undefined,
  };
}

/** The draft's line in a table. */
export function rowOf(draft: Draft): JsonObject {
  return {
    type: draft.type,
    number: draft.number ?? undefined,
    contact: draft.contactName,
    date: draft.date,
    ...formatSums(totalsOf(draft)),
    currency: draft.currency,
  };
}

/** Everything else that is printed or booked. */
export async function detailsOf(books: Books, draft: Draft): Promise<JsonObject> {
  const { deliveryDate: from, deliveryUntil: to, discount, skonto, paymentDays, schedule } = draft;
  const [positions, contactPerson, paymentMethod, costCentre] = await Promise.all([
    Promise.all(draft.lines.map((line) => viewLine(books, line))),
    nameIn(books, "users", draft.contactPersonId),
    nameIn(books, "payment_methods", draft.paymentMethodId),
    nameIn(books, "cost_centres", draft.costCentreId),
  ]);
  const details: JsonObject = {
    address: draft.address.text,
    title: draft.title,
    servicePeriod: from && to ? formatPeriod({ from, to }) : from,
    reference: draft.reference,
    headText: draft.headText && htmlToText(draft.headText),
    pricesAre: draft.netPrices ? "net" : "gross",
    positions,
    discount: discount && `${discount.text} ${reduction(discount.value, discount.isPercent)}`,
    taxRule: draft.tax.name,
    taxText: draft.tax.text,
    deliveryCountry: draft.deliveryCountry,
    totalsByRate: sumsByRate(draft).map((sums) => ({ taxRate: sums.taxRate, ...formatSums(sums) })),
    ...draft.kind === "invoice" && {
      paymentDays,
      dueDate: draft.type === "template" ? null : addDays(draft.date, paymentDays ?? 0),
      skontoPercent: skonto?.percent,
      skontoDays: skonto?.days,
      eInvoice: draft.eInvoice,
    },
    paymentMethod,
    footText: draft.footText && htmlToText(draft.footText),
    costCentre,
    contactPerson,
    repeat: schedule?.interval,
    repeatUntil: schedule?.end,
    autoGenerate: schedule?.generates,
    selfBilling: draft.selfBilling,
  };
  return Object.fromEntries(Object.entries(details).filter(([, value]) => value !== null));
}
