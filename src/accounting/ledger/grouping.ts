/** Divides documents among the groups of a dimension. */
import { byId } from "../../core/collections.ts";
import type { Day } from "../../core/day.ts";
import type { Sums } from "../../core/money.ts";
import { quarterOf } from "../../core/period.ts";
import { fold } from "../../core/text.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { accountKey, readBookings } from "../booking_accounts/roles.ts";
import type { Books } from "../books.ts";
import { positionLookup } from "../documents/positions.ts";
import { readParts } from "../parts.ts";
import { tableLookup } from "../reference.ts";
import type { RuleLookup } from "../tax/booked_rules.ts";
import { germanRule, taxRuleName } from "../tax/rules.ts";
import type { Dimension } from "./dimensions.ts";
import { type Posted, slicesOf } from "./posting.ts";

export interface Label {
  key: string;
  /** Of a contact, part or cost centre, since two can share a name. */
  id?: string;
  /** For German readers, where `key` is a word of ours. */
  german?: string;
}

export type Divider = (document: Posted) => { label: Label; sums: Sums }[];

const CALENDAR: Partial<Record<Dimension, (day: Day) => string>> = {
  month: (day) => day.slice(0, 7),
  quarter: quarterOf,
  year: (day) => day.slice(0, 4),
};

/** The key of a day's group, if `dimension` is one of time. */
export function calendarKey(dimension: Dimension): ((day: Day) => string) | undefined {
  return CALENDAR[dimension];
}

/** Names without a record behind them, as on till receipts, match in any spelling. */
export function identityOf({ key, id }: Label): string {
  return id ? `id ${id}` : fold(key);
}

const NO_NAME: Label = { key: "(no name)", german: "(ohne Namen)" };

function named(name: string | null | undefined, id?: string): Label {
  return { ...name ? { key: name } : NO_NAME, id };
}

export function contactLabel({ contactId, contactName }: Document): Label {
  return named(contactName, contactId ?? undefined);
}

/** Whether documents of `kind` are divided by their positions. */
export function needsPositions(dimension: Dimension, kind: Document["kind"]): boolean {
  return dimension === (kind === "voucher" ? "account" : "part");
}

function whole(labelOf: (document: Posted) => Label): Divider {
  return (document) => [{ label: labelOf(document), sums: document }];
}

async function byAccount(
  books: Books,
  documents: readonly Posted[],
  ruleName: (document: Document) => string,
): Promise<Divider> {
  const vouchers = documents.filter(({ kind }) => needsPositions("account", kind));
  const { positionsOf, accountOf } = await readBookings(books, vouchers);
  return (document) =>
    slicesOf(document, positionsOf(document), accountKey).map((sums) => {
      const key = accountOf(sums.position)?.label;
      if (key) return { label: { key }, sums };
      // sevDesk derives the account of an invoice from its tax rule, and does not tell it.
      const rule = ruleName(document);
      const german = `(ohne Konto: ${germanRule(rule)})`;
      return { label: { key: `(no account: ${rule})`, german }, sums };
    });
}

async function byPart(books: Books, documents: readonly Posted[]): Promise<Divider> {
  const [positionsOf, parts] = await Promise.all([
    positionLookup(books, documents.filter(({ kind }) => needsPositions("part", kind))),
    readParts(books).then(byId),
  ]);
  return (document) =>
    slicesOf(document, positionsOf(document), (position) => position.partId).map((sums) => {
      const id = sums.position?.partId ?? undefined;
      const label = id
        ? named(parts.get(id)?.name ?? sums.position?.name, id)
        : { key: "(no part)", german: "(ohne Artikel)" };
      return { label, sums };
    });
}

async function byCostCentre(books: Books): Promise<Divider> {
  const centreOf = await tableLookup(books, "cost_centres");
  return whole(({ costCentreId: id }) =>
    id ? named(centreOf(id)?.name, id) : { key: "(no cost centre)", german: "(ohne Kostenstelle)" }
  );
}

export async function dividerFor(
  books: Books,
  dimension: Dimension,
  documents: readonly Posted[],
  ruleOf: RuleLookup,
): Promise<Divider> {
  const keyOf = calendarKey(dimension);
  const ruleName = (document: Document): string => ruleOf(document)?.name ?? taxRuleName(document);
  if (keyOf) return whole(({ date }) => ({ key: keyOf(date) }));
  if (dimension === "contact") return whole(contactLabel);
  if (dimension === "account") return await byAccount(books, documents, ruleName);
  if (dimension === "part") return await byPart(books, documents);
  if (dimension === "cost_centre") return await byCostCentre(books);
  return whole((document) => ({ key: ruleName(document), german: germanRule(ruleName(document)) }));
}
