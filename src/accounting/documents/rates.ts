/** Exchange rates, in EUR per unit. sevDesk does not give a document's back, so its sums tell. */
import type { Cents } from "../../core/money.ts";
import type { Document } from "../../sevdesk/wire/document.ts";

/** Eight decimals reproduce any usual amount to the cent. */
export function rateOf(euros: Cents, foreign: Cents): number {
  return Number(Math.abs(euros / foreign).toFixed(8));
}

/** None for a document in EUR, or one without amounts. */
export function storedRate({ gross, foreign }: Document): number | undefined {
  return foreign?.gross ? rateOf(gross, foreign.gross) : undefined;
}
