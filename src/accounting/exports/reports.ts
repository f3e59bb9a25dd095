/** The reports as sheets: every row, where a tool's answer would fold or page them. */
import { oldestFirst } from "../../core/collections.ts";
import type { Day } from "../../core/day.ts";
import type { Period } from "../../core/period.ts";
import { type Sheet, sheetOf } from "../../files/spreadsheet.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import type { Dimension } from "../ledger/dimensions.ts";
import { type LedgerQuery, readLedger } from "../ledger/summary.ts";
import { daysOverdue } from "../open_items/ageing.ts";
import { type OpenSide, openWarnings, readOpenItems } from "../open_items/items.ts";
import type { Section } from "../profit/lines.ts";
import { readProfit } from "../profit/profit.ts";
import type { Box, VatForm } from "../vat/form.ts";
import { readVatReturn } from "../vat/return.ts";
import { BOX_NAMES, PAYABLE_BOX } from "../vat/tables.ts";
import { TYPE_WORDS } from "./words.ts";

export interface Report extends Sheet {
  warnings?: string[];
}

const GROUP_HEADINGS: Record<Dimension, string> = {
  month: "Monat",
  quarter: "Quartal",
  year: "Jahr",
  contact: "Kontakt",
  account: "Konto",
  tax_rule: "Steuerregel",
  part: "Artikel",
  cost_centre: "Kostenstelle",
};

export async function ledgerSheet(books: Books, query: LedgerQuery): Promise<Report> {
  const { groups, warnings } = await readLedger(books, query);
  const sheet = sheetOf(groups, {
    [GROUP_HEADINGS[query.groupBy]]: (row) => row.german ?? row.key,
    "Netto EUR": (row) => ({ cents: row.sums.net }),
    "Steuer EUR": (row) => ({ cents: row.sums.tax }),
    "Brutto EUR": (row) => ({ cents: row.sums.gross }),
  });
  return { ...sheet, warnings };
}

/** What stands beside the items has a column of its own, so that a sum does not net it. */
export async function openItemSheet(books: Books, side: OpenSide, asOf: Day): Promise<Report> {
  const { items, beside } = await readOpenItems(books, { side, asOf });
  const rows = [
    ...items.map((item) => ({ ...item.document, item, open: item.open, other: null })),
    ...beside.map((item) => ({ ...item.document, item, open: null, other: item.open })),
  ];
  const sheet = sheetOf(rows.sort(oldestFirst), {
    Nummer: (row) => row.number,
    Art: (row) => TYPE_WORDS[row.type],
    Datum: (row) => ({ day: row.date }),
    Kontakt: (row) => row.contactName,
    Fällig: (row) => ({ day: row.dueDate }),
    "Tage überfällig": (row) => daysOverdue(row.item, asOf),
    "Brutto EUR": (row) => ({ cents: row.gross }),
    "Offen EUR": (row) => ({ cents: row.open }),
    "Offen, nicht verrechnet EUR": (row) => ({ cents: row.other }),
    "sevDesk-ID": (row) => row.id,
  });
  return { ...sheet, warnings: openWarnings(items) };
}

function germanName({ type, number, id }: Document): string {
  return `${TYPE_WORDS[type]} ${number ?? id}`;
}

function vatRows(form: VatForm): (Box & { note?: string })[] {
  return [
    ...form.boxes,
    { kz: PAYABLE_BOX, tax: form.formPayable, booksTax: form.payable },
    ...form.unplaced.map(({ document, base, tax, reason }) => ({
      kz: "",
      booksBase: base,
      booksTax: tax,
      note: `In keiner Kennzahl: ${document ? `${germanName(document)}, ` : ""}${reason.de}`,
    })),
  ];
}

export async function vatSheet(books: Books, period: Period): Promise<Report> {
  const { forms, warnings } = await readVatReturn(books, period);
  const rows = [...forms].flatMap(([basis, form]) =>
    vatRows(form).map((row) => ({ ...row, basis }))
  );
  const sheet = sheetOf(rows, {
    Versteuerung: (row) => row.basis === "cash" ? "Ist" : "Soll",
    Kennzahl: (row) => row.kz,
    Bezeichnung: (row) => BOX_NAMES[row.kz],
    "Bemessungsgrundlage EUR": (row) => ({ cents: row.base }),
    "Steuer EUR": (row) => ({ cents: row.tax }),
    "Netto laut Buchhaltung EUR": (row) => ({ cents: row.booksBase }),
    "Steuer laut Buchhaltung EUR": (row) => ({ cents: row.booksTax }),
    Hinweis: (row) => row.note,
  });
  return { ...sheet, warnings };
}

const SECTIONS: Record<Section, string> = {
  income: "Betriebseinnahmen",
  expenses: "Betriebsausgaben",
  assets: "Anlagen (abzuschreiben)",
  notDeductible: "Nicht abziehbar",
  neutral: "Neutral",
};

export async function profitSheet(books: Books, period: Period): Promise<Report> {
  const { lines, income, expenses, toAdd, warnings } = await readProfit(books, period);
  const rows = [
    ...Object.entries(SECTIONS).flatMap(([section, heading]) =>
      lines.filter((line) => line.section === section).map((line) => ({ ...line, heading }))
    ),
    { heading: "Ergebnis", key: "Einnahmen minus Ausgaben", amount: income - expenses },
  ];
  const sheet = sheetOf(rows, {
    Bereich: (row) => row.heading,
    Posten: (row) => row.key,
    "Betrag EUR": (row) => ({ cents: row.amount }),
  });
  return { ...sheet, warnings: [...warnings, `Not in these figures: ${toAdd.join("; ")}.`] };
}
