/** What a person is told about a statement and its import. */
import { germanDay } from "../../core/day.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMoney, sumOf } from "../../core/money.ts";
import { decimalComma } from "../../core/notation.ts";
import { formatPeriod } from "../../core/period.ts";
import { type Phrase, truncate, type Warning } from "../../core/text.ts";
import type { BalanceDifference, Statement } from "../../files/statements/statement.ts";
import type { NewTransaction } from "../../sevdesk/writes/banking.ts";
import { type ImportPlan, spanOf } from "./plan.ts";

const MAX_SHOWN = 10;

function totalOf(lines: readonly NewTransaction[]): string {
  return formatMoney(sumOf(lines, ({ amount }) => amount));
}

function positive(counts: Record<string, number>): JsonObject | undefined {
  const entries = Object.entries(counts).filter(([, count]) => count > 0);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function leftOutOf(statement: Statement, plan?: ImportPlan): JsonObject | undefined {
  const { otherAccount = 0, otherCurrency = 0, outsidePeriod = 0 } = plan ?? {};
  return positive({ ...statement.leftOut, otherAccount, otherCurrency, outsidePeriod });
}

/** The whole file, whatever becomes of its lines. */
export function statementFacts(statement: Statement, plan?: ImportPlan): JsonObject {
  const { format, sections, differences, balancesChecked } = statement;
  const lines = sections.flatMap((section) => section.lines);
  const span = spanOf(lines);
  const parts = Map.groupBy(
    sections.flatMap(({ account, currency, lines }) =>
      lines.map((line) => ({ ...line, account, currency: line.currency ?? currency }))
    ),
    ({ account, currency }) => `${account} ${currency}`,
  );
  return {
    statement: {
      count: lines.length,
      sum: totalOf(lines),
      firstDate: span?.from ?? null,
      lastDate: span?.to ?? null,
    },
    format,
    accounts: [...parts.values()].slice(0, 5 * MAX_SHOWN).map((part) => (
      {
        account: part[0]?.account,
        currency: part[0]?.currency,
        count: part.length,
        sum: totalOf(part),
      }
    )),
    leftOut: leftOutOf(statement, plan),
    balanceCheck: differences.length > 0 ? "differs" : balancesChecked > 0 ? "ok" : "none",
  };
}

function differenceWarning({ account, date, stated, computed }: BalanceDifference): Phrase {
  const [is, should, apart] = [stated, computed, stated - computed].map(formatMoney);
  const german = (amount = ""): string => decimalComma(amount);
  return {
    en: `The balance${account ? ` of ${account}` : ""}${date ? ` on ${date}` : ""} is ${is} in ` +
      `the file, but its lines lead to ${should}: a difference of ${apart}. Lines may be missing.`,
    de: `Der Saldo${account ? ` von ${account}` : ""}${date ? ` am ${germanDay(date)}` : ""} ist ` +
      `laut Datei ${german(is)}, ihre Umsätze ergeben aber ${german(should)}: ${german(apart)} ` +
      "Differenz. Vielleicht fehlen Umsätze.",
  };
}

export function statementWarnings({ differences, notes }: Statement): Phrase[] {
  const more = differences.length - MAX_SHOWN;
  return [
    ...differences.slice(0, MAX_SHOWN).map(differenceWarning),
    ...more > 0
      ? [{ en: `${more} more balances differ.`, de: `${more} weitere Salden weichen ab.` }]
      : [],
    ...notes.slice(0, MAX_SHOWN),
  ];
}

function examplesOf(lines: readonly NewTransaction[]): string {
  const shown = lines.slice(0, 3).map(({ date, amount }) => `${date}: ${formatMoney(amount)}`);
  return [...shown, ...lines.length > 3 ? ["…"] : []].join(", ");
}

export function importWarnings(plan: ImportPlan): Phrase[] {
  const { otherAccount, otherCurrency, twins, lookalikes: { skip, import: kept } } = plan;
  const names = twins.map(({ name }) => name).join(", ");
  const cases: [number, Warning][] = [
    [otherAccount, {
      en: `Left out as lines of another account: ${otherAccount}. Import them there.`,
      de: `Als Umsätze eines anderen Kontos ausgelassen: ${otherAccount}.`,
    }],
    [otherCurrency, {
      en: `Left out as lines in another currency: ${otherCurrency}. They need their own account.`,
      de: `Als Umsätze in anderer Währung ausgelassen: ${otherCurrency}.`,
    }],
    [twins.length, {
      en: `${names} has the same IBAN. Lines that are already there count as duplicates.`,
      de: `${names} hat dieselbe IBAN. Umsätze, die dort schon stehen, gelten als vorhanden.`,
    }],
    [skip.length, {
      en: `Taken for duplicates by day and amount, though worded differently: ${skip.length} ` +
        `(${examplesOf(skip)}).`,
      advice: "If they are other payments, pass lookalikes: import.",
      de: "Wegen gleichem Tag und Betrag als vorhanden gewertet, trotz anderem Text: " +
        `${skip.length} (${examplesOf(skip)}).`,
    }],
    [kept.length, {
      en: "Taken for new, though sevDesk has lines of that day and amount with another text: " +
        `${kept.length} (${examplesOf(kept)}).`,
      advice: "If they are the same, pass lookalikes: skip.",
      de: "Als neu gewertet, obwohl sevDesk Umsätze mit gleichem Tag und Betrag, aber anderem " +
        `Text hat: ${kept.length} (${examplesOf(kept)}).`,
    }],
  ];
  return cases.flatMap(([count, phrase]) => count > 0 ? [phrase] : []);
}

/** The same size for five lines and for five thousand. */
export function importPreview(
  statement: Statement,
  plan: ImportPlan,
): { row: JsonObject; details: JsonObject } {
  const { target, lines, duplicates } = plan.work;
  const span = spanOf(lines);
  const shown = lines.slice(0, MAX_SHOWN).map(({ date, name, purpose, amount }) => (
    { date, name, purpose: truncate(purpose, 80), amount: formatMoney(amount) }
  ));
  return {
    row: {
      bankAccount: target.name,
      period: span && formatPeriod(span),
      newLines: lines.length,
      duplicates,
    },
    details: {
      newAccount: target.id || !span ? undefined : { name: target.name, iban: target.iban },
      moneyIn: totalOf(lines.filter(({ amount }) => amount > 0)),
      moneyOut: totalOf(lines.filter(({ amount }) => amount < 0)),
      leftOut: leftOutOf(statement, plan),
      firstLines: shown,
    },
  };
}
