/** What waits in one company's books. */
import { addDays, type Day } from "../core/day.ts";
import type { Cents } from "../core/money.ts";
import type { Period } from "../core/period.ts";
import type { Books } from "./books.ts";
import { readCompany } from "./company.ts";
import { readDocuments } from "./documents/read.ts";
import { readUnbookedLines } from "./matching/read.ts";
import { daysOverdue, openSums } from "./open_items/ageing.ts";
import { readOpenItems } from "./open_items/items.ts";
import { periodsDue } from "./vat/deadlines.ts";

interface ToDo {
  overdueInvoices: number;
  overdue: Cents;
  unbookedLines: number;
  draftVouchers: number;
  /** None for a small business, or where only an annual return is filed. */
  vat?: { period: Period; deadline: Day };
}

export async function readToDo(books: Books): Promise<ToDo> {
  const { today, tax } = books;
  const [company, { items }, lines, drafts] = await Promise.all([
    readCompany(books),
    readOpenItems(books, { side: "receivables", asOf: today }),
    readUnbookedLines(books),
    readDocuments(books, "voucher", { statuses: ["draft"], lean: true }),
  ]);
  const files = !company.smallBusiness || tax.filingPeriod !== undefined;
  return {
    overdueInvoices: items.filter((item) => daysOverdue(item, today) > 0).length,
    overdue: openSums(items, today).overdue,
    unbookedLines: lines.length,
    draftVouchers: drafts.filter(({ type }) => type !== "template").length,
    vat: files ? periodsDue(tax, today, addDays(today, 366))[0] : undefined,
  };
}
