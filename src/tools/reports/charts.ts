import type { Chart } from "../chart.ts";

export const LEDGER_CHART: Chart = {
  title: {
    path: "side",
    cases: {
      revenue: { en: "Revenue", de: "Umsatz" },
      expenses: { en: "Expenses", de: "Ausgaben" },
    },
  },
  scope: ["period"],
  figures: [
    { path: "totals.net", name: { en: "Net", de: "Netto" } },
    { path: "totals.gross", name: { en: "Gross", de: "Brutto" } },
    {
      path: "previous.net",
      name: { en: "Net before", de: "Netto zuvor" },
      when: "previous.period",
    },
  ],
  rows: "groups",
  label: {
    path: "key",
    name: { en: "Group", de: "Gruppe" },
    words: {
      "(no name)": { en: "(no name)", de: "(ohne Namen)" },
      "(no part)": { en: "(no part)", de: "(ohne Artikel)" },
      "(no cost centre)": { en: "(no cost centre)", de: "(ohne Kostenstelle)" },
    },
  },
  series: [
    {
      path: "previousNet",
      name: { en: "Period before", de: "Vorperiode" },
      mark: "bar",
      colour: "quiet",
    },
    { path: "net", name: { en: "Net", de: "Netto" }, mark: "bar", colour: "accent" },
  ],
};

export const AGEING_CHART: Chart = {
  title: {
    path: "side",
    cases: {
      receivables: { en: "Receivables by days overdue", de: "Forderungen nach Tagen im Rückstand" },
      payables: { en: "Payables by days overdue", de: "Verbindlichkeiten nach Tagen im Rückstand" },
    },
  },
  scope: ["contact", "asOf"],
  figures: [
    { path: "totals.open", name: { en: "Open", de: "Offen" } },
    { path: "totals.overdue", name: { en: "Overdue", de: "Überfällig" } },
    { path: "totals.seemsPaid", name: { en: "Seems paid", de: "Wohl schon bezahlt" } },
  ],
  rows: "ageing",
  label: {
    path: "days",
    name: { en: "Days overdue", de: "Tage im Rückstand" },
    words: {
      "not due": { en: "Not due", de: "Nicht fällig" },
      "over 90": { en: "Over 90", de: "Über 90" },
      "no due date": { en: "No due date", de: "Ohne Fälligkeit" },
    },
  },
  series: [{ path: "open", name: { en: "Open", de: "Offen" }, mark: "bar", colour: "accent" }],
  alarming: ["1-30", "31-60", "61-90", "over 90"],
};

export const FORECAST_CHART: Chart = {
  title: { en: "Cash forecast (estimate)", de: "Liquiditätsvorschau (Schätzung)" },
  scope: ["period"],
  figures: [
    { path: "balance", name: { en: "Today", de: "Heute" } },
    { path: "lowest.balance", name: { en: "Lowest", de: "Tiefststand" }, when: "lowest.date" },
    { path: "closing", name: { en: "At the end", de: "Am Ende" } },
  ],
  rows: "weeks",
  label: { path: "from", name: { en: "Week from", de: "Woche ab" } },
  series: [
    { path: "in", name: { en: "In", de: "Eingänge" }, mark: "bar", colour: "good" },
    {
      path: "out",
      name: { en: "Out", de: "Ausgänge" },
      mark: "bar",
      colour: "bad",
      downward: true,
    },
    {
      path: "balance",
      name: { en: "Balance at the week's end", de: "Stand am Ende der Woche" },
      mark: "line",
      colour: "accent",
    },
  ],
};
