import type { Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import type { Document } from "../../sevdesk/wire/document.ts";

/** One case of a finding. What is missing, such as a number or a bill, has no kind and id. */
export interface Flaw {
  kind?: DocumentKind | "transaction";
  id?: string;
  number?: string | null;
  date: Day | null;
  name?: string | null;
  amount?: Cents;
  currency?: string;
  /** The record that shows the flaw: the twin, the bill before, the number after. */
  relatedId?: string;
  note?: string;
}

export function flawOf(document: Document, extra: Partial<Flaw> = {}): Flaw {
  const { kind, id, number, date, contactName: name, gross: amount } = document;
  return { kind, id, number, date, name, amount, ...extra };
}

export type Dated = Document & { date: Day };

export function isDated(document: Document): document is Dated {
  return document.date !== null;
}
