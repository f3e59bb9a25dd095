import { SevdeskError } from "../../sevdesk/errors.ts";
import { fetchInvoiceXml } from "../../sevdesk/files.ts";
import type { FullDocument } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";

/** Only an undocumented embed shows the flag. Without that, asking for the XML tells. */
export async function isEInvoice(
  books: Books,
  { kind, id, details }: FullDocument,
): Promise<boolean> {
  if (details.propertyIsEInvoice !== null) return details.propertyIsEInvoice;
  // sevDesk makes none without a payment method, which spares most invoices the request.
  if (kind !== "invoice" || !details.paymentMethod) return false;
  return await hasXml(books, id);
}

export async function hasXml(books: Books, invoiceId: string): Promise<boolean> {
  try {
    await fetchInvoiceXml(books.api, invoiceId, "invoice");
    return true;
  } catch (error) {
    if (!(error instanceof SevdeskError) || error.failure.status !== 400) throw error;
    // Only the draft of an e-invoice is refused with this code.
    return error.failure.code === 832;
  }
}
