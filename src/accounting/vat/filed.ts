/** Compares a return that was sent from sevDesk with the books as they are now. */
import { lowestIdFirst } from "../../core/collections.ts";
import { orProblem, UserError } from "../../core/errors.ts";
import type { Cents } from "../../core/money.ts";
import type { Period } from "../../core/period.ts";
import { readAll } from "../../sevdesk/lists.ts";
import { VAT_REPORTS } from "../../sevdesk/resources.ts";
import type { FiledReturn } from "../../sevdesk/wire/vat.ts";
import type { Books } from "../books.ts";
import type { VatForm } from "./form.ts";
import { BOXES, PAYABLE_BOX } from "./tables.ts";

export interface Change {
  kz: string;
  filed: Cents;
  now: Cents;
}

/** The special prepayment, which the books do not show as such. */
const PREPAYMENT_BOX = "39";

/** The latest return for exactly `period`. The list is undocumented, so it may fail alone. */
export async function readFiled(
  books: Books,
  { from, to }: Period,
): Promise<FiledReturn | UserError | undefined> {
  const rows = await orProblem(() => readAll(books.api, VAT_REPORTS));
  if (rows instanceof UserError) return rows;
  return rows.filter(({ period }) => period?.from === from && period.to === to)
    .sort((a, b) => lowestIdFirst(b, a))[0];
}

export function changesSince({ values }: FiledReturn, form: VatForm): Change[] {
  const now = new Map(form.boxes.map((box) => [box.kz, box.base ?? box.tax ?? 0]));
  now.set(PAYABLE_BOX, form.formPayable - (values[PREPAYMENT_BOX] ?? 0));
  return [...BOXES.keys(), PAYABLE_BOX]
    .map((kz) => ({ kz, filed: values[kz] ?? 0, now: now.get(kz) ?? 0 }))
    .filter((change) => change.filed !== change.now);
}
