import { readCompany } from "../../accounting/company.ts";
import type { Call } from "../../tools/call.ts";
import type { Company } from "../company.ts";
import type { Job } from "./job.ts";

/** Kept, so that a poll is answered while sevDesk is down. */
const accountIds = new WeakMap<Company, string>();

/** Names the sevDesk account behind a company. It outlasts a new token for the same account. */
export async function booksOf({ desk, company }: Job, call: Call): Promise<string> {
  const account = accountIds.get(company) ?? (await readCompany(call)).id;
  accountIds.set(company, account);
  return `${desk.runtime.settings.baseUrl}#${account}`;
}
