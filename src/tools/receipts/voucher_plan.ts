/** The plan of a voucher tool, as a person sees it. */
import { hasPayments } from "../../accounting/lifecycle/reset.ts";
import {
  PAYMENT_GERMAN,
  paymentCells,
  paymentRecords,
  paymentWarnings,
} from "../../accounting/payments/preview.ts";
import { accepted } from "../../accounting/problems.ts";
import { TAX_RULE_GERMAN, taxRuleName } from "../../accounting/tax/rules.ts";
import { accountName } from "../../accounting/vouchers/accounts.ts";
import { outcomeOf, type VoucherWork } from "../../accounting/vouchers/apply.ts";
import { positionRows } from "../../accounting/vouchers/changes.ts";
import { type Goal, planVouchers, type VoucherPlan } from "../../accounting/vouchers/plan.ts";
import type { VoucherWish } from "../../accounting/vouchers/wish.ts";
import { unlessEmpty } from "../../core/collections.ts";
import { UserError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMoney, unlessEuro } from "../../core/money.ts";
import type { Phrase } from "../../core/text.ts";
import { ownGross } from "../../sevdesk/wire/document.ts";
import type { Call } from "../call.ts";
import { type Plan, planEach, type PlanItem } from "../plan.ts";

export const VOUCHER_GERMAN = {
  ...PAYMENT_GERMAN,
  ...TAX_RULE_GERMAN,
  bankAccount: "Bankkonto",
  side: "Art",
  expense: "Ausgabe",
  revenue: "Einnahme",
  deliveryDate: "Lieferdatum",
  exchangeRate: "Kurs",
  grossInEuro: "Brutto in EUR",
  asset: "Anlagegut",
  payments: "Zahlungen",
  day_rate: "Tageskurs von sevDesk",
};

const RECOGNIZED: Phrase = {
  en: "It is in the books already, so no second voucher is made.",
  de: "Der Beleg ist schon erfasst; es entsteht kein zweiter.",
};
const RESET: Phrase = {
  en: "It is reset to a draft, changed and finalized again. Check any VAT return that holds it.",
  de: "Der Beleg wird zurückgesetzt, geändert und neu gebucht. Eine schon abgegebene UStVA prüfen.",
};
const REPAID: Phrase = {
  en: "Its payments are removed and booked as shown; a cash register gets a counter-entry.",
  de: "Seine Zahlungen werden gelöst und wie gezeigt gebucht; eine Kasse erhält eine Gegenbuchung.",
};

function rowOf({ material, facts, draft, bookings }: VoucherPlan): JsonObject {
  const { existing } = material;
  const stays = draft ? undefined : existing;
  const accounts = new Set(
    draft?.shares.flatMap(({ account }) => account ? accountName(account) : []),
  );
  const [only] = bookings.length === 1 ? bookings : [];
  const { bankAccount: _, ...payment }: JsonObject = only ? paymentCells(only) : {};
  return {
    id: existing?.id,
    supplier: stays ? stays.contactName : facts.supplier.name,
    number: (stays ?? facts).number,
    date: (stays ?? facts).date,
    side: facts.side === "revenue" ? facts.side : undefined,
    gross: formatMoney(stays ? ownGross(stays) : facts.total),
    currency: unlessEuro(facts.currency),
    account: [...accounts].join(", "),
    taxRule: draft && (draft.rule?.name ?? taxRuleName(draft.save.header)),
    ...payment,
  };
}

function detailsOf({ material, facts, draft, bookings }: VoucherPlan): JsonObject {
  const foreign = draft && facts.currency !== "EUR";
  return {
    file: material.receipt?.file,
    deliveryDate: facts.deliveryDate === facts.date ? undefined : facts.deliveryDate,
    dueDate: facts.dueDate,
    costCentre: draft?.costCentre,
    exchangeRate: foreign ? draft.save.positions?.exchangeRate ?? "day_rate" : undefined,
    positions: draft && positionRows(draft.shares),
    payments: bookings.length === 0 ? undefined : bookings.map((booking) => ({
      ...paymentCells(booking),
      counterparty: booking.line?.name,
      purpose: booking.line?.purpose,
    })),
  };
}

/** A new voucher has no id, and its key is only its place in the call, so its facts name it. */
function recordsOf({ key, material, facts, bookings }: VoucherPlan): string[] {
  const { supplier, date, total } = facts;
  const own = material.existing
    ? key
    : `voucher from ${supplier.name} of ${date} over ${formatMoney(total)}`;
  return [own, ...new Set(bookings.flatMap(paymentRecords).filter((record) => record !== key))];
}

/** Beside revenue, expenses count negative in the plan's total. */
function itemOf(plan: VoucherPlan, mixed: boolean): PlanItem<VoucherWork> {
  const { key, material: { existing, receipt, wish }, facts, draft, bookings, changes } = plan;
  const file = receipt && { file: receipt.file, sha256: receipt.sha256 };
  const reset = draft && existing && existing.status !== "draft";
  const total = !draft && existing ? ownGross(existing) : facts.total;
  return {
    key,
    row: rowOf(plan),
    details: detailsOf(plan),
    changes: unlessEmpty(changes),
    amount: { cents: mixed && facts.side === "expense" ? -total : total, currency: facts.currency },
    warnings: [
      ...plan.recognized ? [RECOGNIZED] : [],
      ...reset ? [RESET] : [],
      ...reset && hasPayments(existing) ? [REPAID] : [],
      ...plan.warnings,
      ...bookings.flatMap(paymentWarnings),
    ],
    irreversible: plan.attach && existing?.fileId
      ? { en: "The attached receipt is replaced.", de: "Die angehängte Datei wird ersetzt." }
      : undefined,
    binding: Boolean(plan.attach && existing?.fileId),
    records: recordsOf(plan),
    receipt: file ?? (existing?.fileId ? { fileId: existing.fileId } : undefined),
    done: existing && !draft && bookings.length === 0 ? outcomeOf(existing) : undefined,
    data: {
      before: existing && {
        kind: existing.kind,
        id: existing.id,
        status: existing.status,
        paid: existing.paid,
        fileId: existing.fileId,
      },
      upload: plan.attach ? file : undefined,
      save: draft?.save,
      total,
      unique: !wish.force,
      bookings,
    },
  };
}

export async function planVoucherItems(
  call: Call,
  wishes: VoucherWish[],
  goal: Goal,
): Promise<Plan<VoucherWork>> {
  const plans = await planVouchers(call, wishes, goal);
  const mixed = accepted(plans).some(({ facts }) => facts.side === "revenue");
  return planEach(plans, (plan, index) => {
    if (!(plan instanceof UserError)) return Promise.resolve(itemOf(plan, mixed));
    const { file, voucher, number, transaction } = wishes[index] ?? {};
    const name = file ??
      (voucher || number
        ? `voucher ${voucher ?? number}`
        : transaction
        ? `transaction ${transaction}`
        : "the voucher");
    throw plan.message.startsWith("Cannot ")
      ? plan
      : new UserError(`Cannot save ${name}: ${plan.message}`);
  });
}
