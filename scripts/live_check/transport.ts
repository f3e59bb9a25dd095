/** Assumptions about requests, pages and embeds. */
import type { DocumentKind } from "../../src/core/toolsets.ts";
import { isObject } from "../../src/core/json.ts";
import { SevdeskError } from "../../src/sevdesk/errors.ts";
import { DEFAULT_PAGE_SIZE, PAGE_SIZE } from "../../src/sevdesk/offsets.ts";
import { TEMPLATE_EMBEDS } from "../../src/sevdesk/wire/template.ts";
import { type Account, type Assumption, documentsOf, isEmbedded } from "./account.ts";
import { allHold, type Verdict } from "./finding.ts";

const FLAG_VALUES: readonly unknown[] = [null, "", true, false, 0, 1, "0", "1", "true", "false"];

/** The server reads any other value as "yes". */
function isFlag(value: unknown): boolean {
  return FLAG_VALUES.includes(isObject(value) ? value.value : value);
}

function flagVerdict(values: readonly unknown[]): Verdict {
  return allHold(values.filter((value) => value !== undefined).map(isFlag), "BROKEN");
}

function positionsEmbed(kind: DocumentKind): Assumption {
  return {
    name: `${kind}_positions_embed`,
    async test(account) {
      const rows = await account.documents(kind, { embed: "positions" });
      return allHold(rows.map(({ positions }) => positions !== undefined), "handled");
    },
  };
}

async function testWrongToken({ stranger }: Account): Promise<Verdict> {
  try {
    await stranger.get("/Tools/bookkeepingSystemVersion");
    return "BROKEN";
  } catch (error) {
    if (!(error instanceof SevdeskError) || error.failure.uncertain) throw error;
    return error.failure.status === 401 ? "holds" : "handled";
  }
}

/** The heaviest page that a report asks for. One that takes too long ends as a timeout. */
async function testFullPage(account: Account): Promise<Verdict> {
  const { rows, total } = await account.page(
    documentsOf("invoice", { embed: "contact,positions" }),
  );
  if (total === null || total <= DEFAULT_PAGE_SIZE) return "no data";
  if (rows.length < Math.min(total, PAGE_SIZE)) return "BROKEN";
  return total < PAGE_SIZE ? "no data" : "holds";
}

function referenceEmbed(name: string, path: string, key: string): Assumption {
  return {
    name,
    async test(account) {
      const rows = await account.raw(path, { embed: key });
      return allHold(rows.flatMap((row) => row[key] ? isEmbedded(row[key]) : []), "handled");
    },
  };
}

export const TRANSPORT: readonly Assumption[] = [
  { name: "wrong_token", test: testWrongToken },
  { name: "full_page", test: testFullPage },
  positionsEmbed("invoice"),
  positionsEmbed("credit_note"),
  positionsEmbed("voucher"),
  referenceEmbed("supplier_embed", "/Voucher", "supplier"),
  referenceEmbed("bank_account_embed", "/CheckAccountTransaction", "checkAccount"),
  {
    name: "e_invoice_flag",
    async test(account) {
      const rows = await account.raw("/Invoice", { embed: "propertyIsEInvoice" });
      return flagVerdict(rows.map((row) => row.propertyIsEInvoice));
    },
  },
  {
    name: "template_flag",
    async test(account) {
      const query = { invoiceType: "WKR", showAll: true, embed: TEMPLATE_EMBEDS };
      const rows = await account.raw("/Invoice", query);
      return flagVerdict(rows.map((row) => row.propertyAutoGenerateRecurringInvoice));
    },
  },
];

/** Judged on all requests before it, so it comes last. */
export const RATE_LIMIT: Assumption = {
  name: "rate_limit",
  test: ({ traffic }) => Promise.resolve(traffic.rateLimits.length > 0 ? "handled" : "holds"),
};
