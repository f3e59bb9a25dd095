/** What is shown of a plan, in results, in forms and on the page. */
import { unlessEmpty } from "../../core/collections.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMoney, sumOf } from "../../core/money.ts";
import { forModel, type Phrase } from "../../core/text.ts";
import type { PlanContent, StoredItem } from "../journal/plans.ts";

/** How much of each item is shown. */
export type Depth = "details" | "rows" | "none";

/** The sums of the items that the plan is to change, one per currency. */
export function totalsOf(items: readonly StoredItem[]): { amount: string; currency: string }[] {
  const amounts = items.flatMap(({ item, status }) =>
    item.amount && !item.done && status !== "skipped" ? [item.amount] : []
  );
  return [...Map.groupBy(amounts, ({ currency }) => currency ?? "EUR")].map(([currency, same]) => ({
    amount: formatMoney(sumOf(same, ({ cents }) => cents)),
    currency,
  }));
}

function distinct(phrases: readonly (Phrase | undefined)[]): Phrase[] {
  const given = phrases.filter((phrase) => phrase !== undefined);
  return [...new Map(given.map((phrase) => [phrase.en, phrase])).values()];
}

function irreversibleOf(items: readonly StoredItem[]): Phrase[] {
  return distinct(items.map(({ item }) => item.done ? undefined : item.irreversible));
}

const CHANGED: Phrase = {
  en: "The records changed after the approval, so it needs a new one. This is the plan as of now.",
  de: "Die Daten haben sich nach der Freigabe geändert. Bitte prüfen Sie den neuen Stand.",
};

/** The warnings about the plan as a whole. */
export function noticesOf({ warnings, doubt, revision, items }: PlanContent): Phrase[] {
  const again = revision && items.some(({ status }) => status === "pending");
  return distinct([again ? CHANGED : undefined, doubt, ...warnings]);
}

/** The plan's warnings and those of its items, each once and with the items that it concerns. */
export function warningsOf(plan: PlanContent, word = forModel): string[] {
  const { items } = plan;
  const found = items.flatMap(({ item }, index) =>
    (item.warnings ?? []).map((phrase) => ({ en: word(phrase), number: index + 1 }))
  );
  const ofItems = [...Map.groupBy(found, ({ en }) => en)].map(([en, same]) =>
    same.length === items.length ? en : `Item ${same.map(({ number }) => number).join(", ")}: ${en}`
  );
  return [...noticesOf(plan).map(word), ...ofItems];
}

function previewRow(
  { item, status }: StoredItem,
  number: number | undefined,
  depth: Depth,
): JsonObject {
  const note = item.done ? "already so" : status === "skipped" ? "left out" : undefined;
  const { row, details, changes } = item;
  return { item: number, ...row, ...depth === "details" && { details, changes }, plan: note };
}

export function previewOf(action: string, { title, items }: PlanContent, depth: Depth): JsonObject {
  const totals = totalsOf(items);
  const irreversible = irreversibleOf(items).map(({ en }) => en);
  return {
    action,
    company: title,
    totals: unlessEmpty(totals),
    irreversible: unlessEmpty(irreversible),
    items: depth === "none"
      ? undefined
      : items.map((stored, index) =>
        previewRow(stored, items.length > 1 ? index + 1 : undefined, depth)
      ),
  };
}
