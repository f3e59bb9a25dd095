/** The one way to a draft: what was said, over what there was, over what follows from the facts. */
import type { Day } from "../../core/day.ts";
import type { Phrase } from "../../core/text.ts";
import type { Draft, DraftAddress } from "../../sevdesk/draft.ts";
import type { Contact } from "../../sevdesk/wire/contact.ts";
import { type Books, early } from "../books.ts";
import { readCompany, readSystemVersion } from "../company.ts";
import { findContact } from "../contacts/read.ts";
import { type ContactPlan, planContact } from "../master_data/contact.ts";
import type { Problems } from "../problems.ts";
import { findCountry, findEntry, readTable } from "../reference.ts";
import { NoMatch } from "../resolve.ts";
import { addressOf, type Customer, customerOf, futureCustomer } from "./customer.ts";
import { type OpenLine, openLine, type Pricing, rateLines, resolveLines } from "./lines.ts";
import { chooseTax, ruleOf, type TaxFacts } from "./tax.ts";
import {
  chooseDiscount,
  choosePaymentTerms,
  standingDiscount,
  usualContactPerson,
} from "./terms.ts";
import { chooseTexts } from "./texts.ts";
import type { Wishes } from "./wishes.ts";

/** What the draft starts from. A field that is `undefined` is filled in; `null` is kept. */
export interface Base extends Partial<Draft> {
  kind: Draft["kind"];
  type: Draft["type"];
  /** The rule stays unless another is named, even where a new document could not use it. */
  keepsTax?: boolean;
  /** The address stays unless a contact is named. Otherwise the one on file comes first. */
  keepsAddress?: boolean;
}

export interface Composed {
  draft: Draft;
  customer: Customer;
  newContact?: ContactPlan;
  warnings: Phrase[];
}

async function findRecipient(books: Books, said: string, { kind }: Base): Promise<Contact> {
  try {
    return await findContact(books, said);
  } catch (error) {
    if (!(error instanceof NoMatch)) throw error;
    const way = kind === "invoice"
      ? "newContact of sevdesk_invoice_create"
      : "sevdesk_contact_create";
    throw new NoMatch(`${error.message} For a new one use ${way}.`);
  }
}

async function findCustomer(
  books: Books,
  { contact, newContact }: Wishes,
  base: Base,
  problems: Problems,
): Promise<Pick<Composed, "customer" | "newContact"> | undefined> {
  if (newContact) {
    if (contact) problems.add("Pass either contact or newContact.");
    const plan = await planContact(books, newContact, problems);
    return { customer: await futureCustomer(books, newContact, plan), newContact: plan };
  }
  const said = contact ?? (base.contactId ? `id:${base.contactId}` : undefined);
  if (!said) problems.add("Pass the contact that it is for.");
  const found = await problems.lookUp(said, (name) => findRecipient(books, name, base));
  return found && { customer: await customerOf(books, found) };
}

function findLines(
  books: Books,
  { positions }: Wishes,
  base: Base,
  pricing: Pricing,
  problems: Problems,
): Promise<(OpenLine | undefined)[]> | OpenLine[] {
  const lines = base.lines?.map(openLine);
  const repriced = pricing.currency !== base.currency || pricing.netPrices !== base.netPrices;
  if (positions) {
    const earlier = lines?.map((line) => repriced ? { ...line, price: undefined } : line);
    return resolveLines(books, positions, earlier ?? [], pricing, problems);
  }
  if (!lines) problems.add("Pass positions.");
  else if (repriced) problems.add("Another currency or pricesAre needs the positions' new prices.");
  return lines ?? [];
}

/** The ids behind the names of lookup entries, or those that `base` has. */
async function findEntries(
  books: Books,
  wishes: Wishes,
  base: Base,
  problems: Problems,
): Promise<Pick<Draft, "contactPersonId" | "paymentMethodId" | "costCentreId">> {
  const [person, method, centre] = await Promise.all([
    problems.lookUp(wishes.contactPerson, (said) => findEntry(books, "users", said)),
    problems.lookUp(wishes.paymentMethod, (said) => findEntry(books, "payment_methods", said)),
    problems.lookUp(wishes.costCentre, (said) => findEntry(books, "cost_centres", said)),
  ]);
  return {
    contactPersonId: person?.id ?? base.contactPersonId ?? null,
    paymentMethodId: method?.id ?? base.paymentMethodId ?? null,
    costCentreId: centre?.id ?? base.costCentreId ?? null,
  };
}

export function dateOf(today: Day, wishes: Wishes, base: Base): Day {
  return wishes.date ?? base.date ?? today;
}

