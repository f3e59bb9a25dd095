/** Generates the books of the sample company. */
import { addDays } from "../../core/day.ts";
import { bookedDocuments } from "../books/documents.ts";
import type { Ledger } from "../ledger.ts";
import type { SimulatorOptions } from "../options.ts";
import { dayOf } from "../time.ts";
import { scheduleBankLines } from "./bank.ts";
import { assembleCast, stockParts } from "./cast.ts";
import { emptyLedger, openBankAccounts } from "./company.ts";
import { scheduleOrders } from "./orders.ts";
import { schedulePurchases } from "./purchases.ts";
import { scheduleSales } from "./sales.ts";
import { scheduleSpecialPurchases, SPECIAL_VOUCHERS } from "./special_purchases.ts";
import { scheduleSpecialSales, SPECIAL_INVOICES } from "./special_sales.ts";
import { Story } from "./story.ts";
import { scheduleVatReturns } from "./vat.ts";

const LOCKED_AFTER_DAYS = 400;

function scheduleTrade(story: Story): void {
  stockParts(story);
  const cast = assembleCast(story);
  // Cancellations and reminders add about 2 % to the routine invoices.
  const routine = Math.round((story.size - SPECIAL_INVOICES) * 0.98);
  const fromOrders = Math.round(routine / 20);
  scheduleSpecialSales(story, cast);
  scheduleSales(story, cast, routine - fromOrders);
  scheduleOrders(story, cast, fromOrders);
  scheduleSpecialPurchases(story);
  schedulePurchases(story, Math.max(8, story.size - SPECIAL_VOUCHERS));
  scheduleVatReturns(story);
  scheduleBankLines(story);
}

/** The company ran on bookkeeping 1.0 until a year ago. */
function scheduleMigration(story: Story): void {
  const { company, documents } = story.ledger;
  company.system = "1.0";
  story.at(365, () => company.system = "2.0");
  // A voucher of the new system can still have a position of the old one.
  story.at(100, () => {
    for (const position of documents.voucher.at(-1)?.positions ?? []) position.legacy = true;
  });
}

function lockOldDocuments({ ledger, lastDay }: Story): void {
  const lockedOn = addDays(lastDay, -LOCKED_AFTER_DAYS);
  for (const document of bookedDocuments(ledger)) {
    const isOld = (document.date ?? lastDay) < lockedOn;
    if (isOld && !document.recurrence) document.locked ??= lockedOn;
  }
}

/** `now` is in Unix seconds. */
export function generateLedger(options: SimulatorOptions, now: number): Ledger {
  const { seed = 1, invoices = 200 } = options;
  if (invoices !== 0 && !(invoices >= 50 && invoices <= 50_000)) {
    throw new RangeError(`invoices must be 0, or from 50 to 50,000; it is ${invoices}.`);
  }
  const story = new Story(emptyLedger(options, dayOf(now).slice(0, 4)), seed, invoices, now);
  openBankAccounts(story);
  if (invoices === 0) return story.ledger;
  scheduleTrade(story);
  if (options.system === "migrated") scheduleMigration(story);
  story.play();
  lockOldDocuments(story);
  return story.ledger;
}
