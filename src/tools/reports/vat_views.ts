/** How the parts of a VAT return are shown. */
import { ossDeadline, vatDeadline, zmDeadline } from "../../accounting/vat/deadlines.ts";
import type { Entry, Unplaced, VatForm } from "../../accounting/vat/form.ts";
import type { OssRow, ZmRow } from "../../accounting/vat/listings.ts";
import type { VatReturn } from "../../accounting/vat/return.ts";
import { BOX_NAMES, BOXES, PAYABLE_BOX } from "../../accounting/vat/tables.ts";
import { unlessEmpty } from "../../core/collections.ts";
import type { JsonObject } from "../../core/json.ts";
import { type Cents, formatMoney, sumOf } from "../../core/money.ts";
import { calendarPeriod, formatPeriod, type Period } from "../../core/period.ts";
import type { TaxProfile } from "../../core/settings.ts";
import { foldRest, restKey, shortName } from "./folding.ts";

const LISTING_ROWS = 4;

function money(amount: Cents | undefined): string | undefined {
  return amount === undefined ? undefined : formatMoney(amount);
}

function unplacedByReason(unplaced: readonly Unplaced[]): JsonObject[] {
  const reasons = [...Map.groupBy(unplaced, (row) => row.reason.en)];
  return foldRest(
    reasons,
    LISTING_ROWS,
    (rest): [string, Unplaced[]] => [restKey(rest), rest.flatMap(([, rows]) => rows)],
  )
    .map(([reason, rows]) => ({
      reason,
      count: rows.length,
      base: formatMoney(sumOf(rows, (row) => row.base)),
      tax: formatMoney(sumOf(rows, (row) => row.tax)),
    }));
}

export function showForm(form: VatForm): JsonObject {
  const boxes = form.boxes.map(({ kz, base, tax, booksBase, booksTax }) => ({
    kz,
    base: money(base),
    tax: money(tax),
    booksBase: booksBase === base ? undefined : money(booksBase),
    booksTax: booksTax === tax ? undefined : money(booksTax),
  }));
  return {
    boxes: [...boxes, { kz: PAYABLE_BOX, tax: formatMoney(form.formPayable) }],
    outputVat: formatMoney(form.outputVat),
    inputVat: formatMoney(form.inputVat),
    payable: formatMoney(form.payable),
    unplaced: unlessEmpty(unplacedByReason(form.unplaced)),
  };
}

/** Once for both bases, which mostly fill the same boxes. */
export function showLegend(forms: Iterable<VatForm>): string {
  const filled = new Set([...forms].flatMap(({ boxes }) => boxes.map(({ kz }) => kz)));
  return [...filled, PAYABLE_BOX].map((kz) => `${kz} ${BOX_NAMES[kz]}`).join("; ");
}

export function showEntry(entry: Entry | Unplaced): JsonObject {
  const { document, day, base, tax } = entry;
  const box = "kz" in entry ? BOXES.get(entry.kz) : { base: true, tax: true };
  return {
    kind: document?.kind,
    id: document?.id,
    number: shortName(document?.number ?? null),
    contact: shortName(document?.contactName ?? null),
    date: day,
    base: box?.base && formatMoney(base),
    tax: box?.tax && formatMoney(tax),
    note: "reason" in entry ? entry.reason.en : entry.note,
  };
}

export function showZmRow({ vatId, contact, type, base }: ZmRow): JsonObject {
  return {
    vatId: shortName(vatId ?? "missing"),
    contact: shortName(contact),
    type,
    base: formatMoney(base),
  };
}

export function showOssRow({ country, rate, type, base, tax }: OssRow): JsonObject {
  return {
    country: country ?? "unknown",
    rate,
    type,
    base: formatMoney(base),
    tax: formatMoney(tax),
  };
}

function isCalendar(period: Period, months: 1 | 3): boolean {
  return formatPeriod(calendarPeriod(period.from, months)) === formatPeriod(period);
}

/** The first rows of a listing, and one for the rest that keeps the sum whole. */
function listing<T extends { base: Cents; tax?: Cents }>(
  rows: readonly T[],
  show: (row: T) => JsonObject,
  key: string,
  deadline: string | false,
): JsonObject | undefined {
  if (rows.length === 0) return undefined;
  const rest = rows.slice(LISTING_ROWS);
  const folded = {
    [key]: restKey(rest),
    base: formatMoney(sumOf(rest, (row) => row.base)),
    tax: rest[0]?.tax === undefined ? undefined : formatMoney(sumOf(rest, (row) => row.tax ?? 0)),
  };
  const shown = rows.slice(0, LISTING_ROWS).map(show);
  return { deadline: deadline || undefined, rows: rest.length > 0 ? [...shown, folded] : shown };
}

/** All that stands beside the boxes. Only a month or a quarter has deadlines. */
export function showSurroundings(
  { zm, oss, filed }: VatReturn,
  period: Period,
  { deadlineExtension }: TaxProfile,
): JsonObject {
  const isDue = isCalendar(period, 1) || isCalendar(period, 3);
  return {
    ...isDue && {
      deadline: vatDeadline(period, deadlineExtension ?? false),
      deadlineWithExtension: deadlineExtension === undefined
        ? vatDeadline(period, true)
        : undefined,
    },
    zm: listing(zm, showZmRow, "vatId", isDue && zmDeadline(period)),
    oss: listing(oss, showOssRow, "country", isDue && ossDeadline(calendarPeriod(period.to, 3))),
    filed: filed && {
      date: filed.filedOn,
      basis: filed.basis,
      changes: filed.changes.map(({ kz, filed, now }) => (
        { kz, filed: formatMoney(filed), now: formatMoney(now) }
      )),
    },
  };
}
