import * as z from "zod";
import { byId, edit } from "../../books/books.ts";
import { addPart } from "../../books/contacts.ts";
import type { Part } from "../../ledger.ts";
import { UNITS } from "../../tables/lookups.ts";
import { category, entryId, flag, number, parse, price, requireKeys, text } from "../body.ts";
import { type Context, found, refuseIf, type Routes } from "../exchange.ts";
import { parts } from "../resources/contacts.ts";
import { written } from "./saved.ts";

const partSchema = z.object({
  name: text,
  partNumber: text,
  text: text.nullable(),
  status: number,
  category: category("Part").nullable(),
  unity: entryId("Unity", UNITS),
  price: price.nullable(),
  priceNet: price.nullable(),
  priceGross: price.nullable(),
  taxRate: number,
  stock: number,
  stockEnabled: flag,
}).partial();

function readPart({ body, books }: Context, old?: Part): Partial<Part> {
  const { partNumber, category, unity, price, priceNet, priceGross, ...rest } = parse(
    partSchema,
    body,
  );
  const rate = rest.taxRate ?? old?.taxRate ?? 0;
  const isRefused = books.ledger.company.system === "2.0" && ![0, 7, 19].includes(rate);
  refuseIf(isRefused, 422, null, "The tax rate must be 0, 7 or 19");
  const net = priceNet ?? (priceGross ? priceGross / (1 + rate / 100) : price) ?? undefined;
  return { ...rest, number: partNumber, categoryId: category, unitId: unity, price: net };
}

export const PART_ROUTES: Routes = {
  "POST /Part": (context) => {
    const fields = readPart(context);
    requireKeys(fields, ["name", "number", "stock", "unitId", "taxRate"]);
    return written(context, parts, addPart(context.books, fields));
  },
  "PUT /Part/{id}": (context) => {
    const part = found(byId(context.books.ledger.parts, context.id), "Part");
    return written(context, parts, edit(context.books, part, readPart(context, part)));
  },
};
