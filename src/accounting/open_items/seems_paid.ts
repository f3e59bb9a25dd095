import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { indexClaims } from "../matching/claim_index.ts";
import { matchIndexed } from "../matching/match.ts";
import { readClaims, readUnbookedLines } from "../matching/read.ts";
import type { Line } from "../matching/types.ts";
import { paymentSign } from "./amount.ts";
import type { OpenItems } from "./items.ts";

export type Hints = ReadonlyMap<Document, "fully" | "partly">;

/** What is left of a partly booked line would take another round of requests. */
export function readHintLines(books: Books): Promise<Line[]> {
  return readUnbookedLines(books, ["open"]);
}

/** Those of `items` that one of `lines` pays, certainly or likely. `beside` are their rivals. */
export async function seemsPaid(
  books: Books,
  lines: Promise<readonly Line[]>,
  { items, beside }: OpenItems,
): Promise<Hints> {
  const index = indexClaims(await readClaims(books, items.concat(beside)));
  const signs = new Set(items.map(({ document, open }) => paymentSign(document) * Math.sign(open)));
  const shares = matchIndexed(await lines, index, signs)
    .flatMap(({ confidence, shares }) => confidence === "possible" ? [] : shares)
    .filter(({ claim }) => claim.document.kind === items[0]?.document.kind);
  return new Map(
    shares.map(({ claim, settles }) => [claim.document, settles ? "fully" : "partly"]),
  );
}
