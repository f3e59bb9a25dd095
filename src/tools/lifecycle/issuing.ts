/** The preview of a draft that is about to become binding, by finalizing or by sending. */
import { early, once } from "../../accounting/books.ts";
import { readPositions } from "../../accounting/documents/find.ts";
import { drawsNumber, lockWarning, refuseFinalize } from "../../accounting/lifecycle/finalize.ts";
import { possibleId } from "../../accounting/resolve.ts";
import { taxRuleName } from "../../accounting/tax/rules.ts";
import { formatMoney } from "../../core/money.ts";
import type { Phrase } from "../../core/text.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { htmlToText } from "../../sevdesk/html.ts";
import { FEW_LOOKUPS } from "../../sevdesk/read_ahead.ts";
import type { FullDocument } from "../../sevdesk/wire/document.ts";
import type { Position } from "../../sevdesk/wire/position.ts";
import type { DocumentRef } from "../../sevdesk/writes/actions.ts";
import type { Call } from "../call.ts";
import type { PlanItem } from "../plan.ts";

export const BINDS: Phrase = {
  en: "Finalizing uses up the document's number. If the account locks on finalizing, it can " +
    "never be changed again.",
  de: "Das Abschließen verbraucht die Nummer. Schreibt das Konto dabei fest, lässt sich das " +
    "Dokument nie mehr ändern.",
};

const EMPTY: Phrase = { en: "Its total is 0.00.", de: "Der Gesamtbetrag ist 0,00." };

function lockOf(call: Call, kind: DocumentKind): Promise<Phrase> | undefined {
  return kind === "invoice" || kind === "credit_note" ? lockWarning(call) : undefined;
}

/** Starts what `planIssuing` will read, while the drafts are being found. */
export function expectIssuing(call: Call, kind: DocumentKind, batch: readonly string[]): void {
  const ids = batch.length <= FEW_LOOKUPS ? batch.flatMap((said) => possibleId(said) ?? []) : [];
  early(lockOf(call, kind), ...ids.map((id) => positionsOf(call, { kind, id })));
}

function positionsOf(call: Call, draft: DocumentRef): Promise<Position[]> {
  return once(call, `issued:${draft.kind}:${draft.id}`, () => readPositions(call, draft));
}

/** sevDesk has no way to read the positions of many chosen documents, so a large batch has sums. */
export async function planIssuing(
  call: Call,
  action: string,
  draft: FullDocument,
  batchSize: number,
): Promise<Required<Pick<PlanItem<unknown>, "details" | "warnings" | "records">>> {
  const { kind, type, title, net, tax, gross, deliveryDate, deliveryUntil, details } = draft;
  const [positions, lock] = await Promise.all([
    batchSize <= FEW_LOOKUPS ? positionsOf(call, draft) : undefined,
    lockOf(call, kind),
    refuseFinalize(call, action, draft),
  ]);
  const empty = gross === 0 && type !== "reminder" && type !== "delivery_note";
  return {
    details: type === "reminder" ? { title, headText: htmlToText(details.headText ?? "") } : {
      title,
      address: details.address,
      servicePeriod: [deliveryDate, deliveryUntil].filter(Boolean).join(".."),
      taxRule: taxRuleName(draft),
      net: formatMoney(net),
      tax: formatMoney(tax),
      positions: positions?.map(({ name, quantity, taxRate, net }) => (
        { name, quantity, taxRate, net: formatMoney(net) }
      )),
    },
    warnings: [...lock ? [lock] : [], ...empty ? [EMPTY] : []],
    records: drawsNumber(draft) ? [`numbers:${kind}`] : [],
  };
}