function chooseDates(
  today: Day,
  wishes: Wishes,
  base: Base,
): Pick<Draft, "date" | "deliveryDate" | "deliveryUntil"> {
  const { servicePeriod } = wishes;
  const date = dateOf(today, wishes, base);
  const { deliveryDate = base.kind === "order" ? null : date, deliveryUntil = null } = base;
  if (!servicePeriod) return { date, deliveryDate, deliveryUntil };
  const { from, to } = servicePeriod;
  return { date, deliveryDate: from, deliveryUntil: to > from ? to : null };
}

/** Address and tax rule belong to the customer, and are not handed on to another. */
function heldFor(customer: Customer, base: Base): Partial<Draft> {
  return customer.id === base.contactId ? base : {};
}

function chooseAddress(wishes: Wishes, base: Base, { customer, language }: TaxFacts): DraftAddress {
  const { address } = heldFor(customer, base);
  const stays = (base.keepsAddress && !wishes.contact) || (!customer.address && address?.text);
  return stays && address || addressOf(customer, language);
}

async function chooseTaxation(
  books: Books,
  wishes: Wishes,
  base: Base,
  facts: TaxFacts,
  open: readonly (OpenLine | undefined)[],
  problems: Problems,
): Promise<Pick<Draft, "tax" | "deliveryCountry" | "lines">> {
  const held = heldFor(facts.customer, base);
  const supplied = await problems.lookUp(
    wishes.deliveryCountry,
    (said) => findCountry(books, said),
  );
  const stays = base.keepsTax && [undefined, held.tax?.name].includes(wishes.taxRule) && held.tax;
  const tax = stays || await problems.attempt(() => chooseTax(facts, wishes.taxRule, held.tax)) ||
    problems.refuse();
  const rules = {
    rule: ruleOf(tax),
    earlier: ruleOf(base.tax),
    unchanged: tax.name === held.tax?.name,
  };
  const isOss = !stays && rules.rule?.rates === "destination";
  return {
    tax,
    deliveryCountry: supplied?.code ?? held.deliveryCountry ??
      (isOss ? facts.customer.country.code : null),
    lines: stays && !wishes.positions && base.lines || rateLines(open, rules, problems),
  };
}

/** Starts the reads that every draft needs, whatever it is made from. */
export function expectDraft(books: Books): void {
  const tables = ["countries", "users", "units", "channel_keys"] as const;
  early(readSystemVersion(books), ...tables.map((table) => readTable(books, table)));
}

/** Adds what is wrong to `problems`. It refuses at once only where no draft can be made at all. */
export async function compose(
  books: Books,
  wishes: Wishes,
  base: Base,
  problems: Problems,
): Promise<Composed> {
  const pricing = {
    currency: wishes.currency ?? base.currency ?? "EUR",
    netPrices: wishes.pricesAre ? wishes.pricesAre === "net" : base.netPrices ?? true,
  };
  expectDraft(books);
  const [found, open, entries, company, version] = await Promise.all([
    findCustomer(books, wishes, base, problems),
    findLines(books, wishes, base, pricing, problems),
    findEntries(books, wishes, base, problems),
    readCompany(books),
    readSystemVersion(books),
  ]);
  const language = wishes.language ?? base.language ?? "de";
  const discount = chooseDiscount(wishes, base.discount ?? null, language, problems);
  const terms = base.kind === "invoice"
    ? await choosePaymentTerms(books, wishes, base, found?.customer, problems)
    : { paymentDays: base.paymentDays ?? null, skonto: base.skonto ?? null };
  const { customer, newContact } = found ?? problems.refuse();
  const facts = { company, version, customer, language, selfBilled: Boolean(base.selfBilling) };
  const taxation = await chooseTaxation(books, wishes, base, facts, open, problems);
  const person = entries.contactPersonId ? undefined : await usualContactPerson(books, customer.id);
  const standing = base.discount === undefined && base.kind !== "credit_note"
    ? standingDiscount(wishes, customer, { ...pricing, language })
    : undefined;
  const { keepsTax: _tax, keepsAddress: _address, ...kept } = base;
  const worded = { ...kept, ...terms, number: base.number ?? null, language };
  const draft: Draft = {
    ...worded,
    ...pricing,
    ...entries,
    ...taxation,
    ...chooseDates(books.today, wishes, base),
    ...chooseTexts(worded, wishes, base),
    contactPersonId: person?.id ?? entries.contactPersonId,
    contactId: customer.id,
    contactName: customer.name,
    address: chooseAddress(wishes, base, facts),
    reference: (wishes.reference ?? base.reference) || null,
    discount: standing?.discount ?? discount,
    eInvoice: wishes.eInvoice ?? base.eInvoice ?? false,
  };
  const warnings = [...newContact?.warnings ?? [], person?.warning, standing?.warning]
    .filter((warning) => warning !== undefined);
  return { draft, customer, newContact, warnings };
}
