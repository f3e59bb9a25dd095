/** Bank CSV. Every row becomes a line, is left out for a counted reason, or is an error. */
import type { Day } from "../../../core/day.ts";
import { truncate } from "../../../core/text.ts";
import { readCurrency, splitAmount } from "../amounts.ts";
import { accountField, joinTexts, nameField } from "../fields.ts";
import { faultAt, type Findings, type Section, type Spelling } from "../statement.ts";
import { balanceCell, checkRunningBalance, statedBalance } from "./balances.ts";
import type { Columns } from "./columns.ts";
import { findDirection, movementReader } from "./movement.ts";
import { kindOf } from "./row_kinds.ts";
import { cellOf, type Row } from "./rows.ts";
import { findTables, type Table } from "./tables.ts";
import { accountAbove, settleAccounts, textsOf } from "./texts.ts";
import { Values } from "./values.ts";

/** A separator inside an unquoted cell shifts the rest of its row, and a cut leaves it short. */
function checkWidths({ header, columns }: Table, booked: readonly Row[]): void {
  const narrowest = booked.reduce((least, { cells }) => Math.min(least, cells.length), Infinity);
  const width = header?.cells.length ?? narrowest;
  const named = (header?.cells ?? []).findLastIndex(Boolean) + 1;
  for (const { line, cells } of booked) {
    const overflows = cells.slice(width).some((cell) => cell && !/^[SH]$/i.test(cell));
    if (overflows || cells.length > Math.max(width, narrowest)) {
      throw faultAt(line, "has more cells than there are columns. Put quotes around its texts.");
    }
  }
  const last = booked.at(-1);
  const endsOnAmount = [columns.amount, columns.debit, columns.credit]
    .some((at) => at?.[0] === (last?.cells.length ?? 0) - 1);
  const othersWhole = booked.slice(0, -1).every(({ cells }) => cells.length >= named);
  if (last && endsOnAmount && last.cells.length < named && othersWhole) {
    throw faultAt(last.line, "breaks off at its amount. Download the file again.");
  }
}

interface SortedRows {
  /** The rows that move the balance. */
  booked: Row[];
  /** Those of them that are no payments. */
  held: Set<Row>;
  /** The rows that may state a balance. */
  rest: Row[];
}

function sortRows({ rows, columns }: Table, findings: Findings): SortedRows {
  const sorted: SortedRows = { booked: [], held: new Set(), rest: [] };
  const undated: number[] = [];
  for (const row of rows) {
    const kind = kindOf(row, columns);
    if (kind === "booked" || kind === "held") sorted.booked.push(row);
    if (kind === "held") sorted.held.add(row);
    if (kind === "balance" || kind === "note") sorted.rest.push(row);
    if (kind === "undated") undated.push(row.line);
    if (kind !== "booked" && kind !== "note") findings.leaveOut(kind === "held" ? "pending" : kind);
  }
  if (undated.length > 0) {
    const lines = truncate(undated.join(", "), 100);
    findings.notes.push({
      en: `Left out for having an amount but no booking date: line ${lines}.`,
      de: `Ausgelassen, weil mit Betrag, aber ohne Buchungstag: Zeile ${lines}.`,
    });
  }
  return sorted;
}

function currencyOf(row: Row, columns: Columns): string | null {
  const money = [columns.amount, columns.debit, columns.credit].map((at) => cellOf(row, at));
  const stated = joinTexts(cellOf(row, columns.currency));
  const currency = money.map((cell) => splitAmount(cell)?.currency).find(Boolean) ?? columns.unit ??
    readCurrency(stated);
  if (currency || !stated) return currency ?? null;
  throw faultAt(row.line, `has "${truncate(stated, 40)}" as its currency. Correct the line.`);
}

function readTable(
  table: Table,
  account: string | null,
  spelling: Spelling,
  findings: Findings,
): Section[] {
  const { booked, held, rest } = sortRows(table, findings);
  checkWidths(table, booked);
  const columns: Columns = {
    ...table.columns,
    ...settleAccounts(booked, table.columns),
    direction: findDirection(booked, table.columns),
  };
  const framing = [...table.above, ...rest];
  const cellsIn = (...roles: (number[] | undefined)[]): string[] =>
    roles.flatMap((at) => at ? booked.map((row) => cellOf(row, at)) : []);
  const values = new Values(cellsIn(columns.date, columns.valueDate), [
    ...cellsIn(columns.amount, columns.debit, columns.credit, columns.balance, columns.fee),
    ...framing.flatMap((row) => balanceCell(row) ?? []),
  ], spelling);
  const movementOf = movementReader(booked, columns, values);

  const hasFee = (row: Row): boolean => /[1-9]/.test(cellOf(row, columns.fee));
  const showsFee = columns.net ?? columns.balance ?? (columns.debit && columns.credit);
  if (!showsFee && columns.amount?.length === 1 && booked.some(hasFee)) {
    findings.notes.push({
      en: "The fee column is not added: the file does not show whether its amounts include it.",
      de:
        "Die Gebührenspalte zählt nicht mit: Die Datei zeigt nicht, ob die Beträge sie enthalten.",
    });
  }
  const dayIn = (row: Row, at?: number[]): Day =>
    values.day(row, cellOf(row, at), columns.utc?.includes(at?.[0] ?? -1));
  const entries = booked.map((row) => {
    const [own, valuta, balance] = [columns.ownAccount, columns.valueDate, columns.balance]
      .map((at) => joinTexts(cellOf(row, at)));
    const date = dayIn(row, columns.date);
    const amount = movementOf(row);
    const valueDate = valuta ? dayIn(row, columns.valueDate) : date;
    return {
      account: accountField(own) ?? nameField(own) ?? account,
      currency: currencyOf(row, columns),
      lines: held.has(row) ? [] : [{ date, valueDate, amount, ...textsOf(row, columns, amount) }],
      link: { date, amount, balance: balance ? values.amount(row, balance) : undefined },
    };
  });
  const groups = Map.groupBy(entries, (entry) => `${entry.currency} ${entry.account}`);
  const balances = groups.size === 1 && {
    opening: statedBalance(framing, "opening", values),
    closing: statedBalance(rest, "closing", values) ?? statedBalance(framing, "closing", values),
  };
  return [...groups.values()].map((group) => {
    const { account = null, currency = null } = group[0] ?? {};
    checkRunningBalance(group.map(({ link }) => link), account, findings);
    return { account, currency, ...balances, lines: group.flatMap(({ lines }) => lines) };
  });
}

export function readCsv(text: string, spelling: Spelling, findings: Findings): Section[] {
  const tables = findTables(text);
  let account: string | null = null;
  const sections = tables.flatMap((table) => {
    // One file can list a current account, a card and savings, each under its title.
    const title = tables.length > 1 ? nameField(table.above[0]?.cells[0]) : null;
    account = accountAbove(table.above) ?? title ?? account;
    return readTable(table, account, spelling, findings);
  });
  const amounts = sections.flatMap(({ lines }) => lines.map(({ amount }) => amount));
  if (amounts.length >= 5 && amounts.every((amount) => amount >= 0)) {
    findings.notes.push({
      en: "Every line counts as money coming in: the file marks none as a debit.",
      de: "Alle Zeilen gelten als Eingang: Die Datei kennzeichnet keine als Belastung.",
    });
  }
  return sections;
}
