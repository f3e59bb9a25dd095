/** New offers, order confirmations and delivery notes: from positions, or one from another. */
import { lowestIdFirst } from "../../core/collections.ts";
import type { FullDocument } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { findDocument, nameOf, readDerived } from "../documents/find.ts";
import { Problems } from "../problems.ts";
import { addressWarnings, dealOf } from "./carry_over.ts";
import { copySource } from "./copy.ts";
import { type DraftPlan, planDraft, type Source } from "./plan.ts";
import { readStored } from "./stored.ts";
import type { Wishes } from "./wishes.ts";

/** In the order in which they follow each other. */
export const ORDER_TYPES = ["offer", "confirmation", "delivery_note"] as const;

interface OrderWishes extends Wishes {
  type: typeof ORDER_TYPES[number];
  order?: string;
}

/** The next document of the same deal. sevDesk links it, and a confirmation accepts its offer. */
async function followUpSource(
  books: Books,
  { type, contact }: OrderWishes,
  order: FullDocument,
  problems: Problems,
): Promise<Source> {
  if (contact) problems.add(`The contact is that of ${nameOf(order)}; leave it out.`);
  if (order.status === "rejected") {
    problems.add(`${nameOf(order)} was rejected; accept it first with sevdesk_document_update.`);
  }
  const [{ draft: earlier }, derived] = await Promise.all([
    readStored(books, "order", order),
    readDerived(books, order, "order"),
  ]);
  const before = derived.filter((row) => row.type === type)
    .sort(lowestIdFirst);
  const numbers = before.map((row) => row.number ?? row.id).join(", ");
  const lines = earlier.lines.filter((line) => !line.optional);
  return {
    base: { ...dealOf(earlier), lines, kind: "order", type },
    facts: { order: nameOf(order), acceptsOffer: type === "confirmation" || undefined },
    record: `order:${order.id}`,
    parent: { kind: "order", id: order.id, derived: before.map(({ id }) => id) },
    warningsOf: (draft) => [
      ...addressWarnings(draft, earlier),
      ...!numbers ? [] : [{
        en: `${nameOf(order)} already has such a document: ${numbers}.`,
        de: `Zu ${order.number} gibt es bereits einen solchen Beleg: ${numbers}.`,
      }],
    ],
  };
}

async function findSource(books: Books, wishes: OrderWishes, problems: Problems): Promise<Source> {
  const { type, order: named } = wishes;
  const base = { kind: "order", type } as const;
  if (!named) return { base };
  const order = await problems.attempt(() => findDocument(books, "order", named)) ??
    problems.refuse();
  if (order.type === type) return copySource(books, wishes, base, order);
  if (ORDER_TYPES.findIndex((known) => known === order.type) > ORDER_TYPES.indexOf(type)) {
    problems.refuse(`${nameOf(order)} is a ${order.type}, and no ${type} follows from that.`);
  }
  return followUpSource(books, wishes, order, problems);
}

export async function planOrder(books: Books, wishes: OrderWishes): Promise<DraftPlan> {
  const problems = new Problems(`create the ${wishes.type.replace("_", " ")}`);
  return planDraft(books, wishes, await findSource(books, wishes, problems), problems);
}
