import { lowestIdFirst } from "../../../core/collections.ts";
import type { DocumentKind } from "../../../core/toolsets.ts";
import { byId } from "../../books/books.ts";
import type { Document, Ledger, Position } from "../../ledger.ts";
import { bookingAccount } from "../../tables/accounts.ts";
import { KINDS } from "../../tables/kinds.ts";
import { isoAt } from "../../time.ts";
import { refuseIf, type Row } from "../exchange.ts";
import { equals } from "../filters.ts";
import { defineResource, type Resource } from "../resource.ts";
import { decimal, flag, money, ref, sumFields } from "../values.ts";

function salesFields(row: Position, { kind, showNet }: Document): Row {
  const factor = 1 + row.taxRate / 100;
  const net = showNet ? row.price : row.price / factor;
  return {
    part: ref("Part", row.partId),
    quantity: String(row.quantity),
    price: money(row.price),
    priceNet: money(net),
    priceTax: money(net * factor - net),
    priceGross: money(net * factor),
    name: row.name,
    unity: ref("Unity", row.unitId),
    positionNumber: String(row.order),
    text: row.text,
    discount: decimal(row.discount || null),
    isPercentage: "1",
    optional: kind === "order" ? flag(row.optional) : undefined,
    sumDiscount: money(Math.round(net * row.quantity * row.discount / 100)),
  };
}

function voucherFields(row: Position, { showNet }: Document): Row {
  const account = bookingAccount(row.account);
  return {
    accountDatev: ref("AccountDatev", row.legacy ? null : account?.id),
    accountingType: ref("AccountingType", row.legacy ? account?.legacyId : null),
    // Real rows carry a `sum` that cannot be relied on.
    sum: "0",
    net: flag(showNet),
    isAsset: flag(row.isAsset),
    isGwg: flag(row.account === "0480"),
    comment: row.name,
  };
}

function positionsOf(kind: DocumentKind): Resource<Position> {
  const { model, key } = KINDS[kind];
  const rows = ({ documents }: Ledger): Position[] => {
    const all = documents[kind].flatMap((document) => document.positions);
    return kind === "voucher" ? all.sort(lowestIdFirst) : all;
  };
  return defineResource<Position>({
    model: `${model}Pos`,
    rows,
    narrow: ({ documents }, query) => {
      const id = query[`${key}[id]`];
      if (id === undefined) return undefined;
      refuseIf(query[`${key}[objectName]`] !== model, 500, null, "Class not found");
      return byId(documents[kind], id)?.positions ?? [];
    },
    find: (ledger, id) => rows(ledger).find((row) => row.id === id),
    sortKey: kind === "voucher" ? undefined : (row) => row.order,
    filters: { "part[id]": equals((row) => row.partId) },
    fields: (row, { ledger }) => {
      const document = byId(ledger.documents[kind], row.documentId);
      const created = document && isoAt(document.created);
      const own = document && (kind === "voucher" ? voucherFields : salesFields)(row, document);
      return [sumFields(row), own ?? {}, {
        create: created,
        update: created,
        sevClient: ref("SevClient", ledger.company.id),
        [key]: ref(model, row.documentId),
        taxRate: String(row.taxRate),
      }];
    },
  });
}

export const POSITIONS: Readonly<Record<DocumentKind, Resource<Position>>> = {
  invoice: positionsOf("invoice"),
  credit_note: positionsOf("credit_note"),
  order: positionsOf("order"),
  voucher: positionsOf("voucher"),
};
