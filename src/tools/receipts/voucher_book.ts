import { applyVoucher } from "../../accounting/vouchers/apply.ts";
import * as fields from "../fields.ts";
import { writeTool } from "../tool.ts";
import { force, voucherFields, vouchersOf } from "./voucher_fields.ts";
import { planVoucherItems, VOUCHER_GERMAN } from "./voucher_plan.ts";

export const tool = writeTool({
  name: "sevdesk_voucher_book",
  title: "Book receipts",
  germanTitle: "Belege buchen",
  german: VOUCHER_GERMAN,
  toolset: "vouchers",
  tier: "commit",
  effect: "repeats",
  makes: "voucher",
  // `applyVoucher` resets a voucher that it corrects, which removes its payments.
  destructive: true,
  description: "Book (enter, record, post) an expense or purchase: uploads, finalizes and pays a " +
    "receipt or bill, or many receipts; returns ids and status. Takes the proposals of " +
    "sevdesk_receipt_parse as they are. With voucher: completes a draft or corrects a paid one, " +
    "as on the wrong account. transaction and account alone book a bank line without receipt " +
    "(wages, tax, fees). Deutsch: Beleg, Belege, Eingangsrechnung, Quittung, Ausgabe, " +
    "Betriebsausgabe buchen (buch, buche), verbuchen (verbuch, verbuche), erfassen (erfass, " +
    "erfasse), umbuchen, Lohn, Gehalt, Miete, Gebühren, Kontoführung, Bewirtung, Reisekosten.",
  input: vouchersOf({
    voucher: fields.record.optional().describe("An existing one; pass only what changes"),
    ...voucherFields,
    transaction: fields.record.optional().describe("The bank line that paid it"),
    bankAccount: fields.record.optional().describe("Cash or clearing account instead"),
    paidOn: fields.day.optional(),
    paidAmount: fields.amount.optional().describe("EUR"),
    difference: fields.difference.optional(),
    force,
  }),
  plan: ({ vouchers }, call) => planVoucherItems(call, vouchers, "book"),
  apply: applyVoucher,
});
