import { byId } from "../../core/collections.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { Books } from "../books.ts";
import { readContacts } from "../contacts/read.ts";
import { matchLines } from "../matching/match.ts";
import { claimOf } from "../matching/read.ts";
import type { Line } from "../matching/types.ts";
import type { OpenDocument } from "./documents.ts";

export type Hints = ReadonlyMap<Document, "fully" | "partly">;

/** The documents that one of `lines` pays, certainly or likely. */
export async function seemsPaid(
  books: Books,
  lines: readonly Line[],
  open: readonly OpenDocument[],
): Promise<Hints> {
  // Documents bring their contact along, unless sevDesk dropped that embed.
  const named = open.filter(({ document }) => document.contactId);
  const isBare = lines.length > 0 && named.length > 0 &&
    named.every(({ document }) => !document.contactNumber && !document.contactIban);
  const contacts = isBare ? byId(await readContacts(books)) : undefined;
  const shares = matchLines(lines, open.map((item) => claimOf(item, contacts)))
    .flatMap(({ confidence, shares }) => confidence === "possible" ? [] : shares);
  return new Map(
    shares.map(({ claim, settles }) => [claim.document, settles ? "fully" : "partly"]),
  );
}
