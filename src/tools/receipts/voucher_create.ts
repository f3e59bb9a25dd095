import { applyVoucher } from "../../accounting/vouchers/apply.ts";
import { writeTool } from "../tool.ts";
import { force, voucherFields, vouchersOf } from "./voucher_fields.ts";
import { planVoucherItems, VOUCHER_GERMAN } from "./voucher_plan.ts";

export const tool = writeTool({
  name: "sevdesk_voucher_create",
  title: "Draft vouchers",
  germanTitle: "Belege als Entwurf anlegen",
  german: VOUCHER_GERMAN,
  toolset: "vouchers",
  tier: "write",
  effect: "repeats",
  makes: "voucher",
  destructive: false,
  description: "Save (add) a supplier bill, expense or receipt as a draft voucher with the file " +
    "attached, for review; returns the ids. An e-invoice fills in its own data. To finalize and " +
    "pay use sevdesk_voucher_book. Deutsch: Belegentwurf, Beleg, Quittung, Eingangsrechnung als " +
    "Entwurf anlegen (leg, lege), erfassen (erfasse), speichern, ablegen.",
  input: vouchersOf({ ...voucherFields, force }),
  plan: ({ vouchers }, call) => planVoucherItems(call, vouchers, "draft"),
  apply: applyVoucher,
});
