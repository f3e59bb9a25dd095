import { refTo } from "../books/documents.ts";
import type { Contact } from "../ledger.ts";
import { transferIn } from "./bank.ts";
import type { Cast } from "./cast.ts";
import { issue, item, PART, work } from "./sales.ts";
import type { Story } from "./story.ts";

const TITLES: Readonly<Record<string, string>> = {
  AN: "Angebot",
  AB: "Auftragsbestätigung",
  LI: "Lieferschein",
};

/** An order at `status`, with the invoice that a partly or fully invoiced one has. */
function place(story: Story, contact: Contact, type: string, status: number): void {
  const positions = work(story);
  const option = type === "AN" ? [{ ...item(story, PART.hosting, 12), optional: true }] : [];
  const order = issue(story, "order", contact, {
    type,
    status,
    header: TITLES[type],
    positions: [...positions, ...option],
  });
  if (status < 750) return;
  const share = status === 750 ? 0.5 : 1;
  story.after(Math.min(story.daysAgo, 15), () => {
    const invoice = issue(story, "invoice", contact, {
      type: status === 750 ? "TR" : "RE",
      origin: refTo(order),
      positions: positions.map((row) => ({ ...row, quantity: (row.quantity ?? 1) * share })),
    });
    transferIn(story, 14, invoice);
  });
}

/** One order of each status and type, and `invoiced` more that led to an invoice. */
export function scheduleOrders(story: Story, cast: Cast, invoiced: number): void {
  const { random } = story;
  const examples: [number, string, number][] = [
    [90, "AN", 300],
    [70, "AB", 750],
    [55, "AN", 1000],
    [45, "LI", 200],
    [20, "AN", 500],
    [9, "AN", 200],
    [2, "AN", 100],
  ];
  for (const [daysAgo, type, status] of examples) {
    const contact = daysAgo <= 20 ? cast.nordlicht : random.pick(cast.regulars);
    story.at(daysAgo, () => place(story, contact, type, status));
  }
  story.spread(invoiced, () => place(story, random.pick(cast.regulars), "AN", 1000));
  story.spread(invoiced, () => {
    place(story, random.pick(cast.regulars), "AN", story.daysAgo > 40 ? 300 : 200);
  });
}
