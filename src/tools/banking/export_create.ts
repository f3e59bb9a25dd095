import * as z from "zod";
import { checkQuery, EXPORT_NAMES, periodOf } from "../../accounting/exports/content.ts";
import { applyDatev, type DatevExport, planDatev } from "../../accounting/exports/datev.ts";
import { DIMENSIONS } from "../../accounting/ledger/dimensions.ts";
import { namesIn } from "../../core/collections.ts";
import { UserError } from "../../core/errors.ts";
import { formatPeriod } from "../../core/period.ts";
import { day, period, text } from "../fields.ts";
import type { Plan } from "../plan.ts";
import { writeTool } from "../tool.ts";
import { applyFile, type FileExport, planFile } from "./export_file.ts";

export const tool = writeTool({
  name: "sevdesk_export_create",
  title: "Export data",
  germanTitle: "Daten exportieren",
  german: {
    ...EXPORT_NAMES,
    period: "Zeitraum",
    groupBy: "Gruppiert nach",
    adviserNumber: "Beraternummer",
    clientNumber: "Mandantennummer",
    fiscalYearStart: "Beginn des Wirtschaftsjahres",
  },
  toolset: "reports",
  tier: "write",
  effect: "converges",
  // `overwrite` replaces a file, and the DATEV numbers replace the company's.
  destructive: true,
  description: "Exports DATEV for the tax adviser (advisor, accountant, bookkeeper), all " +
    "invoices and receipts of a period as a ZIP archive, or a list or report as a CSV " +
    "spreadsheet (Excel); gives a path or link. For one PDF use sevdesk_document_render. " +
    "Deutsch: exportieren (exportier, exportiere), Steuerberater, Steuerberaterin, Steuerbüro, " +
    "Kanzlei, Buchungsstapel, Unterlagen, Tabelle.",
  input: z.object({
    type: z.enum(namesIn(EXPORT_NAMES)),
    period: period.optional().describe(
      "2026, 2026-Q3, 2026-07 or from..to; open items as of its end",
    ),
    groupBy: z.enum(DIMENSIONS).optional(),
    file: text().optional().describe("Its name"),
    overwrite: z.boolean().optional(),
    adviserNumber: z.int().min(1).max(9_999_999).optional().describe(
      "Beraternummer, if not stored",
    ),
    clientNumber: z.int().min(1).max(99_999).optional().describe("Mandantennummer"),
    fiscalYearStart: day.optional(),
  }),
  async plan(args, call): Promise<Plan<DatevExport | FileExport>> {
    const { type, period, groupBy, file, overwrite, ...settings } = args;
    checkQuery(args);
    const [idle] = Object.entries(type === "datev" ? { file } : settings)
      .find(([, value]) => value !== undefined) ?? [];
    if (idle) throw new UserError(`Cannot export ${type} with ${idle}. Leave it out.`);
    const row = { type, period: period && formatPeriod(period) };
    const named = { key: "export", records: [] };
    if (type !== "datev") {
      const item = await planFile(call, { type, period, groupBy }, { file, overwrite });
      return { items: [{ ...named, ...item, row: { ...row, ...item.row } }] };
    }
    const { work, changes } = await planDatev(call, periodOf(args), settings);
    const details = { ...work.settings };
    const binding = changes.some(({ old }) => old !== null);
    return { items: [{ ...named, row, details, changes, binding, data: work }] };
  },
  apply: (work, steps) => "query" in work ? applyFile(work, steps.call) : applyDatev(work, steps),
});
