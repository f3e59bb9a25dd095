import * as z from "zod";
import { type CheckName, CHECKS } from "../../accounting/audit/audit.ts";
import type { Flaw } from "../../accounting/audit/flaw.ts";
import { byKey, namesIn } from "../../core/collections.ts";
import { addMonths } from "../../core/day.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMoney } from "../../core/money.ts";
import { formatPeriod, monthsFrom, type Period } from "../../core/period.ts";
import { truncate } from "../../core/text.ts";
import type { Call } from "../call.ts";
import * as fields from "../fields.ts";
import { fitting, fittingPage, fittingPagingFields } from "../fitting.ts";
import { idKey, type Order } from "../paging.ts";
import { readTool } from "../tool.ts";
import { ADVICE } from "./audit_advice.ts";

const NAMES = namesIn(ADVICE);
const VERDICTS = { error: "fix_errors", warning: "review", note: "tidy_up" } as const;
/** What all findings together may take. */
const FINDINGS_CHARS = 5000;
const MAX_RECORDS = 10;

const NEWEST: Order<Flaw> = {
  key: ({ date, kind, id, relatedId }) => `${date}${kind ?? ""}${idKey(id ?? relatedId ?? "")}`,
  descending: true,
};

function toRecord({ amount, ...flaw }: Flaw): JsonObject {
  return {
    kind: flaw.kind,
    id: flaw.id,
    number: flaw.number ? truncate(flaw.number, 60) : undefined,
    date: flaw.date,
    name: flaw.name ? truncate(flaw.name, 40) : undefined,
    amount: amount === undefined ? undefined : formatMoney(amount),
    currency: flaw.currency,
    relatedId: flaw.relatedId,
    note: flaw.note || undefined,
  };
}

/** Each finding gets an equal share of records. If there are too many, the mildest get none. */
function toFindings(found: readonly { check: CheckName; flaws: Flaw[] }[]): JsonObject[] {
  const heads = found.map(({ check, flaws }) => ({ check, ...ADVICE[check], count: flaws.length }));
  let room = FINDINGS_CHARS - JSON.stringify(heads).length;
  return found.map(({ flaws }, index) => {
    const newest = flaws.toSorted(byKey(NEWEST.key)).slice(-MAX_RECORDS).reverse().map(toRecord);
    const records = room > 0 ? fitting(newest, room / (found.length - index)) : [];
    room -= JSON.stringify(records).length;
    return { ...heads[index], records };
  });
}

async function overview(call: Call, period: Period): Promise<JsonObject> {
  const results = await Promise.all(
    NAMES.map(async (check) => ({ check, flaws: await CHECKS[check](call, period) })),
  );
  const found = results.filter(({ flaws }) => flaws.length > 0);
  const [worst] = found;
  return {
    verdict: worst ? VERDICTS[ADVICE[worst.check].severity] : "clean",
    findings: toFindings(found),
    passed: results.filter(({ flaws }) => flaws.length === 0).map(({ check }) => check).join(", "),
  };
}

export const tool = readTool({
  name: "sevdesk_books_audit",
  title: "Audit the books",
  toolset: "reports",
  description: "Checks (check, review) the books for errors, mistakes and problems before you " +
    "close a month or year: a verdict and findings with fixes, such as duplicates, gaps in " +
    "invoice numbers, missing receipts, § 13b, § 19, E-Rechnung. For the VAT return use " +
    "sevdesk_vat_summarize. Deutsch: Buchhaltung, Buchführung prüfen (prüf, prüfe), überprüfen, " +
    "kontrollieren, Fehler, Unstimmigkeiten, Monatsabschluss, Jahresabschluss, Betriebsprüfung, " +
    "fehlende Belege, fehlt, fehlen, Dubletten, doppelt, doppelte, Lücken, Rechnungsnummern, " +
    "vollständig.",
  input: z.object({
    period: fields.period.optional(),
    check: z.enum(NAMES).optional().describe("List all records of one finding"),
    ...fittingPagingFields,
  }),
  async run(args, call) {
    const period = args.period ??
      { from: monthsFrom(addMonths(call.today, -12), 1).from, to: call.today };
    const head = {
      period: formatPeriod(period),
      basis: "Documents and unbooked bank lines dated in the period, as they stand today. " +
        "Counts are complete; `check` lists every record of a finding.",
    };
    const { check } = args;
    if (!check) return { ...head, ...await overview(call, period) };
    const flaws = await CHECKS[check](call, period);
    return {
      ...head,
      check,
      ...ADVICE[check],
      ...fittingPage(call, "audit", args, flaws, NEWEST, toRecord),
    };
  },
});
