/** The requests that make and change the draft of an invoice, credit note or order. */
import { type Day, germanDay, unixAt } from "../../core/day.ts";
import { canonicalJson, type JsonObject } from "../../core/json.ts";
import type { Language } from "../../core/text.ts";
import {
  type Discount,
  type Draft,
  type DraftTax,
  INTERVALS,
  LANGUAGES,
  type Line,
  REFUND,
  type SalesKind,
  SELF_BILLING,
  type Stored,
} from "../draft.ts";
import { codeOf, type DocumentType, KINDS } from "../kinds.ts";
import { type ApiRequest, ref, refFilter } from "../request.ts";

const DRAFT_STATUS = 100;
/** The tax rule of a Kleinunternehmer, and what bookkeeping 1.0 calls it. */
const SMALL_BUSINESS: readonly unknown[] = [11, "ss"];

function refOrNull(objectName: string, id: string | null): JsonObject | null {
  return id === null ? null : ref(objectName, id);
}

function midnight(day: Day | null): number | null {
  return day === null ? null : unixAt(day, "00:00:00");
}

/** Only one of `taxRule` and `taxType` may be sent. */
function taxFields({ ruleId, taxType, taxSetId, text }: DraftTax): JsonObject {
  const rule = ruleId
    ? { taxRule: ref("TaxRule", ruleId) }
    : { taxType, taxSet: refOrNull("TaxSet", taxSetId) };
  const smallSettlement = SMALL_BUSINESS.includes(ruleId ?? taxType);
  return { ...rule, taxText: text, taxRate: 0, smallSettlement };
}

const OWN_REQUIRED: Readonly<Record<SalesKind, (draft: Draft) => JsonObject>> = {
  // On an invoice's header, `discount` is Skonto.
  invoice: ({ skonto }) => ({ discount: skonto?.percent ?? 0 }),
  credit_note: ({ creditedInvoiceId, selfBilling, deliveryDate }) => ({
    deliveryDate: deliveryDate && germanDay(deliveryDate),
    bookingCategory: selfBilling ? SELF_BILLING[selfBilling] : creditedInvoiceId && REFUND,
    refSrcInvoice: creditedInvoiceId && ref("Invoice", creditedInvoiceId),
  }),
  order: ({ version = 0 }) => ({ version }),
};

/** Sent with every save, since sevDesk documents them as required. */
function requiredFields(draft: Draft): JsonObject {
  const { model, types, typeField, dateField, numberField } = KINDS[draft.kind];
  return {
    objectName: model,
    mapAll: true,
    [typeField]: codeOf(types, draft.type),
    // Finalizing numbers an invoice.
    [numberField]: draft.kind === "invoice" ? undefined : draft.number,
    [dateField]: germanDay(draft.date),
    contact: refOrNull("Contact", draft.contactId),
    contactPerson: refOrNull("SevUser", draft.contactPersonId),
    header: draft.title,
    addressCountry: refOrNull("StaticCountry", draft.address.countryId),
    currency: draft.currency,
    showNet: draft.netPrices,
    ...OWN_REQUIRED[draft.kind](draft),
    ...taxFields(draft.tax),
  };
}

/** What invoices and credit notes have, and orders lack. */
function supplyFields({ address, ...draft }: Draft): JsonObject {
  return {
    addressName: address.name,
    addressStreet: address.street,
    addressZip: address.zip,
    addressCity: address.city,
    deliveryDate: draft.deliveryDate && germanDay(draft.deliveryDate),
    deliveryDateUntil: midnight(draft.deliveryUntil),
    costCentre: refOrNull("CostCentre", draft.costCentreId),
  };
}

const OWN_FIELDS: Readonly<Record<SalesKind, (draft: Draft) => JsonObject>> = {
  invoice: ({ schedule, ...draft }) => ({
    ...supplyFields(draft),
    timeToPay: draft.paymentDays,
    discountTime: draft.skonto?.days ?? null,
    paymentMethod: refOrNull("PaymentMethod", draft.paymentMethodId),
    propertyIsEInvoice: draft.eInvoice,
    origin: draft.billedOrderId && ref("Order", draft.billedOrderId),
    ...schedule && {
      accountIntervall: INTERVALS[schedule.interval],
      accountStartDate: midnight(draft.date),
      accountNextInvoice: midnight(draft.date),
      accountEndDate: midnight(schedule.end),
      propertyAutoGenerateRecurringInvoice: schedule.generates,
    },
  }),
  credit_note: supplyFields,
  order: () => ({}),
};

function headerOf(draft: Draft): JsonObject {
  return {
    ...requiredFields(draft),
    address: draft.address.text,
    deliveryAddressCountry: draft.deliveryCountry?.toLowerCase(),
    headText: draft.headText,
    footText: draft.footText,
    customerInternalNote: draft.reference,
    ...OWN_FIELDS[draft.kind](draft),
  };
}

