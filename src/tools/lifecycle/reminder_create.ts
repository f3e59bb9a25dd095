import * as z from "zod";
import { early } from "../../accounting/books.ts";
import { findContact, readContacts } from "../../accounting/contacts/read.ts";
import { documentFinder } from "../../accounting/documents/find.ts";
import { createReminder, type ReminderOrder } from "../../accounting/dunning/create.ts";
import { readOverdue, readStanding, refuseReminder } from "../../accounting/dunning/standing.ts";
import { readMatches } from "../../accounting/matching/read.ts";
import { UserError } from "../../core/errors.ts";
import { forModel } from "../../core/text.ts";
import { FEW_LOOKUPS } from "../../sevdesk/read_ahead.ts";
import type { Call } from "../call.ts";
import { record, text } from "../fields.ts";
import { MAX_PLAN_ITEMS, type Plan, planEach } from "../plan.ts";
import { writeTool } from "../tool.ts";
import { records } from "./batch.ts";
import { GERMAN } from "./german.ts";
import { reminderItem, reminderOutcome, type ReminderWish } from "./reminder_item.ts";

const NEXT = "Reminders are drafts. Mail them with sevdesk_document_send: kind invoice, their ids.";

function planNamed(
  call: Call,
  invoices: readonly string[],
  wish: ReminderWish,
): Promise<Plan<ReminderOrder>> {
  const find = documentFinder(call, "invoice", invoices);
  return planEach(invoices, async (said) => {
    const invoice = await find(said);
    refuseReminder(invoice, call.today);
    return reminderItem(call, invoice, await readStanding(call, invoice, invoices.length), wish);
  });
}

async function planRun(
  call: Call,
  days: number,
  contact: string | undefined,
  wish: ReminderWish,
): Promise<Plan<ReminderOrder>> {
  const [all, only] = await Promise.all([
    readOverdue(call, days),
    contact ? findContact(call, contact) : undefined,
  ]);
  const overdue = all.filter(({ contactId }) => !only || contactId === only.id);
  const judged = await Promise.all(overdue.map(async (invoice) => (
    { invoice, standing: await readStanding(call, invoice, overdue.length) }
  )));
  const { due = [], doubtful = [] } = Object.groupBy(
    judged,
    ({ standing }) => standing.doubts.length > 0 ? "doubtful" : "due",
  );
  const fresh = due.filter(({ standing }) => !standing.draft).length;
  if (fresh > MAX_PLAN_ITEMS) {
    throw new UserError(
      `Cannot remind of ${fresh} invoices at once: one plan holds ${MAX_PLAN_ITEMS}. Raise ` +
        "minDaysOverdue to start with the oldest, or pass contact or invoices.",
    );
  }
  const names = doubtful.map(({ invoice }) => invoice.number ?? invoice.id).join(", ");
  return {
    ...await planEach(due, ({ invoice, standing }) => reminderItem(call, invoice, standing, wish)),
    warnings: doubtful.length === 0 ? [] : [{
      en: `Left out, as they may be paid or credited, or were just reminded of: ${names}.`,
      de: `Ausgelassen, weil vielleicht bezahlt, gutgeschrieben oder eben erst gemahnt: ${names}.`,
    }],
    extra: {
      leftOut: doubtful.map(({ invoice: { id, number, contactName }, standing: { doubts } }) => (
        { id, number, contact: contactName, reason: doubts.map(forModel).join(" ") }
      )),
    },
  };
}

export const tool = writeTool({
  name: "sevdesk_reminder_create",
  title: "Draft payment reminders",
  germanTitle: "Mahnungen entwerfen",
  german: GERMAN,
  toolset: "invoices",
  tier: "write",
  effect: "repeats",
  makes: "invoice",
  destructive: false,
  description: "Drafts a payment reminder or a run of reminders (dunning letter, letters) with " +
    "statutory interest and late fee, to remind or chase customers who are late: for the " +
    "invoices named or all overdue. To mail them use sevdesk_document_send. Deutsch: Mahnung, " +
    "Mahnungen, mahnen (mahn, mahne), anmahnen, Zahlungserinnerung, Zahlungserinnerungen, " +
    "erinnern (erinnere), Mahnlauf, Mahngebühr, Verzugszinsen, überfällig, säumige, säumigen.",
  input: z.object({
    invoices: records.optional(),
    minDaysOverdue: z.int().min(1).max(3650).optional().describe("At least, for a run"),
    contact: record.optional(),
    charges: z.boolean().default(true).describe("Claim interest and flat fee"),
    baseRate: z.number().min(-5).max(20).optional().describe("Current Basiszinssatz, %"),
    agreedDueDate: z.boolean().optional().describe("Due date fixed by contract"),
    debtor: z.enum(["business", "consumer"]).optional(),
    daysToPay: z.int().min(1).max(90).default(7).describe("The new deadline"),
    text: text(4000).optional().describe("Own opening"),
  }),
  async plan({ invoices, minDaysOverdue, contact, ...wish }, call) {
    if (invoices && (minDaysOverdue || contact)) {
      throw new UserError("Cannot remind: pass either invoices, or minDaysOverdue and contact.");
    }
    early(readMatches(call), (invoices?.length ?? 0) > FEW_LOOKUPS && readContacts(call));
    const plan = await (invoices
      ? planNamed(call, invoices, wish)
      : planRun(call, minDaysOverdue ?? 1, contact, wish));
    return { ...plan, extra: { ...plan.extra, note: plan.items.length > 0 ? NEXT : undefined } };
  },
  apply: async (order, steps) =>
    reminderOutcome(await createReminder(steps, order), order),
});
