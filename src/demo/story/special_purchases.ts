/** One of each voucher that books of any size must hold. */
import { addDays, addMonths } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import { refTo } from "../books/documents.ts";
import { attachFile } from "../books/records.ts";
import { pay } from "../books/settle.ts";
import { tag } from "../books/tags.ts";
import { PHOTO } from "../files/content.ts";
import type { Document } from "../ledger.ts";
import { transferIn } from "./bank.ts";
import { abroad } from "./cast.ts";
import { accountOf } from "./company.ts";
import { type Purchase, receive, supplier } from "./purchases.ts";
import type { Story } from "./story.ts";

/** About how many vouchers this module and the VAT returns write. */
export const SPECIAL_VOUCHERS = 47;

/** Schedules a voucher; what follows from it goes into `then`. By default it is paid. */
type Buy = (daysAgo: number, purchase: Purchase, then?: (voucher: Document) => void) => void;

const unpaid = (): void => {};

function costing(name: string, account: string, price: Cents): Purchase {
  return { positions: [{ name, account, price, isAsset: account.startsWith("0") }] };
}

function foreign(story: Story, buy: Buy): void {
  const american = abroad("us", "1 Sample Street", "94105", "San Francisco");
  const software = supplier(story, "Pixelharbor Inc.", american);
  const dollars = { contact: software, taxRule: 12, currency: "USD", exchangeRate: 0.8587 };
  buy(52, { ...dollars, ...costing("Jahreslizenz", "4964", 37_800) });

  const dutch = { vatId: "NL999999998B01", ...abroad("nl", "Proefweg 2", "3011 AA", "Rotterdam") };
  const paper = { contact: supplier(story, "Papierhuis Maas B.V.", dutch), taxRule: 8 };
  buy(118, { ...paper, ...costing("Feinpapier", "3425", 84_000) });

  const fonts = { contact: supplier(story, "Glyphforge LLC", american), taxRule: 10 };
  buy(44, { ...fonts, ...costing("Schriftlizenz", "4964", 21_500) }, (voucher) => {
    story.plant("foreign_supplier_without_reverse_charge", [voucher]);
    transferIn(story, 2, voucher);
  });

  const bakery = { supplierName: "Bäckerei Nord A/S", bare: true, showNet: false } as const;
  buy(31, { ...bakery, ...costing("Gebäck fürs Team", "4653", 2380) }, (voucher) => {
    const content = { base64: PHOTO };
    attachFile(story, voucher, { name: "Bäckerei Nord A/S.jpeg", mime: "image/jpeg", content });
    pay(story, voucher, { accountId: accountOf(story, "cash") });
  });
}

function domestic(story: Story, buy: Buy): void {
  const dealer = { contact: supplier(story, "Rechnerwerk Hamburg GmbH") };
  buy(210, { ...dealer, ...costing("Notebook", "0490", 249_900) }, (voucher) => {
    tag(story, voucher, "Inventar");
    transferIn(story, 7, voucher);
  });
  buy(135, { ...dealer, ...costing("Monitor", "0480", 42_900) });
  buy(112, { ...dealer, ...costing("Erstattung Zubehör", "4930", -5900) });
  buy(15, { ...dealer, ...costing("Netzwerk einrichten", "4806", 61_300) }, (voucher) => {
    transferIn(story, 11, voucher);
  });
  const meal = costing("Kundenessen", "4650", 16_660);
  buy(108, { supplierName: "Restaurant Kombüse", showNet: false, ...meal }, (voucher) => {
    pay(story, voucher, { accountId: accountOf(story, "clearing") });
  });

  const adviser = { contact: supplier(story, "Steuerbüro Lotse") };
  const owed = (daysAgo: number, price: Cents, then: (voucher: Document) => void): void => {
    const paymentDeadline = addDays(story.lastDay, 14 - daysAgo);
    buy(daysAgo, { ...adviser, paymentDeadline, ...costing("Beratung", "4950", price) }, then);
  };
  owed(60, 145_000, (voucher) => transferIn(story, 14, voucher, "part_payment"));
  owed(29, 38_000, unpaid);
  owed(7, 52_500, (voucher) => voucher.status = 150);

  buy(122, {
    supplierName: "Marktstand",
    taxRule: 1,
    positions: [{ name: "Plakate", price: 34_000 }],
  });
  buy(128, { supplierName: "Gerichtskasse", taxRule: 16, ...costing("Auslage", "1590", 15_000) });
  buy(98, { supplierName: "Gerichtskasse", taxRule: 22, ...costing("Auslage", "1590", 15_000) });
}

function flawed(story: Story, buy: Buy): void {
  const cleaning = { contact: supplier(story, "Blitzblank Service GmbH"), number: "BB-20931" };
  const twice = { ...cleaning, ...costing("Grundreinigung", "4250", 31_000) };
  buy(40, twice, (first) => {
    transferIn(story, 9, first);
    story.plant("duplicate_voucher", [first, receive(story, twice)]);
  });
  const course = { supplierName: "Akademie am Fleet", bare: true } as const;
  buy(36, { ...course, ...costing("Seminar", "4945", 49_000) }, (voucher) => {
    story.plant("voucher_without_file", [voucher]);
    transferIn(story, 4, voucher);
  });
  const draft = { supplierName: "Kopierladen Campus", status: 50 };
  buy(80, { ...draft, ...costing("Kopien", "4930", 1850) }, (voucher) => {
    story.plant("old_draft", [voucher]);
  });
  buy(1, { ...draft, ...costing("Bindungen", "4930", 4620) }, unpaid);
}

function monthly(story: Story): void {
  const phone = { contact: supplier(story, "Funkwelle Telekommunikation GmbH") };
  story.monthly(6, () => {
    if (story.daysAgo > 380) return;
    const isLastMonth = addMonths(story.day, 1).slice(0, 7) === story.lastDay.slice(0, 7);
    if (isLastMonth) return story.plant("missing_monthly_bill", [], phone.contact.name ?? "");
    transferIn(story, 5, receive(story, { ...phone, ...costing("Mobilfunk", "4920", 6990) }));
  });

  // What a template generates has no file of its own, and shares the template's number.
  const hosting: Purchase = {
    contact: supplier(story, "Serverdeich Hosting GmbH"),
    number: "Vertrag 88213",
    ...costing("Hosting", "4925", 8900),
  };
  let template: Document | undefined;
  story.monthly(15, () => {
    if (story.daysAgo > 200) return;
    template ??= receive(story, { ...hosting, type: "RV" });
    const [start, next] = [template.date, addMonths(story.day, 1)];
    template.recurrence = { interval: "P0Y1M0W", start, next, end: null, generates: true };
    const generated = { origin: refTo(template), bare: true, time: 4 * 3600 } as const;
    transferIn(story, 3, receive(story, { ...hosting, ...generated }));
  });
}

export function scheduleSpecialPurchases(story: Story): void {
  const paid = (voucher: Document): void => transferIn(story, 6, voucher);
  const buy: Buy = (daysAgo, purchase, then = paid) =>
    story.at(daysAgo, () => then(receive(story, purchase)));
  for (const schedule of [foreign, domestic, flawed, monthly]) schedule(story, buy);
}
