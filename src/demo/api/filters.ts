/** The kinds of filter that lists have. */
import type { Stamped } from "../ledger.ts";
import { isOn } from "./exchange.ts";
import type { Filters, Test } from "./resource.ts";

type Field<T> = (row: T) => string | number | null | undefined;
type Filter<T> = (value: string) => Test<T> | undefined;

export function equals<T>(field: Field<T>): Filter<T> {
  return (value) => (row) => String(field(row)) === value;
}

export function equalsAnyCase<T>(field: Field<T>): Filter<T> {
  return (value) => {
    const pattern = new RegExp(`^${RegExp.escape(value)}$`, "i");
    return (row) => pattern.test(String(field(row) ?? ""));
  };
}

export function contains<T>(field: Field<T>): Filter<T> {
  return (value) => {
    const pattern = new RegExp(RegExp.escape(value), "i");
    return (row) => pattern.test(String(field(row) ?? ""));
  };
}

/** A switch can only be turned on: `false` and `0` do nothing. */
export function whenOn<T>(test: Test<T>): Filter<T> {
  return (value) => isOn(value) ? test : undefined;
}

export const CHANGE_FILTERS: Filters<Stamped> = {
  updateAfter: (value) => (row) => row.updated >= Number(value),
  updateBefore: (value) => (row) => row.updated <= Number(value),
  createAfter: (value) => (row) => row.created >= Number(value),
  createBefore: (value) => (row) => row.created <= Number(value),
};
