/** The factories that make a draft from another document. */
import * as z from "zod";
import type { DocumentKind } from "../../../core/toolsets.ts";
import { derivedFrom, deriveDraft, type DocumentFields, isDraft } from "../../books/documents.ts";
import { remind } from "../../books/lifecycle.ts";
import { peekNumber } from "../../books/numbers.ts";
import type { Document } from "../../ledger.ts";
import { KINDS } from "../../tables/kinds.ts";
import { number, parse, ref } from "../body.ts";
import { type Answer, type Context, refuseIf, type Routes } from "../exchange.ts";
import { checkCreditable } from "../validation.ts";
import { saved, writtenDocument } from "./saved.ts";
import { documentOf } from "./target.ts";

function sourceOf(context: Context, kind: DocumentKind): Document {
  const { model, key } = KINDS[kind];
  return documentOf(context, kind, parse(z.object({ [key]: ref(model) }), context.body)[key]);
}

const shareSchema = z.object({
  partialType: z.enum(["RE", "TR", "AR"]).nullish(),
  type: z.enum(["percentage", "net", "gross"]).nullish(),
  amount: number.nullish(),
});

function partOf(order: Document, { type, amount }: z.output<typeof shareSchema>): DocumentFields {
  const whole = { percentage: 100, net: order.net / 100, gross: order.gross / 100 };
  const share = type && amount ? amount / whole[type] : 0;
  refuseIf(!(share > 0 && share <= 1), 422, null, "type and amount must give a share of the order");
  refuseIf(order.currency !== "EUR", 422, null, "This type needs the home currency");
  const { positions, discount } = order;
  return {
    positions: positions.filter(({ optional }) => !optional)
      .map((position) => ({ ...position, price: position.price * share })),
    discount: discount &&
      { ...discount, value: discount.value * (discount.percentage ? 1 : share) },
  };
}

function invoiceOrder(context: Context): Answer {
  const { books } = context;
  const order = sourceOf(context, "order");
  const share = parse(shareSchema, context.body);
  const type = share.partialType ?? "RE";
  const hasParts = derivedFrom(books, order, "invoice").some((row) => /^[AT]R$/.test(row.type));
  const isFinal = type === "RE" && hasParts;
  refuseIf(isFinal && books.ledger.company.system === "2.0", 422, null, "No final invoice in 2.0");
  const invoice = deriveDraft(books, order, "invoice", {
    type: isFinal ? "ER" : type,
    header: "Rechnung",
    ...type !== "RE" && partOf(order, share),
  });
  order.status = type === "RE" ? 1000 : 750;
  return writtenDocument(context, invoice);
}

/** The draft gets the next number, which stays unreserved. */
function followOrder(context: Context, type: "AB" | "LI", header: string): Answer {
  const { books, query } = context;
  const id = parse(ref("Order"), context.body);
  refuseIf(query["order[id]"] !== id, 400, null, "order is required in the query");
  const order = documentOf(context, "order", id);
  const number = peekNumber(books, type);
  if (type === "AB") order.status = 500;
  return writtenDocument(context, deriveDraft(books, order, "order", { type, number, header }));
}

export const DERIVE_ROUTES: Routes = {
  "POST /Invoice/Factory/createInvoiceFromOrder": invoiceOrder,
  "POST /Order/Factory/createContractNoteFromOrder": (context) =>
    followOrder(context, "AB", "Auftragsbestätigung"),
  "POST /Order/Factory/createPackingListFromOrder": (context) =>
    followOrder(context, "LI", "Lieferschein"),
  "POST /Invoice/Factory/createInvoiceReminder": (context) => {
    const invoice = sourceOf(context, "invoice");
    refuseIf(isDraft(invoice), 422, 90102, "The invoice is still a draft");
    refuseIf(invoice.status === 1000, 400, 750, "The invoice is already paid");
    return writtenDocument(context, remind(context.books, invoice));
  },
  "POST /CreditNote/Factory/createFromInvoice": (context) => {
    const { books } = context;
    const invoice = sourceOf(context, "invoice");
    checkCreditable(invoice);
    const fields = { number: peekNumber(books, "GU"), header: `Gutschrift zu ${invoice.number}` };
    return saved(context, deriveDraft(books, invoice, "credit_note", fields));
  },
};
