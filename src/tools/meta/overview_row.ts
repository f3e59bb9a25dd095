import { readCompany } from "../../accounting/company.ts";
import { readToDo } from "../../accounting/to_do.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMoney } from "../../core/money.ts";
import { formatPeriod } from "../../core/period.ts";
import type { Call } from "../call.ts";

/** One company's line in the answer to "which client needs me today?". */
export async function overviewRow(call: Call): Promise<JsonObject> {
  const [{ name }, { overdue, vat, ...counts }] = await Promise.all([
    readCompany(call),
    readToDo(call),
  ]);
  const assumed = [
    !call.tax.filingPeriod && "quarterly",
    call.tax.deadlineExtension === undefined && "no extension",
  ].filter(Boolean).join(", ");
  return {
    company: name,
    tier: call.tier,
    overdue: formatMoney(overdue),
    ...counts,
    ...vat && {
      vatDeadline: vat.deadline,
      vatPeriod: formatPeriod(vat.period),
      vatAssumes: assumed || undefined,
    },
  };
}
