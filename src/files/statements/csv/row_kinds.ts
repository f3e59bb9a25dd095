/** Tells transactions from the other rows that banks put among them. */
import { fold, truncate } from "../../../core/text.ts";
import { splitAmount } from "../amounts.ts";
import { splitDate } from "../dates.ts";
import { joinTexts } from "../fields.ts";
import { faultAt } from "../statement.ts";
import type { Columns } from "./columns.ts";
import { cellOf, type Row } from "./rows.ts";

type RowKind = "booked" | "held" | "pending" | "cancelled" | "undated" | "balance" | "note";
type BalanceKind = "opening" | "closing" | "total";

const PENDING = new RegExp(
  "^(umsatz )?(vorgemerkt|vormerkung|offen|ausstehend|(noch )?nicht gebucht|in bearbeitung|" +
    "geplant|reserviert|autorisiert|open|pending|processing|scheduled|authori[sz]ed|unbooked)\\b",
);
const CANCELLED = new RegExp(
  "^(umsatz )?(storniert|abgelehnt|abgebrochen|fehlgeschlagen|rueckgaengig|entfernt|abgelaufen|" +
    "zurueckgesetzt|cancell?ed|declined|denied|rejected|failed|reverted|reversed|removed|expired|" +
    "voided)\\b",
);
/** PayPal lists a hold as pending and its release as completed. Neither is a payment. */
const HOLD = /einbehaltung|account hold/i;
const BALANCES: readonly (readonly [BalanceKind, RegExp])[] = [
  ["opening", /^((anfangs|start|eroeffnungs)(saldo|bestand|kontostand)|saldovortrag)$/],
  ["opening", /^(alter|letzter|opening|starting|previous) (kontostand|saldo|balance)$/],
  ["closing", /^((end|schluss)(saldo|bestand|kontostand)|kontostand|saldo|balance)$/],
  ["closing", /^(neuer|aktueller|closing|ending|final) (kontostand|saldo|balance)$/],
  ["total", /^(tages|zwischen)(end)?saldo$/],
];
const TOTAL = /^(gesamt|zwischen)?(summe|total|gesamt(betrag|umsatz)?)\b/;
const DATE_IN_TEXT = /\d{1,4}([./-])\d\d?\1\d{1,4}/g;
const MAX_LABEL = 60;

function labelOf(cell: string): string {
  return fold(cell.slice(0, MAX_LABEL)).replace(/( (vom|am|per|zum|in|on|as of)\b.*|[^a-z]*)$/, "");
}

export function balanceKindOf(cell: string): BalanceKind | undefined {
  if (!/saldo|stand|balance/i.test(cell)) return undefined;
  const label = labelOf(cell);
  return BALANCES.find(([, pattern]) => pattern.test(label))?.[0];
}

/** With a date, a row is a balance only if it says nothing else: a purpose can read "Saldo" too. */
function isBalanceRow(row: Row, columns: Columns): boolean {
  const date = cellOf(row, columns.date);
  if (!/^\d/.test(date)) {
    const label = date || (row.cells.find(Boolean) ?? "");
    return row.cells.some(balanceKindOf) || TOTAL.test(labelOf(label));
  }
  const { name = [], payer = [], payee = [], iban = [], purpose = [], bookingText = [] } = columns;
  return row.cells.some(balanceKindOf) && [name, payer, payee, iban, purpose, bookingText].flat()
    .every((index) => !row.cells[index] || balanceKindOf(row.cells[index]));
}

function unbookedKind(row: Row, columns: Columns): RowKind | undefined {
  const words = [columns.status, columns.date, columns.valueDate].map((at) => cellOf(row, at))
    .filter((cell) => /^\p{L}/u.test(cell)).map(fold);
  if (words.some((word) => CANCELLED.test(word))) return "cancelled";
  if (columns.net && HOLD.test(cellOf(row, columns.type ?? columns.purpose))) return "held";
  const flagged = /^memo$/i.test(cellOf(row, columns.direction)) ||
    /^(ja|yes|true|wahr|x|1)$/i.test(cellOf(row, columns.pendingFlag));
  return flagged || words.some((word) => PENDING.test(word)) ? "pending" : undefined;
}

/** A row whose cells have slipped still shows a date and an amount somewhere. */
function hidesEntry({ cells }: Row): boolean {
  const text = cells.join(" ");
  const rest = text.replace(DATE_IN_TEXT, " ");
  return rest !== text && /\d[.,]\d\d?(?![\d.])/.test(rest);
}

export function kindOf(row: Row, columns: Columns): RowKind {
  const date = cellOf(row, columns.date);
  const dated = splitDate(date) !== undefined;
  const amounts = [columns.amount, columns.debit, columns.credit].map((at) => cellOf(row, at));
  const priced = amounts.some(splitAmount);
  const unbooked = (priced || dated) && unbookedKind(row, columns);
  if (unbooked) return unbooked;
  if (isBalanceRow(row, columns)) return "balance";
  if (dated) return "booked";
  if (priced && !joinTexts(date)) return "undated";
  if (!priced && !hidesEntry(row)) return "note";
  throw faultAt(row.line, `has "${truncate(date, 40)}" where its date belongs. Correct the line.`);
}
