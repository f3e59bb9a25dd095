/** One of each sale that books of any size must hold. */
import { addDays, addMonths } from "../../core/day.ts";
import { refTo } from "../books/documents.ts";
import { cancel } from "../books/lifecycle.ts";
import { takeNumber } from "../books/numbers.ts";
import type { DocumentDraft } from "../books/settle.ts";
import { tag } from "../books/tags.ts";
import type { Contact, Document } from "../ledger.ts";
import { transfer, transferIn } from "./bank.ts";
import type { Cast } from "./cast.ts";
import { correct, dun, issue, item, PART } from "./sales.ts";
import { DAYS, type Story } from "./story.ts";

/** About how many invoices this module writes. */
export const SPECIAL_INVOICES = 36;

/** Schedules an invoice; what follows from it goes into `then`. By default it is paid. */
type Bill = (
  daysAgo: number,
  contact: Contact | undefined,
  draft: DocumentDraft,
  then?: (invoice: Document) => void,
) => void;

const unpaid = (): void => {};

function hours(story: Story, count: number): DocumentDraft {
  return { positions: [item(story, PART.web, count)] };
}

function nordlicht(story: Story, { nordlicht }: Cast, bill: Bill): void {
  const relaunch = [
    item(story, PART.web, 18),
    item(story, PART.design, 6),
    item(story, PART.book, 3),
  ];
  // The numbering continues from the company's earlier software.
  story.ledger.counters.RE = 1042;
  bill(DAYS, nordlicht, { positions: relaunch });
  bill(75, nordlicht, hours(story, 31), (invoice) => {
    tag(story, invoice, "Relaunch");
    story.after(35, () => dun(story, invoice));
  });
  bill(48, nordlicht, { positions: [item(story, PART.workshop, 2)] }, (invoice) => {
    tag(story, invoice, "Relaunch");
    transferIn(story, 20, invoice, "part_payment");
  });
  bill(5, nordlicht, { positions: [item(story, PART.advice, 12)] }, unpaid);
  bill(1, nordlicht, { status: 100, positions: [item(story, PART.design, 7)] }, unpaid);
  story.at(200, () => {
    const start = addMonths(`${story.lastDay.slice(0, 8)}01`, 1);
    issue(story, "invoice", nordlicht, {
      type: "WKR",
      header: "Wartungsvertrag",
      positions: [item(story, PART.hosting, 1)],
      recurrence: { interval: "P1M", start, next: start, end: null, generates: true },
    });
  });
}

function foreign(story: Story, cast: Cast, bill: Bill): void {
  const books = (count: number): DocumentDraft => ({ positions: [item(story, PART.book, count)] });
  bill(130, cast.euBusiness, { ...hours(story, 22), taxRule: 21 });
  bill(110, cast.euBusiness, { ...books(40), taxRule: 3 });
  bill(125, cast.swiss, { ...books(25), taxRule: 2 });
  bill(100, cast.american, {
    ...hours(story, 16),
    taxRule: 17,
    currency: "USD",
    exchangeRate: 0.8587,
  });
  bill(115, cast.euConsumer, {
    taxRule: 19,
    deliveryCountry: "at",
    showNet: false,
    positions: [{ name: "Onlinekurs Markenführung", price: 29_900, taxRate: 20 }],
  });
  bill(58, cast.euWithoutVatId, { ...hours(story, 9), taxRule: 21 }, (invoice) => {
    if (invoice.taxRule === 21) story.plant("eu_sale_without_vat_id", [invoice]);
    transferIn(story, 15, invoice);
  });
}

