/** By how much a row moves the account, however its table shows the direction. */
import type { Cents } from "../../../core/money.ts";
import { truncate } from "../../../core/text.ts";
import { signed, splitAmount } from "../amounts.ts";
import { joinTexts } from "../fields.ts";
import { faultAt } from "../statement.ts";
import type { Columns } from "./columns.ts";
import { cellOf, type Row } from "./rows.ts";
import type { Values } from "./values.ts";

const DEBIT =
  /^(s|soll|d|dr|db|dbit|debit|belastung|ausgang|ausgehend|ausgabe|out|outgoing|-)\.?$/i;
const CREDIT =
  /^(h|haben|c|cr|crdt|credit|gutschrift|eingang|eingehend|einnahme|in|incoming|\+)\.?$/i;

const hasMinus = (row: Row, at?: number[]): boolean => !!splitAmount(cellOf(row, at))?.isDebit;

/** Beside amounts without a sign, a column of S and H gives it, under any name or none. */
export function findDirection(rows: readonly Row[], columns: Columns): number[] | undefined {
  if (columns.direction) return columns.direction;
  if (!columns.amount || rows.some((row) => hasMinus(row, columns.amount))) return undefined;
  const index = (rows[0]?.cells ?? []).findIndex((_, at) => {
    // A dash more often stands for an empty cell.
    const marks = rows.map(({ cells }) => cells[at] ?? "").filter((cell) => cell !== "-");
    const debits = marks.filter((mark) => DEBIT.test(mark)).length;
    return debits > 0 &&
      debits + marks.filter((mark) => CREDIT.test(mark)).length > rows.length / 2;
  });
  return index < 0 ? undefined : [index];
}

export function isDebitMark(cell: string): boolean {
  return DEBIT.test(cell);
}

export function movementReader(
  rows: readonly Row[],
  columns: Columns,
  values: Values,
): (row: Row) => Cents {
  const amountsSigned = rows.some((row) => hasMinus(row, columns.amount));
  // Where a total stands beside the amount it has the fee. Elsewhere the balance checks this.
  const feeOnTop = columns.balance && columns.amount?.length === 1;
  const debitsSigned = rows.some((row) => hasMinus(row, columns.debit));
  const optional = (row: Row, at?: number[]): Cents =>
    joinTexts(cellOf(row, at)) ? values.amount(row, cellOf(row, at)) : 0;
  const feeOf = (row: Row): Cents => Math.abs(optional(row, columns.fee));

  function fromPair(row: Row): Cents {
    const debit = optional(row, columns.debit);
    if (debit > 0 && debitsSigned) {
      throw faultAt(row.line, "has a debit without the minus that other debits have. Correct it.");
    }
    const moved = optional(row, columns.credit) - Math.abs(debit);
    const whole = optional(row, columns.amount);
    const apart = Math.abs(Math.abs(whole) - Math.abs(moved));
    if (whole === 0 || apart === 0 || apart === feeOf(row)) return moved;
    throw faultAt(row.line, "has an amount that differs from its debit or credit. Correct it.");
  }

  function fromAmount(row: Row): Cents {
    const amount = values.amount(row, cellOf(row, columns.amount));
    if (![0, amount].includes(optional(row, columns.rival))) {
      throw faultAt(
        row.line,
        "has different amounts in two columns of one name. " +
          'Rename the column that was not booked to "Originalbetrag".',
      );
    }
    const mark = cellOf(row, columns.direction);
    if (DEBIT.test(mark)) return signed(Math.abs(amount), true);
    const settled = CREDIT.test(mark) ? amount >= 0 : !columns.direction || amountsSigned;
    if (settled || amount === 0) return amount;
    throw faultAt(
      row.line,
      `has the debit or credit mark "${truncate(mark, 20)}", which does not fit. Write S or H.`,
    );
  }

  /** Payment services take their fee out of the same movement. A till's "Netto" is without VAT. */
  function fromNet(row: Row): Cents {
    const net = values.amount(row, cellOf(row, columns.net));
    if (Math.abs(optional(row, columns.amount) - net) === feeOf(row)) return net;
    throw faultAt(
      row.line,
      "has a net amount that is not its amount less the fee. " +
        'Name the column that moved the balance "Betrag", and remove the other amounts.',
    );
  }

  return (row) => {
    const paired = [columns.debit, columns.credit].some((at) => splitAmount(cellOf(row, at)));
    if (columns.debit && columns.credit && paired) return fromPair(row);
    if (!columns.amount) {
      return values.amount(row, cellOf(row, columns.debit) || cellOf(row, columns.credit));
    }
    if (columns.fee && columns.net) return fromNet(row);
    return fromAmount(row) - (feeOnTop ? feeOf(row) : 0);
  };
}
