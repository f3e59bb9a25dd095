/** How money moves: the bank lines that pay documents, and those that have none. */
import { addDays } from "../../core/day.ts";
import { type Cents, sumOf } from "../../core/money.ts";
import { refTo } from "../books/documents.ts";
import { addTransaction, bankSign } from "../books/payments.ts";
import { counterparty, pay } from "../books/settle.ts";
import { round } from "../books/sums.ts";
import type { Document, Transaction, TrueMatch } from "../ledger.ts";
import { accountOf } from "./company.ts";
import { ibanOf } from "./names.ts";
import { DAYS, type Story } from "./story.ts";

/** The bookkeeping lags this many days behind the bank. */
const BACKLOG_DAYS = 10;
const PRIVATE = 300;
const BOOKED_WITHOUT_DOCUMENT = 350;

type How = TrueMatch["how"];

/** A small business earns and spends a fraction of what the agency does. */
export function scaled(story: Story, amount: Cents): Cents {
  return story.ledger.company.smallBusiness ? round(amount * 0.08) : amount;
}

function mangle(story: Story, number: string): string {
  return story.random.pick([
    `Rechnung ${number.replaceAll("-", "")}`,
    `RG ${number.replaceAll("-", " ").toLowerCase()} danke`,
    `Rechnungsnr. ${number.replace(/^\D+/, "")}`,
    `SVWZ+${number.replace(/(\d\d)$/, " $1")}`,
  ]);
}

function wording(story: Story, documents: Document[], how: How): Partial<Transaction> {
  const numbers = documents.map(({ number }) => number).join(", ");
  if (how === "mangled_number") return { purpose: mangle(story, numbers) };
  if (how === "name_only" || how === "rival") return { purpose: "Ihre Rechnung", iban: null };
  if (how === "iban_only") return { purpose: "Zahlung", name: "Zentrale Buchhaltung" };
  const remark = { skonto: " abzgl. Skonto", part_payment: " Teilzahlung" }[String(how)] ?? "";
  return { purpose: `Rechnung ${numbers}${remark}` };
}

function amountOf({ gross, paid, skontoPercent }: Document, how: How): Cents {
  if (how === "skonto") return gross - round(gross * skontoPercent / 100);
  return how === "part_payment" ? round(gross * 0.4 / 100) * 100 : gross - paid;
}

/** One transfer for `documents`. A recent one stays unbooked, and goes into the ledger's truth. */
export function transfer(story: Story, documents: Document[], how: How = "number"): void {
  const [first] = documents;
  if (!first) return;
  const shares = documents.map((document) => ({ document, amount: amountOf(document, how) }));
  const transaction = addTransaction(story, {
    ...counterparty(story, first),
    ...wording(story, documents, how),
    amount: bankSign(first) * sumOf(shares, ({ amount }) => amount),
    date: story.day,
    valueDate: story.random.chance(0.1) ? addDays(story.day, -1) : story.day,
  });
  if (story.daysAgo <= BACKLOG_DAYS) {
    story.ledger.truth.matches.push({
      transactionId: transaction.id,
      documents: shares.map(({ document, amount }) => ({ ...refTo(document), amount })),
      how,
    });
    return;
  }
  const type = how === "skonto" ? "CB" : how === "several" ? "N" : undefined;
  for (const { document, amount } of shares) pay(story, document, { transaction, amount, type });
}

export function transferIn(story: Story, days: number, document: Document, how?: How): void {
  story.after(days, () => transfer(story, [document], how));
}

/** A line that pays no document. Once the bookkeeping has got to it, it has `status`. */
function standalone(story: Story, status: number, fields: Partial<Transaction>): Transaction {
  const isOpen = status === 100 || story.daysAgo <= BACKLOG_DAYS;
  const line = addTransaction(story, {
    ...fields,
    amount: scaled(story, fields.amount ?? 0),
    status: isOpen ? 100 : status,
  });
  if (isOpen) {
    story.ledger.truth.matches.push({ transactionId: line.id, documents: [], how: "nothing" });
  }
  return line;
}

export function scheduleBankLines(story: Story): void {
  const growth = story.size / 200;
  const standing = (day: number, name: string, purpose: string, amount: Cents): void =>
    story.monthly(day, () =>
      standalone(story, BOOKED_WITHOUT_DOCUMENT, {
        name,
        iban: ibanOf(5_200_000 + day),
        purpose: `${purpose} ${story.day.slice(5, 7)}/${story.day.slice(0, 4)}`,
        amount: -round(amount * growth),
      }));
  standing(1, "Fleethaus Vermietung GmbH", "Miete Büro", 125_000);
  standing(27, "Lohnkonto Mitarbeitende", "Gehalt", 385_000);

  const deposits = { bank_feed: 2_000_000, file_import: 1_500_000, cash: 150_000 } as const;
  story.at(DAYS, () => {
    for (const type of ["bank_feed", "file_import", "cash"] as const) {
      const amount = round(deposits[type] * growth);
      standalone(story, PRIVATE, { accountId: accountOf(story, type), amount, purpose: "Einlage" });
    }
  });
  const owner = story.ledger.users[0]?.name ?? null;
  story.spread(8, () => {
    const amount = -round(story.random.int(120, 200) * 10_000 * growth);
    standalone(story, PRIVATE, { name: owner, purpose: "Privatentnahme", amount });
  });

  story.at(26, () => {
    const purchase = { name: "Technikmarkt Altona", purpose: "Kartenzahlung", amount: -18_990 };
    story.plant("line_without_receipt", [], standalone(story, 100, purchase).id);
  });
  const recent = (daysAgo: number, name: string | null, purpose: string, amount: Cents): void =>
    story.at(daysAgo, () => standalone(story, 100, { name, purpose, amount }));
  recent(6, "Kino am Hafen", "Kartenzahlung 2 Tickets", -2750);
  recent(3, "Demobank", "Kontoführung", -1290);
  recent(2, "Fahrradladen Speiche", "Erstattung Kaution", 15_000);
}
