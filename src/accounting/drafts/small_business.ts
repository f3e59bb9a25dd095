/** Tells a Kleinunternehmer when an invoice without VAT no longer fits § 19 UStG. */
import { formatMoney } from "../../core/money.ts";
import type { Warning } from "../../core/text.ts";
import type { Draft } from "../../sevdesk/draft.ts";
import { type Books, once } from "../books.ts";
import { totalsOf } from "./totals.ts";

export async function limitWarnings(books: Books, draft: Draft): Promise<Warning[]> {
  if (draft.kind !== "invoice" || draft.tax.name !== "small_business") return [];
  const year = parseInt(draft.date);
  // It brings the whole ledger along, which no other company's draft needs.
  const { readSmallBusinessCheck } = await import("../profit/small_business.ts");
  const check = await once(books, `§ 19:${year}`, () => readSmallBusinessCheck(books, year));
  if (!check) return [];
  const advice = "See sevdesk_profit_summarize, and ask the tax adviser before it goes out.";
  if (check.previousExceeded) {
    const limit = formatMoney(check.previousLimit);
    return [{
      en: `The turnover of ${
        year - 1
      } was above ${limit} EUR, so VAT is due in ${year} (§ 19 UStG).`,
      advice,
      de: `Der Umsatz ${
        year - 1
      } lag über ${limit} EUR; ${year} fällt Umsatzsteuer an (§ 19 UStG).`,
    }];
  }
  // Another currency has no value in EUR until it is saved.
  if ((draft.currency === "EUR" ? totalsOf(draft).net : 0) <= check.headroom) return [];
  const limit = formatMoney(check.limit);
  return [{
    en:
      `If it is paid in ${year}, the turnover is above ${limit} EUR, and VAT is due on all of it (§ 19 UStG).`,
    advice,
    de:
      `Wird sie ${year} bezahlt, liegt der Umsatz über ${limit} EUR, und sie ist voll steuerpflichtig (§ 19 UStG).`,
  }];
}
