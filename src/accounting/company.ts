import { UserError } from "../core/errors.ts";
import { readAll } from "../sevdesk/lists.ts";
import { COMPANIES, fetchSystemVersion } from "../sevdesk/resources.ts";
import type { CompanyRecord } from "../sevdesk/wire/reference.ts";
import { type Books, once } from "./books.ts";

/** The company's own record: name, address, tax numbers and whether § 19 applies. */
export function readCompany(books: Books): Promise<CompanyRecord> {
  return once(books, "company", async () => {
    const [company] = await readAll(books.api, COMPANIES);
    if (company) return company;
    throw new UserError("sevDesk names no company for this token; check the token's user.");
  });
}

export function chartOf({ chartOfAccounts }: CompanyRecord): "skr03" | "skr04" {
  return /04/.test(chartOfAccounts ?? "") ? "skr04" : "skr03";
}

/** The bookkeeping system that new records must follow. Old ones may follow the other. */
export function readSystemVersion(books: Books): Promise<"1.0" | "2.0"> {
  return once(books, "version", () => fetchSystemVersion(books.api));
}
