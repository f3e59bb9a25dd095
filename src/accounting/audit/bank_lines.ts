import { unlessEuro } from "../../core/money.ts";
import { inPeriod, type Period } from "../../core/period.ts";
import { truncate } from "../../core/text.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { ownTransferTest } from "../banking/own_transfers.ts";
import { readBankAccounts } from "../banking/read.ts";
import type { Books } from "../books.ts";
import { nameOf } from "../documents/find.ts";
import { matchLines } from "../matching/match.ts";
import { claimOf, type DocumentClaim, readMatches } from "../matching/read.ts";
import type { Match } from "../matching/types.ts";
import type { Flaw } from "./flaw.ts";

function flawOfLine({ line, explained, shares: [share], reasons }: Match<DocumentClaim>): Flaw {
  const { id, date, name, purpose } = line.transaction;
  const document = share?.claim.document;
  const note = document
    ? `${explained ? "fits" : "perhaps"} ${document.status === "draft" ? "draft " : ""}${
      nameOf(document)
    }`
    : reasons[0] ?? truncate(purpose ?? "", 50);
  const currency = unlessEuro(line.currency);
  return {
    kind: "transaction",
    id,
    date,
    name,
    amount: line.left,
    currency,
    relatedId: document?.id,
    note,
  };
}

/** The unbooked lines of the period: those that a document or draft explains, and the rest. */
export async function auditBankLines(
  books: Books,
  period: Period,
  drafts: Promise<Document[]>,
): Promise<{ explained: Flaw[]; unexplained: Flaw[] }> {
  const [matches, accounts, waiting] = await Promise.all([
    readMatches(books),
    readBankAccounts(books),
    drafts,
  ]);
  const isTransfer = ownTransferTest(matches.map(({ line }) => line.transaction), accounts);
  const open = matches.filter((match) => !match.explained && !isTransfer(match.line.transaction));
  const claims = waiting.filter(({ kind }) => kind === "voucher")
    .map((document) => claimOf({ document, open: document.gross }, new Map()));
  const drafted = matchLines(open.map(({ line }) => line), claims).filter(({ explained }) =>
    explained
  );
  const taken = new Set(drafted.map(({ line }) => line));
  const rest = open.filter(({ line }) => !taken.has(line));
  const flaws = (rows: Match<DocumentClaim>[]): Flaw[] =>
    rows.map(flawOfLine).filter(({ date }) => inPeriod(date, period));
  return {
    explained: flaws([...matches.filter(({ explained }) => explained), ...drafted]),
    unexplained: flaws(rest),
  };
}
