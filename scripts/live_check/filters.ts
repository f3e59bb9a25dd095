/** Filters that are only documented. One that is dropped costs time; one that hides rows is a fault. */

import { addDays } from "../../src/core/day.ts";
import type { Period } from "../../src/core/period.ts";
import type { DocumentKind } from "../../src/core/toolsets.ts";
import { codeOf, KINDS } from "../../src/sevdesk/kinds.ts";
import { type List, readAll, readPage } from "../../src/sevdesk/lists.ts";
import type { Identified } from "../../src/sevdesk/offsets.ts";
import { type Query, refFilter } from "../../src/sevdesk/request.ts";
import { addressSchema, channelSchema } from "../../src/sevdesk/wire/contact.ts";
import type { Document } from "../../src/sevdesk/wire/document.ts";
import { type Account, type Assumption, documentsOf, PAYMENT_LOG } from "./account.ts";
import type { Verdict } from "./finding.ts";

/** The least by which the reports start reading the log before the day that they need. */
const LOG_MARGIN_DAYS = 31;

interface Filter<T> {
  /** The value of a row that the filter tests. */
  of(row: T): string | null | undefined;
  ask(value: string): { query?: Query; window?: Period };
}

/** Asks for the value of a row in the middle of the list, and compares with the whole list. */
function filter<T extends Identified>(
  name: string,
  list: List<T>,
  { of, ask }: Filter<T>,
): Assumption {
  return {
    name,
    async test(account) {
      const { rows } = await account.page(list);
      const values = rows.flatMap((row) => of(row) ?? []);
      const value = values[values.length >> 1];
      if (value === undefined) return "no data";
      const { query, window } = ask(value);
      const found = await readPage(account.api, { ...list, query }, window);
      const ids = new Set(found.rows.map(({ id }) => id));
      const isWhole = found.rows.length === (found.total ?? Math.min(found.rows.length, 999));
      if (isWhole && rows.some((row) => of(row) === value && !ids.has(row.id))) return "BROKEN";
      if (found.rows.some((row) => of(row) !== value)) return "handled";
      return isWhole && rows.some((row) => of(row) !== value) ? "holds" : "no data";
    },
  };
}

const BY_CONTACT: Filter<Identified & { contactId: string | null }> = {
  of: (row) => row.contactId,
  ask: (id) => ({ query: refFilter("contact", "Contact", id) }),
};

function byField(key: string, of: Filter<Document>["of"]): Filter<Document> {
  return { of, ask: (value) => ({ query: { [key]: value } }) };
}

function documentFilters(
  kind: DocumentKind,
  ...wanted: (keyof ReturnType<typeof filtersOf>)[]
): Assumption[] {
  return wanted.map((by) => filter(`${kind}_${by}_filter`, documentsOf(kind), filtersOf(kind)[by]));
}

function filtersOf(
  kind: DocumentKind,
): Record<"date" | "contact" | "status" | "type" | "number" | "side", Filter<Document>> {
  const { statuses, types, typeField, numberField } = KINDS[kind];
  return {
    date: { of: (row) => row.date, ask: (day) => ({ window: { from: day, to: day } }) },
    contact: BY_CONTACT,
    status: byField("status", (row) => codeOf(statuses, row.status)),
    type: byField(typeField, (row) => codeOf(types, row.type)),
    number: byField(numberField, (row) => row.number),
    side: byField("creditDebit", (row) => row.side === "expense" ? "C" : "D"),
  };
}

async function testLogStart(account: Account): Promise<Verdict> {
  const log = await account.log();
  const days = log.flatMap(({ date }) => date ?? []).sort();
  const from = days[days.length >> 1];
  if (!from) return "no data";
  const found = await readAll(account.api, PAYMENT_LOG, { from });
  const ids = new Set(found.map(({ id }) => id));
  const hidden = log.flatMap(({ id, date }) => date && date >= from && !ids.has(id) ? date : []);
  if (hidden.some((date) => date >= addDays(from, LOG_MARGIN_DAYS))) return "BROKEN";
  return hidden.length > 0 || found.some(({ date }) => date && date < from) ? "handled" : "holds";
}

export const FILTERS: readonly Assumption[] = [
  ...documentFilters("voucher", "date", "contact", "type", "side"),
  ...documentFilters("credit_note", "date", "contact", "number"),
  ...documentFilters("order", "date", "contact", "status", "type", "number"),
  filter("address_contact_filter", { path: "/ContactAddress", schema: addressSchema }, BY_CONTACT),
  filter(
    "channel_contact_filter",
    { path: "/CommunicationWay", schema: channelSchema },
    BY_CONTACT,
  ),
  { name: "payment_log_start", test: testLogStart },
];
