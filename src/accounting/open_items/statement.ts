/** The account statement of one contact. */
import { byKey, lowestIdFirst } from "../../core/collections.ts";
import type { Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { signOf } from "../ledger/posting.ts";
import type { Settlement } from "../ledger/settlements.ts";

export interface StatementLine {
  day: Day;
  /** The type of the document, a payment, or what was written off on settling it. */
  type: Document["type"] | "payment" | "difference";
  document: Document;
  /** Positive where the debt grows. */
  amount: Cents;
  balance: Cents;
}

type Movement = Omit<StatementLine, "balance">;

function movementsOf({ document, payments, settledOn, shortfall }: Settlement): Movement[] {
  const line = (day: Day, type: Movement["type"], amount: Cents): Movement => (
    { day, type, document, amount: signOf(document) * amount }
  );
  return [
    line(document.date, document.type, document.gross),
    ...payments.map(({ day, amount }) => line(day, "payment", -amount)),
    ...settledOn && shortfall !== 0 ? [line(settledOn, "difference", -shortfall)] : [],
  ];
}

/** Every movement up to `day`, oldest first. */
export function statementOf(settlements: readonly Settlement[], day: Day): StatementLine[] {
  let balance = 0;
  return settlements.toSorted((a, b) => lowestIdFirst(a.document, b.document))
    .flatMap(movementsOf).filter((line) => line.day <= day)
    .sort(byKey((line) => line.day))
    .map((line) => ({ ...line, balance: balance += line.amount }));
}
