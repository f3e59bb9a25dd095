/** Saves that change a few header fields. The other fields and all positions stay as they are. */
import { type Day, germanDay, unixAt } from "../core/day.ts";
import type { JsonObject } from "../core/json.ts";
import { INTERVALS } from "./draft.ts";
import { textToHtml } from "./html.ts";
import { codeOf, KINDS } from "./kinds.ts";
import { type ApiRequest, ref } from "./request.ts";
import type { Document, DocumentDetails } from "./wire/document.ts";

type Saved = Document & { details: DocumentDetails };

function refIfAny(objectName: string, id: string | number | null): JsonObject | undefined {
  return id === null ? undefined : ref(objectName, id);
}

/** What sevDesk documents as required in every save, with the values that it already holds. */
function heldFields(document: Document): JsonObject {
  const { id, kind, type, status, date, contactId, currency, taxRule, taxType } = document;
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
    ...taxRule
      ? { taxRule: ref("TaxRule", taxRule) }
      : { taxType: taxType ?? undefined, taxSet: refIfAny("TaxSet", document.taxSetId) },
  };
}

function salesRequest(document: Saved, fields: JsonObject): ApiRequest {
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

export function numberRequest(draft: Saved, number: string): ApiRequest {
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
export function reminderLetterRequest(reminder: Saved, letter: ReminderLetter): ApiRequest {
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
function stateFields({ status }: Saved, state: ScheduleChange["state"]): JsonObject {
  const switched = { propertyAutoGenerateRecurringInvoice: state === "active" };
  if (state === "ended") return { ...switched, status: 50 };
  return status === "ended" ? { ...switched, status: 100 } : switched;
}

export function scheduleRequest(template: Saved, change: ScheduleChange): ApiRequest {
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
