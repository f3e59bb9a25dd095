import type { DocumentKind } from "../../core/toolsets.ts";

interface Kind {
  model: string;
  /** The prefix of its fields, and its key in bodies and positions. */
  key: string;
  /** The first is the ordinary one. */
  types: readonly [string, ...string[]];
  draft: number;
  open: number;
}

export const KINDS: Readonly<Record<DocumentKind, Kind>> = {
  invoice: {
    model: "Invoice",
    key: "invoice",
    types: ["RE", "SR", "MA", "WKR", "AR", "TR", "ER"],
    draft: 100,
    open: 200,
  },
  credit_note: { model: "CreditNote", key: "creditNote", types: ["CN"], draft: 100, open: 200 },
  order: { model: "Order", key: "order", types: ["AN", "AB", "LI"], draft: 100, open: 200 },
  voucher: { model: "Voucher", key: "voucher", types: ["VOU", "RV"], draft: 50, open: 100 },
};

export const SALES_KINDS: readonly DocumentKind[] = ["invoice", "credit_note", "order"];

/** The booking categories of self-billing, which make a credit note an expense. */
export const COMMISSIONS: readonly string[] = [
  "PROVISION",
  "ROYALTY_ASSIGNED",
  "ROYALTY_UNASSIGNED",
];
