/** What the books know of an overdue invoice that bears on reminding its customer. */
import { lowestIdFirst } from "../../core/collections.ts";
import { type Day, daysBetween, germanDay } from "../../core/day.ts";
import type { Phrase, Warning } from "../../core/text.ts";
import type { Contact } from "../../sevdesk/wire/contact.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { readSomeContacts } from "../contacts/read.ts";
import { readFollowUps } from "../lifecycle/dependents.ts";
import { refuse } from "../lifecycle/transition.ts";
import { readMatches } from "../matching/read.ts";
import { isOverdue, isUnpaid, openAmount } from "../open_items/amount.ts";
import { readOpenDocuments } from "../open_items/documents.ts";
import { sentOn } from "./claim.ts";
import { readUndeducted } from "./credits.ts";

/** A reminder that is no older has not had its time yet. */
const WAIT_DAYS = 7;

export interface Standing {
  /** The reminders that have gone out, oldest first. */
  sent: Document[];
  contact?: Contact;
  /** A reminder that waits to be sent. */
  draft?: Document;
  /** Reasons to leave the invoice out of a dunning run. */
  doubts: Phrase[];
}

export function refuseReminder(invoice: Document, today: Day): void {
  const because = (why: string): never => refuse("remind of", invoice, why);
  if (invoice.type === "reminder") {
    because(`it is a reminder itself. Name its invoice, id:${invoice.origin?.id}`);
  }
  if (!isUnpaid(invoice) || openAmount(invoice) <= 0) {
    because("nothing is open on it. See what is with sevdesk_open_item_list");
  }
  if (!isOverdue(invoice, today)) because(`it is due only on ${invoice.dueDate}. Wait until then`);
}

/** The invoices that are at least `days` overdue, longest first. */
export async function readOverdue(books: Books, days: number): Promise<Document[]> {
  const late = ({ dueDate }: Document): number => daysBetween(dueDate ?? books.today, books.today);
  return (await readOpenDocuments(books))
    .flatMap(({ document, open }) => document.kind === "invoice" && open > 0 ? [document] : [])
    .filter((invoice) => late(invoice) >= days)
    .sort((a, b) => late(b) - late(a) || lowestIdFirst(a, b));
}

/** A payment that fits several equal invoices spares the one that it would be booked on. */
export async function bankDoubts(books: Books, invoice: Document): Promise<Warning[]> {
  return (await readMatches(books)).filter(({ confidence, explained, shares }) =>
    (confidence === "certain" || confidence === "likely" || explained) &&
    shares.some(({ claim: { document } }) =>
      document.kind === "invoice" && document.id === invoice.id
    )
  ).map(({ confidence, line: { transaction: { id } } }) => ({
    en: `Transaction ${id} is a ${confidence} payment of it, and not booked yet.`,
    advice: "Book that with sevdesk_payment_book.",
    de: `Der Umsatz ${id} ist vermutlich eine Zahlung darauf und noch nicht gebucht.`,
  }));
}

function creditDoubt({ number, id }: Document): Phrase {
  return {
    en: `Credit note ${number ?? id} refers to it, and is not deducted from the open amount.`,
    de: `Die Gutschrift ${number ?? id} bezieht sich darauf und ist nicht abgezogen.`,
  };
}

function recentDoubt(day: Day): Phrase {
  return {
    en: `The last reminder went out only on ${day}.`,
    de: `Die letzte Mahnung ging erst am ${germanDay(day)} hinaus.`,
  };
}

export async function readStanding(
  books: Books,
  invoice: Document,
  batchSize: number,
): Promise<Standing> {
  const [reminders, credits, bank, contacts] = await Promise.all([
    readFollowUps(books, invoice.id, "reminder", batchSize),
    readUndeducted(books, invoice, batchSize),
    bankDoubts(books, invoice),
    readSomeContacts(books, [invoice.contactId], batchSize),
  ]);
  const sent = reminders.filter(({ status }) => status !== "draft");
  const last = sent.flatMap((reminder) => sentOn(reminder) ?? []).sort().at(-1);
  return {
    contact: contacts.find(({ id }) => id === invoice.contactId),
    sent,
    draft: reminders.findLast(({ status }) => status === "draft"),
    doubts: [
      ...bank,
      ...credits.map(creditDoubt),
      ...last && daysBetween(last, books.today) <= WAIT_DAYS ? [recentDoubt(last)] : [],
    ],
  };
}
