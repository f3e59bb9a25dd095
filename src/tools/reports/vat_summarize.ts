import * as z from "zod";
import type { Entry, Unplaced } from "../../accounting/vat/form.ts";
import { lastFilingPeriod } from "../../accounting/vat/deadlines.ts";
import { readVatReturn, type VatReturn } from "../../accounting/vat/return.ts";
import { BOXES } from "../../accounting/vat/tables.ts";
import { unlessEmpty } from "../../core/collections.ts";
import { UserError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatPeriod } from "../../core/period.ts";
import { period, text } from "../fields.ts";
import { idKey, openPager, pageOf, pagingFields } from "../paging.ts";
import { readTool } from "../tool.ts";
import {
  showEntry,
  showForm,
  showLegend,
  showOssRow,
  showSurroundings,
  showZmRow,
} from "./vat_views.ts";

const LISTINGS = ["zm", "oss", "unplaced"];

const BASIS = "UStVA in EUR. Boxes as the form takes them (booksBase and booksTax before cutting " +
  "to whole euros); outputVat, inputVat and payable as the books have them.";

function readBox(said: string): string {
  const box = said.toLowerCase().replace(/^kz\.? ?/, "");
  if (BOXES.has(box) || LISTINGS.includes(box)) return box;
  const known = [...BOXES.keys(), ...LISTINGS].join(", ");
  throw new UserError(`Cannot open the box "${said}"; name one of ${known}.`);
}

interface Row {
  key: string;
  show(): JsonObject;
}

/** A document can stand in a box several times a day, so a count ends each key. */
function entryRows(entries: readonly (Entry | Unplaced)[]): Row[] {
  const keyOf = ({ day, document }: Entry | Unplaced): string =>
    `${day}${document?.kind[0]}${idKey(document?.id ?? "")}`;
  return [...Map.groupBy(entries, keyOf)].flatMap(([key, same]) =>
    same.map((entry, index) => ({ key: key + idKey(String(index)), show: () => showEntry(entry) }))
  );
}

function rowsOf({ forms, zm, oss }: VatReturn, box: string): Row[] {
  const [form] = forms.values();
  if (box === "zm") {
    return zm.map((row) => ({
      key: `${row.vatId ?? row.contact} ${row.type}`,
      show: () => showZmRow(row),
    }));
  }
  if (box === "oss") {
    return oss.map((row) => ({
      key: `${row.country} ${row.rate} ${row.type}`,
      show: () => showOssRow(row),
    }));
  }
  return entryRows(
    (box === "unplaced" ? form?.unplaced : form?.entries.filter(({ kz }) => kz === box)) ?? [],
  );
}

export const tool = readTool({
  name: "sevdesk_vat_summarize",
  title: "VAT return",
  toolset: "reports",
  description: "The monthly or quarterly VAT return (sales tax): how much VAT we owe or get " +
    "back, input tax and each box (Kennzahl), with reverse charge (§ 13b), EC sales list (ZM), " +
    "OSS, deadline and changes since filing. For revenue use sevdesk_ledger_summarize. Deutsch: " +
    "UStVA, Umsatzsteuervoranmeldung, Voranmeldung, Umsatzsteuer, USt, Mehrwertsteuer, MwSt, " +
    "Vorsteuer, Zahllast, Finanzamt, ELSTER, abführen, Frist, Zusammenfassende Meldung.",
  input: z.object({
    period: period.optional().describe("2026-Q3 or 2026-07; default: the last that ended"),
    basis: z.enum(["accrual", "cash"]).optional().describe("Soll or Ist"),
    box: text(20).optional().describe("List what is in a Kennzahl, zm, oss or unplaced"),
    ...pagingFields,
  }),
  async run(args, call) {
    const period = args.period ?? lastFilingPeriod(call.today, call.tax);
    const box = args.box && readBox(args.box);
    const pager = openPager(call, "vat", args);
    const vat = await readVatReturn(call, period, args.basis);
    if (box) {
      const { rows, paging } = pageOf(rowsOf(vat, box), pager, { key: (row) => row.key });
      const [basis] = vat.forms.keys();
      const items = rows.map((row) => row.show());
      return { period: formatPeriod(period), basis, box, items, ...paging };
    }
    return {
      period: formatPeriod(period),
      basis: BASIS,
      ...Object.fromEntries(vat.forms.entries().map(([basis, form]) => [basis, showForm(form)])),
      legend: showLegend(vat.forms.values()),
      ...showSurroundings(vat, period, call.tax),
      warnings: unlessEmpty(vat.warnings),
    };
  },
});
