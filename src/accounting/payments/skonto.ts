import { type Cents, scale } from "../../core/money.ts";

/** A transfer made on the last day of the term reaches the account after a weekend. */
export const SKONTO_GRACE_DAYS = 4;

/** What is to pay of `due` with `percent` Skonto taken. */
export function lessSkonto(due: Cents, percent: number): Cents {
  return due - scale(due, percent, 100);
}
