/** Plans a new draft of any kind. */
import type { JsonObject } from "../../core/json.ts";
import { type Cents, formatMoney } from "../../core/money.ts";
import type { Phrase } from "../../core/text.ts";
import type { Draft } from "../../sevdesk/draft.ts";
import type { DocumentRef } from "../../sevdesk/writes/actions.ts";
import type { Books } from "../books.ts";
import { readCompany } from "../company.ts";
import { nameOf } from "../documents/find.ts";
import { valuesOf } from "../master_data/record.ts";
import type { Problems } from "../problems.ts";
import { dateWarnings, problemsOf, warningsOf } from "./checks.ts";
import { type Base, compose, dateOf } from "./compose.ts";
import { settleEInvoice } from "./e_invoice.ts";
import { limitWarnings } from "./small_business.ts";
import type { DraftData } from "./save.ts";
import { totalsOf } from "./totals.ts";
import { plannedSameDay, twinsAmong } from "./twins.ts";
import { detailsOf, rowOf } from "./view.ts";
import type { Wishes } from "./wishes.ts";

/** Where a new draft comes from, and what follows from that. */
export interface Source {
  base: Base;
  /** Shown in the preview. */
  facts?: JsonObject;
  /** The document that it is made from, as `invoice:42`. */
  record?: string;
  /** Set if sevDesk is to make it from this document, of which `derived` were made before. */
  parent?: DocumentRef & { derived: string[] };
  problemsOf?(draft: Draft): string[];
  warningsOf?(draft: Draft): Phrase[];
}

export interface DraftPlan {
  key: string;
  row: JsonObject;
  details: JsonObject;
  amount: { cents: Cents; currency: string };
  warnings: Phrase[];
  binding: boolean;
  records: string[];
  data: DraftData;
}

export async function planDraft(
  books: Books,
  wishes: Wishes,
  source: Source,
  problems: Problems,
): Promise<DraftPlan> {
  const { base, record, parent } = source;
  const { kind, type } = base;
  const date = dateOf(books.today, wishes, base);
  const [plain, sameDay] = await Promise.all([
    compose(books, wishes, base, problems),
    plannedSameDay(books, { kind, type, date }),
  ]);
  const alike = twinsAmong(sameDay, plain.draft);
  const composed = kind === "invoice"
    ? await settleEInvoice(books, plain, wishes.eInvoice, problems)
    : plain;
  const { draft, customer, newContact } = composed;
  problems.add(...problemsOf(draft), ...source.problemsOf?.(draft) ?? []);
  problems.refuseIfAny();

  const twin = alike.findLast(({ kind, id }) => `${kind}:${id}` !== record);
  const language = wishes.language ?? (draft.language === "de" ? undefined : draft.language);
  const { gross } = totalsOf(draft);
  return {
    key: "draft",
    row: rowOf(draft),
    details: {
      ...source.facts,
      newContact: newContact && valuesOf(newContact.changes),
      ...await detailsOf(books, draft),
      language,
    },
    amount: { cents: gross, currency: draft.currency },
    warnings: [
      ...twin
        ? [{
          en: `Possibly a duplicate: ${nameOf(twin)} has the same contact, date and total.`,
          de: `Möglicherweise doppelt: Beleg ${twin.number ?? twin.id} hat denselben Kontakt, ` +
            "dasselbe Datum und denselben Betrag.",
        }]
        : [],
      ...composed.warnings,
      ...source.warningsOf?.(draft) ?? [],
      ...warningsOf(draft, customer, await readCompany(books)),
      ...dateWarnings(draft, books.today),
      ...await limitWarnings(books, draft),
    ],
    binding: draft.schedule?.generates ?? false,
    records: [
      // It has no id yet, and a plan that was interrupted must not go on after another made it.
      `${draft.type} for ${draft.contactName} of ${draft.date} over ${formatMoney(gross)}`,
      ...record ? [record] : [],
      ...draft.kind === "invoice" ? [] : [`numbers:${draft.kind}`],
    ],
    data: {
      draft,
      twins: parent?.derived ?? alike.map(({ id }) => id),
      parent: parent && { kind: parent.kind, id: parent.id },
      newContact: newContact?.writes,
      language,
    },
  };
}
