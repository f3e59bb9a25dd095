export const TOOLSETS = [
  "meta",
  "contacts",
  "invoices",
  "credit-notes",
  "orders",
  "vouchers",
  "parts",
  "banking",
  "reports",
  "advanced",
] as const;
export type Toolset = typeof TOOLSETS[number];

export const DOCUMENT_KINDS = ["invoice", "credit_note", "order", "voucher"] as const;
export type DocumentKind = typeof DOCUMENT_KINDS[number];

/** The kinds that enter the books and can be paid. */
export const BOOKED_KINDS = ["invoice", "credit_note", "voucher"] as const;

/** The toolset that must be on for a tool's `kind` argument to offer a value. */
export const KIND_TOOLSETS: Readonly<Record<string, Toolset>> = {
  invoice: "invoices",
  credit_note: "credit-notes",
  order: "orders",
  voucher: "vouchers",
  contact: "contacts",
  transaction: "banking",
};
