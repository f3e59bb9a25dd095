/** What the lifecycle tools share: they take a list of records and make one item of each. */
import * as z from "zod";
import { documentFinder, rereadDocument } from "../../accounting/documents/find.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMoney } from "../../core/money.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { documentUrl } from "../../sevdesk/web_app.ts";
import type { Transaction } from "../../sevdesk/wire/banking.ts";
import type { Document, FullDocument } from "../../sevdesk/wire/document.ts";
import type { DocumentRef } from "../../sevdesk/writes/actions.ts";
import type { Call } from "../call.ts";
import { record } from "../fields.ts";
import { MAX_PLAN_ITEMS, type Outcome, type Plan, planEach, type PlanItem } from "../plan.ts";

export const records = z.array(record).min(1).max(MAX_PLAN_ITEMS);

/** An item of which a tool gives only what is particular to it. Its `row` and `records` add on. */
export type Particulars<Data> = Partial<PlanItem<Data>> & { data: Data };

export function documentItem<Data>(document: Document, own: Particulars<Data>): PlanItem<Data> {
  const { kind, id, number, type, date, contactName, gross, foreign, currency } = document;
  const key = `${kind}:${id}`;
  return {
    key,
    amount: { cents: gross },
    ...own,
    row: {
      id,
      type,
      number,
      date,
      contact: contactName,
      gross: formatMoney(gross),
      foreign: foreign ? `${formatMoney(foreign.gross)} ${currency}` : undefined,
      ...own.row,
    },
    records: [key, ...own.records ?? []],
  };
}

export function planDocuments<Data>(
  call: Call,
  kind: DocumentKind,
  batch: readonly string[],
  planOne: (document: FullDocument) => Particulars<Data> | Promise<Particulars<Data>>,
): Promise<Plan<Data>> {
  const find = documentFinder(call, kind, batch);
  return planEach(batch, async (said) => {
    const document = await find(said);
    return documentItem(document, await planOne(document));
  });
}

export function outcomeOf(document: Document): Outcome {
  const { id, number, status, locked } = document;
  return { id, number, status, locked: locked || undefined, webUrl: documentUrl(document) };
}

export async function readBack(call: Call, document: DocumentRef): Promise<Outcome> {
  return outcomeOf(await rereadDocument(call, document));
}

export function transactionRow({ id, date, name, purpose, amount }: Transaction): JsonObject {
  return { id, date, name, purpose, amount: formatMoney(amount) };
}