function corrections(story: Story, cast: Cast, bill: Bill): void {
  const [first, second] = cast.regulars;
  const mixed = [item(story, PART.design, 14), item(story, PART.brochure, 250)];
  const discount = { value: 10, percentage: true, text: "Projektrabatt" };
  bill(140, first, { positions: mixed, discount });
  bill(160, second, hours(story, 27), (invoice) => {
    story.after(36, () => cancel(story, invoice));
  });
  bill(
    120,
    cast.thrifty,
    { positions: mixed },
    (invoice) => transferIn(story, 8, invoice, "skonto"),
  );
  bill(
    95,
    cast.authority,
    { positions: [item(story, PART.workshop, 3)], eInvoice: true },
    (row) => {
      transferIn(story, 28, row);
      story.after(40, () => transferIn(story, 5, correct(story, row, cast.authority)));
    },
  );
  bill(42, cast.authority, { positions: [item(story, PART.advice, 17)], eInvoice: true }, (row) => {
    transferIn(story, 25, row);
    story.after(34, () => correct(story, row, cast.authority));
  });
  story.at(105, () => {
    const positions = [{ name: "Vermittlungsprovision", price: 64_000 }];
    const draft = { bookingCategory: "PROVISION", header: "Gutschrift", positions };
    transferIn(story, 6, issue(story, "credit_note", cast.partner, draft));
  });
  bill(85, second, { status: 100, positions: [item(story, PART.advice, 3)] }, (draft) => {
    story.plant("old_draft", [draft]);
  });
  story.at(65, () => story.plant("number_gap", [], takeNumber(story, "RE")));
  story.at(400, () => {
    const [start, end] = [story.day, addDays(story.day, 180)];
    issue(story, "invoice", cast.thrifty, {
      type: "WKR",
      status: 50,
      positions: [item(story, PART.hosting, 3)],
      recurrence: { interval: "P3M", start, next: null, end, generates: false },
    });
  });
}

/** An order that is billed in an advance and a final invoice. */
function project(story: Story, { regulars: [, , customer] }: Cast, bill: Bill): void {
  if (!customer) return;
  story.at(260, () => {
    const whole = { name: "Neuer Markenauftritt", price: 1_000_000 };
    const order = issue(story, "order", customer, { type: "AB", status: 1000, positions: [whole] });
    const origin = refTo(order);
    const advance = { name: "Anzahlung Markenauftritt", price: 300_000 };
    bill(250, customer, { type: "AR", origin, positions: [advance] });
    bill(180, customer, {
      type: "ER",
      origin,
      positions: [whole, { ...advance, price: -300_000 }],
    });
  });
}

/** Open invoices whose money has arrived, in each of the ways that make matching hard. */
function unbooked(story: Story, cast: Cast, bill: Bill): void {
  const ways = ["number", "mangled_number", "name_only", "iban_only", "part_payment"] as const;
  ways.forEach((how, index) =>
    bill(24 + index, cast.regulars[index], hours(story, 33.1 + index), (invoice) => {
      transferIn(story, 22, invoice, how);
    })
  );
  bill(11, cast.thrifty, hours(story, 10), (invoice) => transferIn(story, 7, invoice, "skonto"));

  const several: Document[] = [];
  for (const daysAgo of [33, 27, 19]) {
    bill(daysAgo, cast.regulars[6], hours(story, daysAgo / 5), (invoice) => several.push(invoice));
  }
  story.at(3, () => transfer(story, several, "several"));

  // Two equal invoices of one customer: the bank line does not tell which of them it pays.
  bill(
    38,
    cast.regulars[7],
    hours(story, 8.2),
    (invoice) => transferIn(story, 33, invoice, "rival"),
  );
  bill(17, cast.regulars[7], hours(story, 8.2), unpaid);
  // The same amount is open with another customer, too.
  bill(21, cast.regulars[9], hours(story, 8.2), unpaid);
}

export function scheduleSpecialSales(story: Story, cast: Cast): void {
  const paid = (invoice: Document): void => transferIn(story, 12, invoice);
  const bill: Bill = (daysAgo, contact = cast.nordlicht, draft, then = paid) =>
    story.at(daysAgo, () => then(issue(story, "invoice", contact, draft)));
  for (const schedule of [nordlicht, foreign, corrections, project, unbooked]) {
    schedule(story, cast, bill);
  }
}
