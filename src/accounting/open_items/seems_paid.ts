import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { matchLines } from "../matching/match.ts";
import { readClaims } from "../matching/read.ts";
import type { Line } from "../matching/types.ts";
import type { OpenDocument } from "./documents.ts";

export type Hints = ReadonlyMap<Document, "fully" | "partly">;

/** The documents that one of `lines` pays, certainly or likely. */
export async function seemsPaid(
  books: Books,
  lines: readonly Line[],
  open: readonly OpenDocument[],
): Promise<Hints> {
  const shares = matchLines(lines, lines.length > 0 ? await readClaims(books, open) : [])
    .flatMap(({ confidence, shares }) => confidence === "possible" ? [] : shares);
  return new Map(
    shares.map(({ claim, settles }) => [claim.document, settles ? "fully" : "partly"]),
  );
}
