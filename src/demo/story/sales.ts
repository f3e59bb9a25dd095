/** The everyday invoices and credit notes. */
import { addDays } from "../../core/day.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { refTo } from "../books/documents.ts";
import { cancel, finalize, remind } from "../books/lifecycle.ts";
import { addDocument, type DocumentDraft } from "../books/settle.ts";
import { round } from "../books/sums.ts";
import { tag } from "../books/tags.ts";
import type { Contact, Document, Position, TrueMatch } from "../ledger.ts";
import { BANK_TRANSFER, INVOICE_TEXTS } from "../tables/lookups.ts";
import { scaled, transferIn } from "./bank.ts";
import type { Cast } from "./cast.ts";
import type { Story } from "./story.ts";

export const PART = { advice: 0, web: 1, design: 2, workshop: 3, hosting: 4, book: 5, brochure: 6 };

/** A position for the part at `index`. */
export function item({ ledger }: Story, index: number, quantity: number): Partial<Position> {
  const { id, name, unitId, price, taxRate } = ledger.parts[index] ?? {};
  return { partId: id, name, unitId, price, taxRate, quantity };
}

/** A sales document as this company writes it, under its tax regime. */
export function issue(
  story: Story,
  kind: DocumentKind,
  contact: Contact,
  draft: DocumentDraft,
): Document {
  const { smallBusiness } = story.ledger.company;
  const isCommission = draft.bookingCategory === "PROVISION";
  const taxRule = smallBusiness ? isCommission ? 10 : 11 : draft.taxRule ?? (isCommission ? 9 : 1);
  const isTaxed = [1, 9, 18, 19].includes(taxRule);
  const document = addDocument(story, kind, {
    contact,
    date: story.day,
    ...kind === "invoice" && {
      ...INVOICE_TEXTS,
      timeToPay: contact.timeToPay ?? 14,
      skontoPercent: contact.skontoPercent ?? 0,
      skontoDays: contact.skontoDays ?? 0,
      paymentMethodId: BANK_TRANSFER,
    },
    taxText: isTaxed ? "Umsatzsteuer" : "Ohne Umsatzsteuer",
    ...draft,
    taxRule,
    positions: draft.positions?.map((position) => ({
      ...position,
      price: scaled(story, position.price ?? 0),
      taxRate: isTaxed ? position.taxRate ?? 19 : 0,
    })),
  });
  document.header ??= `${kind === "invoice" ? "Rechnung" : "Nr."} ${document.number ?? ""}`.trim();
  return document;
}

export function work(story: Story): Partial<Position>[] {
  const { random } = story;
  const main = random.int(PART.advice, PART.design);
  const positions = [item(story, main, random.int(16, 130) / 4)];
  if (random.chance(0.4)) positions.push(item(story, (main + 1) % 3, random.int(2, 24) / 2));
  if (random.chance(0.1)) positions.push(item(story, PART.workshop, 1));
  if (random.chance(0.15)) positions.push(item(story, PART.book, random.int(2, 12)));
  return positions;
}

/** Lowers an invoice by a tenth of its first position. */
export function correct(story: Story, invoice: Document, contact: Contact): Document {
  const { net = 0, taxRate = 0 } = invoice.positions[0] ?? {};
  return addDocument(story, "credit_note", {
    contact,
    header: `Rechnungskorrektur zu ${invoice.number}`,
    origin: refTo(invoice),
    taxRule: invoice.taxRule,
    positions: [{ name: "Nachlass", price: round(net / 10), taxRate }],
  });
}

export function dun(story: Story, invoice: Document, level = 1): void {
  finalize(story, remind(story, invoice, level), "VM");
}

/** A customer, and the tax treatment of what that customer buys. */
function order(story: Story, cast: Cast): { contact: Contact; draft: DocumentDraft } {
  const { random } = story;
  const roll = random.next();
  const positions = work(story);
  if (roll < 0.05) return { contact: cast.euBusiness, draft: { positions, taxRule: 21 } };
  if (roll < 0.08) return { contact: cast.swiss, draft: { positions, taxRule: 17 } };
  const contact = roll < 0.1 ? cast.nordlicht : random.pick(cast.regulars);
  const draft: DocumentDraft = { positions, showNet: contact.name !== null };
  if (random.chance(0.07)) draft.discount = { value: 5, percentage: true, text: "Treuerabatt" };
  if (random.chance(0.5)) draft.costCentreId = random.pick(story.ledger.costCentres).id;
  if (random.chance(0.25)) {
    draft.deliveryDate = addDays(story.day, -random.int(15, 30));
    draft.deliveryUntil = addDays(story.day, -random.int(1, 10));
  }
  return { contact, draft };
}

const WORDINGS: TrueMatch["how"][] = ["mangled_number", "mangled_number", "name_only", "iban_only"];

function collect(story: Story, invoice: Document, contact: Contact): void {
  const { random } = story;
  const roll = random.next();
  // Each customer has a habit of paying early or late.
  const days = 6 + Number(contact.number) * 7 % 23 + random.int(0, 6);
  if (roll < 0.015) story.after(random.int(20, 40), () => cancel(story, invoice));
  else if (roll < 0.03 && story.daysAgo < 150) story.after(45, () => dun(story, invoice));
  else if (invoice.skontoPercent && roll < 0.7) transferIn(story, 8, invoice, "skonto");
  else if (roll < 0.08) {
    transferIn(story, days, invoice, "part_payment");
    transferIn(story, days + 25, invoice);
  } else {
    const how = roll > 0.8 ? random.pick(WORDINGS) : "number";
    transferIn(story, days, invoice, how === "iban_only" && !contact.iban ? "number" : how);
    if (roll < 0.1) {
      story.after(days + 5, () => transferIn(story, 7, correct(story, invoice, contact)));
    }
  }
}

export function scheduleSales(story: Story, cast: Cast, count: number): void {
  story.spread(count, () => {
    const { contact, draft } = order(story, cast);
    const invoice = issue(story, "invoice", contact, draft);
    if (story.random.chance(Math.min(0.05, 300 / count))) tag(story, invoice, "Stammkunde");
    collect(story, invoice, contact);
  });
}
