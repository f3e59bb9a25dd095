/** Every operation that sevDesk documents, and the undocumented ones in use, with what we make of it. */
import type { Method } from "./request.ts";

export interface Operation {
  method: Method;
  path: string;
  documented: boolean;
  status: "covered" | "excluded" | "planned";
  /** For a covered one, the tools that send it, without their prefix. Otherwise the reason. */
  note: string;
}

/** Operations written as `GET,PUT /Path`. A `+` in front marks an undocumented one. */
function group(status: Operation["status"], note: string, ...lines: string[]): Operation[] {
  return lines.flatMap((line) => {
    const [methods = "", path = ""] = line.replace("+", "").split(" ");
    const documented = !line.startsWith("+");
    return methods.split(",").map((method) => (
      { method: method as Method, path, documented, status, note }
    ));
  });
}

const covered = group.bind(null, "covered");
const excluded = group.bind(null, "excluded");
const planned = group.bind(null, "planned");

export const OPERATIONS: readonly Operation[] = [
  covered("account_get", "GET /Tools/bookkeepingSystemVersion", "+GET /SevClient"),
  covered(
    "reference_lookup",
    "GET /CheckAccount",
    "GET /Tag",
    "GET /ReceiptGuidance/forAllAccounts",
    "+GET /AccountingType",
    "+GET /Unity",
    "+GET /StaticCountry",
    "+GET /PaymentMethod",
    "+GET /CostCentre",
    "+GET /SevUser",
    "+GET /Category",
  ),
  covered("contact_list", "GET /Contact"),
  covered(
    "contact_get",
    "GET /Contact/{id}",
    "GET /ContactAddress",
    "GET /CommunicationWay",
    "GET /CommunicationWayKey",
  ),
  covered("invoice_list", "GET /Invoice"),
  covered("credit_note_list", "GET /CreditNote"),
  covered("order_list", "GET /Order"),
  covered("voucher_list", "GET /Voucher"),
  covered("part_list", "GET /Part"),
  covered("transaction_list", "GET /CheckAccountTransaction"),
  covered(
    "document_get",
    "GET /Invoice/{id}",
    "GET /CreditNote/{id}",
    "GET /Order/{id}",
    "GET /Voucher/{id}",
    "GET /InvoicePos",
    "GET /CreditNotePos",
    "GET /OrderPos",
    "GET /VoucherPos",
    "GET /TagRelation",
    "+GET /CheckAccountTransactionLog",
  ),
  covered(
    "document_render",
    "GET /Invoice/{id}/getPdf",
    "GET /CreditNote/{id}/getPdf",
    "GET /Order/{id}/getPdf",
    "GET /Invoice/{id}/getXml",
    "POST /Invoice/{id}/render",
    "+POST /CreditNote/{id}/render",
    "+POST /Order/{id}/render",
    "+GET /Document/{id}/download",
  ),
  covered("cash_forecast", "GET /CheckAccount/{id}/getBalanceAtDate"),
  covered("vat_summarize", "+GET /VatReport", "+GET /TaxSet"),
  covered("ledger_summarize, vat_summarize, profit_summarize", "+GET /AccountDatev/{id}"),
  covered("receipt_parse, voucher_create", "+GET /Document/{id}"),
  covered(
    "api_get",
    "GET /CheckAccount/{id}",
    "GET /PrivateTransactionRule",
    "GET /Contact/Factory/getNextCustomerNumber",
    "GET /Contact/Factory/findContactsByCustomFieldValue",
    "GET /Contact/Mapper/checkCustomerNumberAvailability",
    "GET /Contact/{id}/getTabsItemCount",
    "GET /ContactAddress/{id}",
    "GET /CommunicationWay/{id}",
    "GET /AccountingContact",
    "GET /AccountingContact/{id}",
    "GET /Textparser/fetchDictionaryEntriesByType",
    "GET /ContactCustomField",
    "GET /ContactCustomField/{id}",
    "GET /ContactCustomFieldSetting",
    "GET /ContactCustomFieldSetting/{id}",
    "GET /ContactCustomFieldSetting/{id}/getReferenceCount",
    "GET /Part/{id}",
    "GET /Part/{id}/getStock",
    "GET /Invoice/{id}/getPositions",
    "GET /Invoice/{id}/getIsPartiallyPaid",
    "GET /DocServer/getLetterpapersWithThumb",
    "GET /DocServer/getTemplatesWithThumb",
    "GET /Order/{id}/getPositions",
    "GET /Order/{id}/getDiscounts",
    "GET /Order/{id}/getRelatedObjects",
    "GET /OrderPos/{id}",
    "GET /ReceiptGuidance/forAccountNumber",
    "GET /ReceiptGuidance/forTaxRule",
    "GET /ReceiptGuidance/forRevenue",
    "GET /ReceiptGuidance/forExpense",
    "GET /Tag/{id}",
    "+GET /Invoice/{id}/getDiscounts",
    "+GET /CreditNote/{id}/getDiscounts",
    "+GET /Invoice/{id}/getLastDunning",
    "+GET /Invoice/Factory/getOpenInvoiceReminderDebit",
    "+GET /SevSequence/Factory/getByType",
  ),
  covered(
    "contact_create, contact_update",
    "POST /Contact",
    "PUT /Contact/{id}",
    "POST /ContactAddress",
    "PUT /ContactAddress/{id}",
    "POST /CommunicationWay",
    "PUT /CommunicationWay/{id}",
  ),
  covered("part_create, part_update", "POST /Part", "PUT /Part/{id}"),
  covered(
    "invoice_create",
    "POST /Invoice/Factory/createInvoiceFromOrder",
    "PUT /Invoice/{id}/changeParameter",
  ),
  covered("invoice_create, invoice_schedule", "POST /Invoice/Factory/saveInvoice"),
  covered("reminder_create", "POST /Invoice/Factory/createInvoiceReminder"),
  covered(
    "credit_note_create",
    "POST /CreditNote/Factory/createFromInvoice",
    "POST /CreditNote/Factory/saveCreditNote",
    "PUT /CreditNote/{id}/changeParameter",
    "+GET /CreditNote/Factory/getNextCreditNoteNumber",
  ),
  covered(
    "order_create",
    "POST /Order/Factory/saveOrder",
    "POST /Order/Factory/createPackingListFromOrder",
    "POST /Order/Factory/createContractNoteFromOrder",
    "PUT /Order/{id}/changeParameter",
    "+GET /Order/Factory/getNextOrderNumber",
  ),
  covered(
    "document_update",
    "PUT /Order/{id}",
    "POST /Tag/Factory/create",
    "+DELETE /TagRelation/{id}",
  ),
  covered(
    "voucher_create, voucher_update, voucher_book",
    "POST /Voucher/Factory/saveVoucher",
    "POST /Voucher/Factory/uploadTempFile",
  ),
  covered(
    "transaction_import",
    "POST /CheckAccountTransaction",
    "POST /CheckAccount/Factory/fileImportAccount",
  ),
  covered("transaction_update", "GET,PUT /CheckAccountTransaction/{id}"),
  covered(
    "export_create",
    "PUT /SevClient/{id}/updateExportConfig",
    "+POST /Export/createDatevCsvZipExportJob",
    "GET /Progress/generateDownloadHash",
    "GET /Progress/getProgress",
    "GET /ExportJob/jobDownloadInfo",
  ),
  covered(
    "document_finalize",
    "PUT /Invoice/{id}/sendBy",
    "PUT /CreditNote/{id}/sendBy",
    "PUT /Order/{id}/sendBy",
  ),
  covered(
    "document_reset",
    "PUT /Invoice/{id}/resetToOpen",
    "PUT /Invoice/{id}/resetToDraft",
    "PUT /CreditNote/{id}/resetToOpen",
    "PUT /CreditNote/{id}/resetToDraft",
    "PUT /Voucher/{id}/resetToOpen",
    "PUT /Voucher/{id}/resetToDraft",
  ),
  covered(
    "document_enshrine",
    "PUT /Invoice/{id}/enshrine",
    "PUT /CreditNote/{id}/enshrine",
    "PUT /Voucher/{id}/enshrine",
  ),
  covered(
    "payment_book",
    "PUT /Invoice/{id}/bookAmount",
    "PUT /CreditNote/{id}/bookAmount",
    "PUT /Voucher/{id}/bookAmount",
  ),
  covered(
    "record_delete",
    "+DELETE /Invoice/{id}",
    "DELETE /CreditNote/{id}",
    "DELETE /Order/{id}",
    "+DELETE /Voucher/{id}",
    "DELETE /Contact/{id}",
    "DELETE /CheckAccountTransaction/{id}",
  ),
  covered("invoice_cancel", "POST /Invoice/{id}/cancelInvoice"),
  covered(
    "document_send",
    "POST /Invoice/{id}/sendViaEmail",
    "POST /CreditNote/{id}/sendViaEmail",
    "POST /Order/{id}/sendViaEmail",
  ),

  excluded(
    "One-time setup, which belongs in the web app.",
    "POST /CheckAccount/Factory/clearingAccount",
    "PUT /CheckAccount/{id}",
    "POST /ContactCustomFieldSetting",
    "PUT,DELETE /ContactCustomFieldSetting/{id}",
  ),
  excluded("Archives the account with its open bank lines, for good.", "DELETE /CheckAccount/{id}"),
  excluded(
    "A rule would mark later bank lines private with nobody approving them.",
    "POST /PrivateTransactionRule",
    "DELETE /PrivateTransactionRule/{id}",
  ),
  excluded(
    "Saving the draft again does this, and keeps header and positions in step.",
    "+PUT /Invoice/{id}",
    "PUT /CreditNote/{id}",
    "PUT /Voucher/{id}",
    "PUT,DELETE /OrderPos/{id}",
  ),
  excluded("Finalizing numbers an invoice.", "+GET /Invoice/Factory/getNextInvoiceNumber"),
  excluded("Bookkeeping 2.0 no longer supports it.", "POST /CreditNote/Factory/createFromVoucher"),
  excluded(
    "A GET that marks the credit note as sent; sendBy does the same openly.",
    "GET /CreditNote/{id}/sendByWithRender",
  ),
  excluded("Deprecated, and can lock every exported document.", "GET /Export/datevCSV"),
  excluded(
    "Fails as a GET; the POST of the same path is used.",
    "GET /Export/createDatevCsvZipExportJob",
  ),
  excluded(
    "export_create builds these from its own checked reads.",
    "GET /Export/invoiceCsv",
    "GET /Export/invoiceZip",
    "GET /Export/creditNoteCsv",
    "GET /Export/voucherListCsv",
    "GET /Export/transactionsCsv",
    "GET /Export/voucherZip",
    "GET /Export/contactListCsv",
  ),
  excluded(
    "A printed list, not figures; the list and report tools give those.",
    "GET /Report/invoicelist",
    "GET /Report/orderlist",
    "GET /Report/contactlist",
    "GET /Report/voucherlist",
  ),
  excluded(
    "Changes every document with the tag at once; document_update tags them one by one.",
    "PUT,DELETE /Tag/{id}",
  ),

  planned(
    "As a format of export_create, for advisers who want DATEV XML.",
    "GET /Export/createDatevXmlZipExportJob",
  ),
  planned(
    "As a kind of document_enshrine; it also blocks resetting the paid document.",
    "PUT /CheckAccountTransaction/{id}/enshrine",
  ),
  planned(
    "As arguments of contact_update, which so far adds and changes but does not remove.",
    "DELETE /ContactAddress/{id}",
    "DELETE /CommunicationWay/{id}",
  ),
  planned(
    "DATEV debtor and creditor numbers, as arguments of contact_update.",
    "POST /AccountingContact",
    "PUT,DELETE /AccountingContact/{id}",
  ),
  planned(
    "Custom fields, as an argument of contact_update.",
    "POST /ContactCustomField",
    "PUT,DELETE /ContactCustomField/{id}",
  ),
].flat();
