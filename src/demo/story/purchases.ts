/** The everyday vouchers. */
import { addDays } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import { type ContactDraft, nameOf } from "../books/contacts.ts";
import { attachFile } from "../books/records.ts";
import { addDocument, type DocumentDraft, pay } from "../books/settle.ts";
import { printout } from "../files/content.ts";
import type { BankAccount, Contact, Document } from "../ledger.ts";
import { CATEGORY } from "../tables/lookups.ts";
import { taxRule } from "../tables/tax_rules.ts";
import { scaled, transferIn } from "./bank.ts";
import { abroad, introduce } from "./cast.ts";
import { accountOf } from "./company.ts";
import { firmName } from "./names.ts";
import type { Story } from "./story.ts";

/** What a small business books in place of each rule. */
const SMALL_BUSINESS_RULES: Readonly<Record<number, number>> = {
  1: 11,
  8: 13,
  9: 10,
  12: 13,
  14: 13,
};

export function supplier(story: Story, name: string, draft: ContactDraft = {}): Contact {
  return introduce(story, { name, categoryId: CATEGORY.supplier, ...draft });
}

export interface Purchase extends DocumentDraft {
  /** It has no receipt attached. */
  bare?: true;
}

/** A voucher with its receipt, under the company's tax regime. */
export function receive(story: Story, { bare, ...draft }: Purchase): Document {
  const { company, documents } = story.ledger;
  const usual = draft.taxRule ?? 9;
  const rule = company.smallBusiness ? SMALL_BUSINESS_RULES[usual] ?? usual : usual;
  const isTaxed = taxRule(rule)?.rates?.includes(19);
  const sender = draft.contact ? nameOf(draft.contact) : draft.supplierName ?? "";
  const prefix = sender.slice(0, 2).toUpperCase();
  const voucher = addDocument(story, "voucher", {
    number: `${prefix}-${story.day.slice(0, 4)}-${70_001 + 13 * documents.voucher.length}`,
    date: story.day,
    vatId: draft.contact?.vatId ?? null,
    ...draft,
    taxRule: rule,
    positions: draft.positions?.map((position) => ({
      ...position,
      price: draft.currency ? position.price : scaled(story, position.price ?? 0),
      taxRate: isTaxed ? position.taxRate ?? 19 : 0,
    })),
  });
  if (bare) return voucher;
  const content = { text: printout(voucher, sender, company.name) };
  attachFile(story, voucher, { name: `${voucher.number}.pdf`, mime: "application/pdf", content });
  return voucher;
}

interface Trade {
  /** A contact or, for shops, just a name. */
  from: Contact[] | string;
  what: string;
  account: string;
  /** The range of the amount. */
  costs: [Cents, Cents];
  taxRate?: number;
  taxRule?: number;
  /** Paid on the spot from such an account, and not by transfer. */
  paidFrom?: BankAccount["type"];
}

function trades(story: Story): Trade[] {
  const one = (name: string, draft?: ContactDraft): Contact[] => [supplier(story, name, draft)];
  const freelancers = Array.from(
    { length: Math.max(3, Math.round(story.size / 80)) },
    (_, index) => supplier(story, firmName(4198 - index)),
  );
  const irish = { vatId: "IE9999999XX", ...abroad("ie", "1 Example Quay", "D02", "Dublin") };
  const trade = (
    from: Trade["from"],
    what: string,
    account: string,
    costs: Trade["costs"],
    more?: Partial<Trade>,
  ): Trade => ({ from, what, account, costs, ...more });
  return [
    trade(freelancers, "Freie Mitarbeit", "3100", [30_000, 190_000]),
    trade(freelancers, "Fotografie", "3100", [20_000, 90_000]),
    trade(one("Papier Petersen GmbH"), "Büromaterial", "4930", [1500, 24_000]),
    trade(one("Druckhaus Deichtor GmbH"), "Druck", "3200", [12_000, 95_000], { taxRate: 7 }),
    trade(one("Cloverbyte Ads Ltd.", irish), "Anzeigen", "4600", [5000, 60_000], { taxRule: 14 }),
    trade("Nordbahn Fernverkehr", "Fahrkarte", "4670", [2900, 21_000], {
      taxRate: 7,
      paidFrom: "file_import",
    }),
    trade("Restaurant Kombüse", "Geschäftsessen", "4650", [4500, 19_000], {
      paidFrom: "file_import",
    }),
    trade("Postfiliale Altstadt", "Porto", "4910", [190, 3900], { taxRule: 10, paidFrom: "cash" }),
  ];
}

function buy(story: Story, trade: Trade): void {
  const { random } = story;
  const { from, what, account, costs, taxRate, taxRule = 9, paidFrom } = trade;
  const positions = [{ name: what, account, price: random.int(...costs), taxRate }];
  if (account === "4930" && random.chance(0.4)) {
    positions.push({ name: "Fachliteratur", account: "4940", price: 4206, taxRate: 7 });
  }
  const voucher = receive(story, {
    ...typeof from === "string" ? { supplierName: from } : { contact: random.pick(from) },
    taxRule,
    positions,
    showNet: !paidFrom,
    paymentDeadline: paidFrom || random.chance(0.3) ? null : addDays(story.day, 14),
    costCentreId: random.chance(0.3) ? random.pick(story.ledger.costCentres).id : null,
  });
  if (paidFrom) pay(story, voucher, { accountId: accountOf(story, paidFrom) });
  else transferIn(story, random.int(3, 20), voucher);
}

export function schedulePurchases(story: Story, count: number): void {
  const all = trades(story);
  story.spread(count, () => buy(story, story.random.pick(all)));
}