function same(a: unknown, b: unknown): boolean {
  return canonicalJson(a) === canonicalJson(b);
}

/** The fields of `wanted` that differ from `held`. A field that is left out keeps its value. */
function changedFields(wanted: JsonObject, held: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(wanted).filter(([key, value]) => value !== undefined && !same(value, held[key])),
  );
}

/** Whether saving `draft` over `held` would change anything. */
export function differs(draft: Draft, held: Draft): boolean {
  return Object.keys(changedFields(headerOf(draft), headerOf(held))).length > 0 ||
    !same([draft.lines, draft.discount], [held.lines, held.discount]);
}

function lineBody(kind: SalesKind, line: Line, index: number): JsonObject {
  return {
    objectName: `${KINDS[kind].model}Pos`,
    mapAll: true,
    positionNumber: index,
    name: line.name,
    text: line.text ?? undefined,
    quantity: line.quantity,
    unity: ref("Unity", line.unitId),
    price: line.price,
    taxRate: line.taxRate,
    ...line.discount !== 0 && { discount: line.discount, isPercentage: line.discountIsPercent },
    part: refOrNull("Part", line.partId) ?? undefined,
    optional: line.optional || undefined,
  };
}

function discountBody({ value, isPercent, text }: Discount): JsonObject {
  return {
    objectName: "Discounts",
    mapAll: true,
    discount: value > 0,
    percentage: isPercent,
    value: Math.abs(value),
    text,
  };
}

function refsOrNull(objectName: string, ids: readonly string[] = []): JsonObject[] | null {
  return ids.length > 0 ? ids.map((id) => ref(objectName, id)) : null;
}

/** Creates `draft`, or saves it over `stored`. The order of the top-level keys matters. */
export function saveRequest(draft: Draft, stored?: Stored): ApiRequest {
  const { kind } = draft;
  const { model, key } = KINDS[kind];
  // A position sent by id keeps its old price, so all are replaced. An order is refused without any.
  const newLines = kind === "order" || !same(draft.lines, stored?.draft.lines);
  const newDiscount = !same(draft.discount, stored?.draft.discount);
  return {
    method: "POST",
    path: `/${model}/Factory/save${model}`,
    body: {
      [key]: {
        id: stored && Number(stored.id),
        // A running template must keep its status.
        status: stored && draft.type === "template" ? undefined : DRAFT_STATUS,
        ...changedFields(requiredFields(draft), {}),
        ...changedFields(headerOf(draft), stored ? headerOf(stored.draft) : {}),
      },
      [`${key}PosSave`]: newLines ? draft.lines.map((line, n) => lineBody(kind, line, n)) : null,
      [`${key}PosDelete`]: newLines ? refsOrNull(`${model}Pos`, stored?.lineIds) : null,
      discountSave: newDiscount && draft.discount ? [discountBody(draft.discount)] : null,
      discountDelete: newDiscount ? refsOrNull("Discounts", stored?.discountIds) : null,
      takeDefaultAddress: false,
    },
  };
}

/**
 * Has sevDesk make `draft` from an order, which links the two and moves the order's status, or a
 * credit note from its invoice.
 */
export function deriveRequest({ kind, type, share }: Draft, parentId: string): ApiRequest {
  if (kind === "credit_note") {
    const body = { invoice: ref("Invoice", parentId) };
    return { method: "POST", path: "/CreditNote/Factory/createFromInvoice", body };
  }
  const order = ref("Order", parentId);
  if (kind === "invoice") {
    const partialType = codeOf(KINDS.invoice.types, type);
    const body = { order, ...share && { partialType, type: share.of, amount: share.amount } };
    return { method: "POST", path: "/Invoice/Factory/createInvoiceFromOrder", body };
  }
  const made = type === "confirmation" ? "ContractNote" : "PackingList";
  return {
    method: "POST",
    path: `/Order/Factory/create${made}FromOrder`,
    // The documentation wants the order in the query and, bare, as the body.
    query: refFilter("order", "Order", parentId),
    body: order,
  };
}

/** Tells the next number of an order or credit note, or uses it up. Saving one does not. */
export function nextNumberRequest(
  kind: SalesKind,
  type: DocumentType,
  useNextNumber: boolean,
): ApiRequest {
  const { model, typeField, types } = KINDS[kind];
  return {
    method: "GET",
    path: `/${model}/Factory/getNext${model}Number`,
    query: { [typeField]: codeOf(types, type), useNextNumber },
  };
}

export function languageRequest(kind: SalesKind, id: string, language: Language): ApiRequest {
  const path = `/${KINDS[kind].model}/${id}/changeParameter`;
  return { method: "PUT", path, body: { key: "language", value: LANGUAGES[language] } };
}

export function answerRequest(orderId: string, answer: "accepted" | "rejected"): ApiRequest {
  const status = Number(codeOf(KINDS.order.statuses, answer));
  return { method: "PUT", path: `/Order/${orderId}`, body: { status } };
}
