import type { Document } from "../../sevdesk/wire/document.ts";
import { matchLines } from "../matching/match.ts";
import { claimOf } from "../matching/read.ts";
import type { Line } from "../matching/types.ts";
import type { OpenDocument } from "../open_documents.ts";

export type Hints = ReadonlyMap<Document, "fully" | "partly">;

/** The documents that one of `lines` pays, certainly or likely. */
export function seemsPaid(lines: readonly Line[], open: readonly OpenDocument[]): Hints {
  const shares = matchLines(lines, open.map((item) => claimOf(item)))
    .flatMap(({ confidence, shares }) => confidence === "possible" ? [] : shares);
  return new Map(
    shares.map(({ claim, settles }) => [claim.document, settles ? "fully" : "partly"]),
  );
}
