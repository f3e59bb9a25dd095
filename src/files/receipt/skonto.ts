/** Early-payment terms. EN 16931 has no field for them, so they come coded or as prose. */
import { type Day, daysBetween, readDay } from "../../core/day.ts";
import type { Skonto } from "./e_invoice.ts";

const CODED = /#SKONTO#TAGE=(\d{1,3})#PROZENT=(\d\d?(?:\.\d+)?)#/g;
const PERCENT = /(\d\d?(?:[.,]\d+)?) ?%/;
const DAYS = /(\d{1,3}) ?Tage(?!n? (?:rein )?netto|n? ohne)/i;
const UNTIL = /\d\d?\.\d\d?\.\d{4}/;

/** One clause such as `3 % Skonto innerhalb 10 Tagen`. Without a deadline it gives nothing. */
function readClause(clause: string, issueDate: Day | null): Skonto[] {
  const percent = Number(PERCENT.exec(clause)?.[1]?.replace(",", "."));
  const until = readDay(UNTIL.exec(clause)?.[0] ?? "");
  const days = Number(
    DAYS.exec(clause)?.[1] ?? (until && issueDate && daysBetween(issueDate, until)) ?? NaN,
  );
  return /(?<!ohne |kein )skonto/i.test(clause) && days >= 0 ? [{ percent, days }] : [];
}

/** The highest discount among `stated` and those in `texts`. */
export function bestSkonto(
  texts: readonly string[],
  issueDate: Day | null,
  stated: readonly Skonto[] = [],
): Skonto | null {
  const text = texts.join("\n").slice(0, 20_000);
  const coded = [...text.matchAll(CODED)]
    .map(([, days, percent]) => ({ percent: Number(percent), days: Number(days) }));
  const exact = [...stated, ...coded];
  const offers = exact.length > 0
    ? exact
    : text.split(/[;\n]|[,.]\s| oder | sonst /).flatMap((clause) => readClause(clause, issueDate));
  return offers.filter(({ percent }) => percent > 0).sort((a, b) => b.percent - a.percent)[0] ??
    null;
}
