import * as z from "zod";
import { applyImport } from "../../accounting/bank_import/apply.ts";
import { type Import, planImport } from "../../accounting/bank_import/plan.ts";
import {
  importPreview,
  importWarnings,
  statementFacts,
  statementWarnings,
} from "../../accounting/bank_import/report.ts";
import { signWarnings, withInvertedSigns } from "../../accounting/bank_import/signs.ts";
import { readBankAccounts } from "../../accounting/banking/read.ts";
import { early } from "../../accounting/books.ts";
import { orRefusal } from "../../accounting/problems.ts";
import { UserError } from "../../core/errors.ts";
import { sumOf } from "../../core/money.ts";
import { period, record, text } from "../fields.ts";
import type { PlanItem } from "../plan.ts";
import { writeTool } from "../tool.ts";

export const tool = writeTool({
  name: "sevdesk_transaction_import",
  title: "Import a bank statement",
  germanTitle: "Kontoauszug importieren",
  german: {
    period: "Zeitraum",
    newLines: "Neue Umsätze",
    duplicates: "Schon vorhanden",
    newAccount: "Neues Konto",
    moneyIn: "Eingänge",
    moneyOut: "Ausgänge",
    firstLines: "Erste Umsätze",
    leftOut: "Ausgelassen",
    pending: "vorgemerkt",
    undated: "ohne Datum",
    balance: "Saldo- und Summenzeilen",
    repeated: "doppelt in der Datei",
    otherAccount: "anderes Konto",
    otherCurrency: "andere Währung",
    outsidePeriod: "außerhalb des Zeitraums",
  },
  toolset: "banking",
  tier: "write",
  effect: "converges",
  destructive: false,
  description: "Imports (load, upload) a bank statement file (CAMT, MT940, CSV), each line once; " +
    "gives counts and a balance check. To see lines use sevdesk_transaction_list. Deutsch: " +
    "Kontoauszug, Kontoauszüge, Bankdatei, Umsätze importieren (importier, importiere), " +
    "einlesen, einspielen (spiel ein).",
  input: z.object({
    bankAccount: record,
    file: text(1000).describe("In the input folder, or upload:…"),
    createAccount: z.boolean().optional().describe("If bankAccount is new"),
    period: period.optional(),
    statementAccount: text(100).optional().describe("If the file holds several"),
    dateOrder: z.enum(["dmy", "mdy", "ymd"]).optional(),
    decimalMark: z.enum(["comma", "point"]).optional(),
    invertSigns: z.boolean().optional().describe(
      "If charges are positive, as on some credit cards",
    ),
    lookalikes: z.enum(["import", "skip"]).optional().describe("Lines that resemble stored ones"),
  }),
  async plan({ dateOrder, decimalMark, invertSigns, ...args }, call) {
    early(readBankAccounts(call));
    const { file, sha256, result } = await call.files
      .parse("statement", args.file, { dateOrder, decimalMark });
    const statement = invertSigns ? withInvertedSigns(result) : result;
    const warnings = statementWarnings(statement);
    const plan = await orRefusal(() => planImport(call, statement, args));
    if (plan instanceof UserError) {
      const extra = { ...statementFacts(statement), warnings: warnings.map(({ en }) => en) };
      return { items: [], problems: [plan.message], extra };
    }
    const { target, lines, duplicates } = plan.work;
    const { row, details } = importPreview(statement, plan);
    const nothingNew = { id: target.id, bankAccount: target.name, imported: 0, duplicates };
    const item: PlanItem<Import> = {
      key: `import:${sha256}`,
      row: { file, ...row },
      details,
      amount: { cents: sumOf(lines, ({ amount }) => amount), currency: target.currency },
      binding: true,
      // One for all accounts, since a new one has no id yet: an import that was interrupted must
      // not go on after another has added its lines.
      records: ["bank:imports"],
      done: lines.length === 0 ? nothingNew : undefined,
      data: plan.work,
    };
    return {
      items: [item],
      warnings: [
        ...warnings,
        ...invertSigns === undefined ? signWarnings(statement) : [],
        ...importWarnings(plan),
      ],
      extra: statementFacts(statement, plan),
    };
  },
  apply: applyImport,
});
