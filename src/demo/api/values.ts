/** Scalars as sevDesk writes them: numbers as strings, and an unset reference not at all. */
import type { Cents, Sums } from "../../core/money.ts";
import type { DocumentRef } from "../ledger.ts";
import { KINDS } from "../tables/kinds.ts";
import type { Row } from "./exchange.ts";

export function decimal(value: number | null | undefined): string | null {
  return value === null || value === undefined ? null : String(value);
}

export function money(amount: Cents): string {
  return String(Number.isInteger(amount) ? amount / 100 : Number((amount / 100).toFixed(8)));
}

export function sumFields(sums: Sums): Row {
  const [net, tax, gross] = [money(sums.net), money(sums.tax), money(sums.gross)];
  return {
    sumNet: net,
    sumTax: tax,
    sumGross: gross,
    sumNetAccounting: net,
    sumTaxAccounting: tax,
    sumGrossAccounting: gross,
  };
}

export function flag(value: boolean): string {
  return value ? "1" : "0";
}

export function ref(objectName: string, id: string | null | undefined): Row | undefined {
  return id ? { id, objectName } : undefined;
}

export function documentRef(document: DocumentRef | null): Row | undefined {
  return document ? ref(KINDS[document.kind].model, document.id) : undefined;
}
