/** What the server also relies on, and no read can settle. */
export const UNCHECKED: Readonly<Record<string, string>> = {
  edit_moves_update: "Editing a paid document or renaming a contact moves its time of change.",
  foreign_booking: "A payment on a document in another currency is booked in EUR.",
  invoice_from_order: "Making an invoice from an order answers with that invoice.",
  invoice_origin: "Saving an invoice with an order as its origin links the two.",
  credit_note_rate: "A credit note that sevDesk makes from an invoice keeps its exchange rate.",
  delivery_date: "sevDesk takes a delivery date before or after the invoice date.",
  draft_pdf: "Redrawing a draft gives its current PDF and leaves it a draft.",
  refused_write: "A write that is answered with HTTP 429 has changed nothing.",
  template_schedule: "Saving a template's next date moves its next invoice.",
  bookkeeping_1_writes: "Writes work on an account that is still on bookkeeping 1.0.",
  web_links: "Each webUrl opens its record in sevDesk's web app.",
};
