import type { CheckName } from "../../accounting/audit/audit.ts";

interface Advice {
  /** `error`: tax or figures are wrong. `warning`: they may be. `note`: work that is waiting. */
  severity: "error" | "warning" | "note";
  problem: string;
  fix: string;
}

const advice = (severity: Advice["severity"], problem: string, fix: string): Advice => ({
  severity,
  problem,
  fix,
});

/** Worst first. */
export const ADVICE: Readonly<Record<CheckName, Advice>> = {
  small_business_limit: advice(
    "error",
    "A § 19 limit is passed, so VAT is owed",
    "sevdesk_profit_summarize, then ask a tax adviser",
  ),
  duplicate_voucher: advice(
    "error",
    "Voucher entered twice",
    "sevdesk_document_reset to draft, then sevdesk_record_delete",
  ),
  duplicate_number: advice("error", "Number issued twice", "sevdesk_invoice_cancel, then reissue"),
  reverse_charge: advice(
    "error",
    "Foreign supplier without § 13b",
    "sevdesk_voucher_book with voucher and taxRule",
  ),
  eu_vat_id: advice(
    "error",
    "Tax-free EU sale without the buyer's VAT ID",
    "sevdesk_contact_update",
  ),
  not_e_invoice: advice(
    "error",
    "Not marked as an e-invoice, though one is due",
    "sevdesk_invoice_cancel, sevdesk_invoice_create as e-invoice",
  ),
  missing_receipt: advice(
    "warning",
    "Bank line without a receipt",
    "sevdesk_voucher_book with transaction; if private, sevdesk_transaction_update",
  ),
  number_gap: advice(
    "warning",
    "Gap in the invoice numbers",
    "sevdesk_invoice_list; record why it was skipped",
  ),
  duplicate_invoice: advice("warning", "Perhaps billed twice", "sevdesk_invoice_cancel"),
  missing_file: advice(
    "warning",
    "Voucher without a file",
    "sevdesk_voucher_book with voucher and file",
  ),
  missing_bill: advice("warning", "Monthly bill did not come", "sevdesk_voucher_book"),
  small_business_near: advice(
    "warning",
    "The § 19 status is about to end",
    "sevdesk_profit_summarize",
  ),
  e_invoice_duty: advice(
    "note",
    "German businesses must get e-invoices from this date",
    "sevdesk_invoice_create as e-invoice",
  ),
  unbooked_payment: advice(
    "note",
    "Bank line fits a document, not booked",
    "sevdesk_transaction_match, sevdesk_payment_book",
  ),
  old_draft: advice(
    "note",
    "Draft older than 30 days",
    "sevdesk_document_finalize, sevdesk_voucher_book or sevdesk_record_delete",
  ),
};
