import type { Document } from "../../sevdesk/wire/document.ts";
import { matchLines } from "../matching/match.ts";
import { claimOf } from "../matching/read.ts";
import type { Line } from "../matching/types.ts";
import type { OpenDocument } from "../open_documents.ts";

export interface Hint {
  transactionId: string;
  /** Whether nothing would stay open. */
  settles: boolean;
}

/** The documents that one of `lines` pays, with certainty or likely. */
export function seemsPaid(
  lines: readonly Line[],
  open: readonly OpenDocument[],
): Map<Document, Hint> {
  const matches = matchLines(lines, open.map((item) => claimOf(item)));
  return new Map(
    matches.filter(({ confidence }) => confidence !== "possible").flatMap(({ line, shares }) =>
      shares.map(({ claim, settles }) =>
        [claim.document, { transactionId: line.transaction.id, settles }] as const
      )
    ),
  );
}
