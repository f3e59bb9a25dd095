/** Saves that change a few header fields. The other fields and all positions stay as they are. */
import { type Day, germanDay, unixAt } from "../../core/day.ts";
import type { JsonObject } from "../../core/json.ts";
import { INTERVALS } from "../draft.ts";
import { textToHtml } from "../html.ts";
import { codeOf, KINDS } from "../kinds.ts";
import { type ApiRequest, ref, refIfAny } from "../request.ts";
import type { Document, FullDocument } from "../wire/document.ts";

/** A rule of bookkeeping 2.0, or else the type and set of 1.0. */
export function heldTax(
  { taxRule, taxType, taxSetId }: Pick<Document, "taxRule" | "taxType" | "taxSetId">,
): JsonObject {
  return taxRule
    ? { taxRule: ref("TaxRule", taxRule) }
    : { taxType: taxType ?? undefined, taxSet: refIfAny("TaxSet", taxSetId) };
}

/** What sevDesk documents as required in every save, with the values that it already holds. */
function heldFields(document: Document): JsonObject {
  const { id, kind, type, status, date, contactId, currency } = document;
  const { model, types, statuses, typeField, dateField } = KINDS[kind];
  return {
    id: Number(id),
    objectName: model,
    mapAll: true,
    status: Number(codeOf(statuses, status)),
    [typeField]: codeOf(types, type),
    [dateField]: date ? germanDay(date) : undefined,
    contact: refIfAny("Contact", contactId),
    currency,
    // Only one of the two may be sent.
    ...heldTax(document),
  };
}

function salesRequest(document: FullDocument, fields: JsonObject): ApiRequest {
  const { kind, title, countryId, deliveryDate, details, skonto } = document;
  const { model, key } = KINDS[kind];
  return {
    method: "POST",
    path: `/${model}/Factory/save${model}`,
    body: {
      [key]: {
        ...heldFields(document),
        contactPerson: refIfAny("SevUser", details.contactPerson),
        addressCountry: refIfAny("StaticCountry", countryId),
        taxText: details.taxText ?? "",
        header: title ?? "",
        taxRate: 0,
        ...kind === "invoice" ? { discount: skonto?.percent ?? 0 } : {
          bookingCategory: details.bookingCategory,
          deliveryDate: deliveryDate && germanDay(deliveryDate),
        },
        ...fields,
      },
      [`${key}PosSave`]: null,
      [`${key}PosDelete`]: null,
      discountSave: null,
      discountDelete: null,
      takeDefaultAddress: false,
    },
  };
}

export function numberRequest(draft: FullDocument, number: string): ApiRequest {
  return salesRequest(draft, { [KINDS[draft.kind].numberField]: number });
}

export interface ReminderLetter {
  level: number;
  title: string;
  /** Plain text. */
  text: string;
  deadline: Day;
}

/** Bookkeeping 2.0 refuses a `reminderCharge`, so interest and fees stand only in the text. */
export function reminderLetterRequest(reminder: FullDocument, letter: ReminderLetter): ApiRequest {
  return salesRequest(reminder, {
    dunningLevel: letter.level,
    header: letter.title,
    headText: textToHtml(letter.text),
    reminderDeadline: unixAt(letter.deadline, "00:00:00"),
  });
}

export interface ScheduleChange {
  state?: "active" | "paused" | "ended";
  repeat?: keyof typeof INTERVALS;
  nextDate?: Day;
  repeatUntil?: Day;
}

/** A switch runs and pauses a template. Its status only ends it, and takes an ended one up again. */
function stateFields({ status }: FullDocument, state: ScheduleChange["state"]): JsonObject {
  const switched = { propertyAutoGenerateRecurringInvoice: state === "active" };
  if (state === "ended") return { ...switched, status: 50 };
  return status === "ended" ? { ...switched, status: 100 } : switched;
}

export function scheduleRequest(template: FullDocument, change: ScheduleChange): ApiRequest {
  const { state, repeat, nextDate: next, repeatUntil: end } = change;
  const start = next && unixAt(next, "00:00:00");
  return salesRequest(template, {
    ...state && stateFields(template, state),
    accountIntervall: repeat && INTERVALS[repeat],
    accountStartDate: start,
    accountNextInvoice: start,
    accountEndDate: end && unixAt(end, "00:00:00"),
  });
}
