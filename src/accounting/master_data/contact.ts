/** Plans and saves a contact: a new one, or changes to one that exists. */
import type { Change } from "../../core/changes.ts";
import { lowestIdFirst } from "../../core/collections.ts";
import { fold, type Phrase } from "../../core/text.ts";
import { contactUrl } from "../../sevdesk/web_app.ts";
import type { Contact } from "../../sevdesk/wire/contact.ts";
import { afresh, type Books } from "../books.ts";
import { findContact, readChannels, readContact, readContacts } from "../contacts/read.ts";
import { nameKey } from "../matching/parties.ts";
import type { Problems } from "../problems.ts";
import { findEntry, tableLookup } from "../reference.ts";
import type { BookSteps, Outcome } from "../steps.ts";
import { type Detail, type DetailWishes, planDetails } from "./contact_details.ts";
import { changesOf, differing, holds, type RecordWrite, saveRecord } from "./record.ts";

/** An empty text clears its field. */
export interface ContactWishes extends DetailWishes {
  name?: string;
  firstName?: string;
  lastName?: string;
  organisation?: string;
  category?: string;
  number?: string;
  vatId?: string;
  taxNumber?: string;
  iban?: string;
  bic?: string;
  buyerReference?: string;
  paymentDays?: number;
  note?: string;
}

export interface ContactWrites {
  /** Without fields if only details change. */
  contact: RecordWrite;
  details: Pick<Detail, "name" | "write">[];
}

export interface ContactPlan {
  name: string;
  type: Contact["type"];
  writes: ContactWrites;
  changes: Change[];
  warnings: Phrase[];
}

/** sevDesk makes an organisation of any contact that has a `name`. */
function nameProblem(wishes: ContactWishes, held?: Contact): string | undefined {
  const personal = wishes.firstName !== undefined || wishes.lastName !== undefined;
  if (held?.type === "person" && wishes.name) {
    return `${held.name} is a person, and name would make an organisation of them; ` +
      "pass firstName and lastName.";
  }
  if (held?.type === "organisation" && personal) {
    return `${held.name} is an organisation; pass name, or create the person as a contact of ` +
      "their own with organisation.";
  }
  if (!held && (wishes.name ? personal : !wishes.lastName)) {
    return "Pass either name, for an organisation, or lastName and firstName, for a person.";
  }
}

function ownFields(wishes: ContactWishes): Record<string, string | number | null | undefined> {
  const { name, firstName, lastName, number, vatId, taxNumber, iban, bic } = wishes;
  const { buyerReference, paymentDays, note } = wishes;
  const named = { name, firstName, lastName, number, vatId, taxNumber, iban, bic };
  return Object.fromEntries(
    Object.entries({ ...named, buyerReference, paymentDays, note })
      .map(([key, value]) => [key, value === "" ? null : value]),
  );
}

function squeeze(code: string | null): string {
  return fold(code ?? "").replaceAll(" ", "");
}

/** The contacts that share a name, VAT ID or e-mail address with a new one. */
async function duplicateWarnings(
  books: Books,
  name: string,
  { vatId, email }: ContactWishes,
): Promise<Phrase[]> {
  const [contacts, channels] = await Promise.all([
    readContacts(books),
    email ? readChannels(books) : [],
  ]);
  const mailed = channels.filter((row) => squeeze(row.value) === squeeze(email ?? null));
  const key = nameKey(name) || fold(name);
  const alike = contacts.filter((row) =>
    (nameKey(row.name) || fold(row.name)) === key ||
    (vatId && squeeze(row.vatId) === squeeze(vatId)) ||
    mailed.some((channel) => channel.contactId === row.id)
  ).sort(lowestIdFirst);
  const list = alike.slice(0, 5).map((row) => `${row.name} (id ${row.id})`).join(", ");
  return alike.length === 0 ? [] : [{
    en: `Likely a duplicate, by name, VAT ID or e-mail address, of: ${list}.`,
    de: `Vermutlich eine Dublette (Name, USt-IdNr. oder E-Mail-Adresse) von: ${list}.`,
  }];
}

/** What is wrong is added to `problems`, and the plan holds only if nothing was. */
export async function planContact(
  books: Books,
  wishes: ContactWishes,
  problems: Problems,
  held?: Contact,
): Promise<ContactPlan> {
  const wrongName = nameProblem(wishes, held);
  if (wrongName) problems.add(wrongName);
  const name = held?.name ?? wishes.name ?? [wishes.firstName, wishes.lastName].join(" ").trim();
  const wantedCategory = wishes.category ?? (held ? undefined : "customer");
  const [category, categoryOf, parent, heldParent, details, others, warnings] = await Promise.all([
    problems.lookUp(wantedCategory, (said) => findEntry(books, "contact_categories", said)),
    wantedCategory ? tableLookup(books, "contact_categories") : undefined,
    problems.lookUp(wishes.organisation, (said) => findContact(books, said)),
    wishes.organisation && held?.parentId ? readContact(books, held.parentId) : undefined,
    planDetails(books, wishes, held, problems),
    !held || wishes.number ? readContacts(books) : [],
    held ? [] : duplicateWarnings(books, name, wishes),
  ]);
  if (parent && (parent.type === "person" || parent.id === held?.id)) {
    problems.add(`${parent.name} cannot be the organisation of ${name}; name another one.`);
  }
  const taken = others.find((row) => row.number === wishes.number && row.id !== held?.id);
  if (taken) problems.add(`The number ${taken.number} belongs to ${taken.name}; choose another.`);

  const own = ownFields(wishes);
  const fields = differing({ ...own, categoryId: category?.id, parentId: parent?.id }, held);
  const twins = held ? [] : others.filter((row) => holds(row, fields)).map(({ id }) => id).sort();
  const changes = changesOf(
    { ...own, category: category?.name, organisation: parent?.name },
    held &&
      { ...held, category: categoryOf?.(held.categoryId)?.name, organisation: heldParent?.name },
  );
  return {
    name,
    type: held?.type ?? (wishes.name ? "organisation" : "person"),
    writes: {
      contact: { model: "Contact", id: held?.id ?? null, fields, twins },
      details: details.map(({ name, write }) => ({ name, write })),
    },
    changes: [...changes, ...details.flatMap((detail) => detail.changes)],
    warnings,
  };
}

/** Gives the contact's id. `report` hears after each step what is saved and what is not. */
export async function saveContact(
  steps: BookSteps,
  { contact, details }: ContactWrites,
  report: (facts: Outcome) => void = steps.note,
): Promise<string> {
  const unchanged = Object.keys(contact.fields).length === 0 ? contact.id : null;
  const id = unchanged ?? await saveRecord(steps, "contact", contact);
  const names = details.map(({ name }) => name);
  const note = (count: number): void =>
    report({
      id,
      saved: [...unchanged ? [] : ["contact"], ...names.slice(0, count)],
      notSaved: names.slice(count),
    });
  note(0);
  for (const [index, { name, write }] of details.entries()) {
    await saveRecord(steps, name, write, id);
    note(index + 1);
  }
  return id;
}

export async function applyContact(writes: ContactWrites, steps: BookSteps): Promise<Outcome> {
  const id = await saveContact(steps, writes);
  const saved = await readContact(afresh(steps.call), id);
  return {
    id,
    name: saved?.name,
    number: saved?.number,
    type: saved?.type,
    webUrl: contactUrl(id),
  };
}
