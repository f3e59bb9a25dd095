import { applyVoucher } from "../../accounting/vouchers/apply.ts";
import { record } from "../fields.ts";
import { writeTool } from "../tool.ts";
import { voucherFields, vouchersOf } from "./voucher_fields.ts";
import { planVoucherItems, VOUCHER_GERMAN } from "./voucher_plan.ts";

export const tool = writeTool({
  name: "sevdesk_voucher_update",
  title: "Change draft vouchers",
  germanTitle: "Belegentwürfe ändern",
  german: VOUCHER_GERMAN,
  toolset: "vouchers",
  tier: "write",
  effect: "converges",
  // `saveVoucherRequest` deletes the old positions, and a new file replaces the attached one.
  destructive: true,
  description: "Change (edit, fix) the amount, date or account of a draft voucher (expense, " +
    "receipt, bill), or attach its file; returns old and new. positions replaces all. For " +
    "finalized ones use sevdesk_voucher_book. Deutsch: Beleg, Belegentwurf ändern (ändere), " +
    "bearbeiten, korrigieren, Datei anhängen (häng, hänge), Anhang.",
  input: vouchersOf({ voucher: record, ...voucherFields }),
  plan: ({ vouchers }, call) => planVoucherItems(call, vouchers, "draft"),
  apply: applyVoucher,
});
