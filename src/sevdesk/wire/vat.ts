import * as z from "zod";
import { calendarDay } from "../../core/day.ts";
import { monthsFrom } from "../../core/period.ts";
import * as wire from "./values.ts";

/** A custom tax treatment of bookkeeping 1.0, with the boxes of the VAT return that it fills. */
export const taxSetSchema = z.object({
  id: wire.id,
  vatReportFieldNet: wire.text,
  vatReportFieldTax: wire.text,
}).transform(({ id, vatReportFieldNet, vatReportFieldTax }) => ({
  id,
  boxes: [...`${vatReportFieldNet} ${vatReportFieldTax}`.match(/\d+/g) ?? []],
}));
export type TaxSet = z.output<typeof taxSetSchema>;

/** Amounts by Kennzahl, as JSON inside a string. */
const valuesSchema = z.preprocess((value) => {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}, z.record(z.string(), wire.cents));

/** A VAT return that was sent from sevDesk. A trial run, or an unknown form, has no period. */
export const vatReportSchema = z.object({
  id: wire.id,
  reportDate: wire.day,
  reportingYear: wire.number,
  reportingPeriod: wire.number,
  reportingPeriodCode: wire.text,
  reportingValues: valuesSchema,
  testCase: wire.flag,
  actualTaxation: wire.flag,
}).transform((row) => {
  const months = { monthly: 1, quarterly: 3 }[row.reportingPeriodCode ?? ""] ?? NaN;
  const from = calendarDay(
    row.reportingYear ?? 0,
    ((row.reportingPeriod ?? 0) - 1) * months + 1,
    1,
  );
  return {
    id: row.id,
    filedOn: row.reportDate,
    period: from && !row.testCase ? monthsFrom(from, months) : undefined,
    basis: row.actualTaxation ? "cash" as const : "accrual" as const,
    values: row.reportingValues,
  };
});
export type FiledReturn = z.output<typeof vatReportSchema>;
