/** Several companies behind one list of tools. */
import { readHistory } from "../src/server/journal/history.ts";
import { CACHE_ROWS, rowCacheOf } from "../src/server/row_cache.ts";
import { TOOL_INDEX } from "../src/server/tool_index.ts";
import { assert } from "./support/assert.ts";
import { openFirm } from "./support/firm.ts";
import { connectAs } from "./support/oauth_app.ts";

const ACCOUNTS = {
  alpha: { tier: "write", vatPeriod: "monthly", vatExtension: false },
  beta: { tier: "write" },
  "Müller & Co": {},
};
const NEW_PART = { name: "Wartung", priceNet: 80, taxRate: 19, idempotencyKey: "same" };

const toolsOf = async ({ client }) => (await client.listTools()).tools;
const partsNamed = ({ ledger }) => ledger.parts.filter(({ name }) => name === "Wartung").length;

Deno.test("tools take an account only when there are several, and nothing is guessed", async () => {
  assert.ok(TOOL_INDEX.every(({ definition }) => !definition.inputSchema.properties?.account));
  await using single = await openFirm({ accounts: { alpha: {} }, invoices: 0 });
  const alone = await single.connect();
  assert.ok((await toolsOf(alone)).every(({ inputSchema }) => !inputSchema.properties.account));
  assert.equal((await alone.call("invoice_list")).account, undefined);

  await using firm = await openFirm({ accounts: ACCOUNTS, invoices: 0 });
  const owner = await firm.connect();
  const tools = await toolsOf(owner);
  assert.ok(tools.every(({ inputSchema }) => inputSchema.properties.account.type === "string"));
  assert.deepEqual(
    tools.filter(({ inputSchema }) => !inputSchema.required?.includes("account")).map((t) =>
      t.name
    ),
    ["sevdesk_account_get", "sevdesk_coverage_get"],
  );
  for (const account of [undefined, "", "alph"]) {
    assert.match(await owner.fails("invoice_list", { account }), /alpha, beta, Müller & Co\.$/);
  }
  assert.match(await owner.fails("invoice_list", { acount: "beta" }), /Did you mean "account"/);
  assert.ok((await owner.call("coverage_get")).total > 0);
  assert.deepEqual(firm.requests(), []);
});

Deno.test("an answer comes from the named company and says so, as does an error", async () => {
  await using firm = await openFirm({ accounts: ACCOUNTS });
  const owner = await firm.connect();
  const { content, structuredContent } = await owner.raw("invoice_list", {
    account: "mueller & co",
    limit: 5,
  });
  assert.equal(structuredContent.account, "Müller & Co");
  assert.match(content[0].text, /^account: Müller & Co\n/);
  assert.deepEqual(firm.requests(), firm.sims["Müller & Co"].requests);
  assert.match(
    await owner.fails("invoice_list", { account: "beta", limit: 0 }),
    /^account: beta\n/,
  );
  const cursor = structuredContent.nextCursor;
  assert.match(
    await owner.fails("invoice_list", { account: "beta", cursor }),
    /another list, company/,
  );
  assert.deepEqual(firm.log.map(({ account, outcome }) => [account, outcome]), [
    ["Müller & Co", "ok"],
    ["beta", "error"],
    ["beta", "error"],
  ]);
});

Deno.test("tiers, approvals and idempotency keys hold per company", async () => {
  await using firm = await openFirm({ accounts: ACCOUNTS, invoices: 0 });
  const owner = await firm.connect();
  const refused = await owner.fails("part_create", { account: "Müller & Co", ...NEW_PART });
  assert.match(refused, /needs tier write, and you have read/);
  for (const [account, replayed] of [["alpha"], ["beta"], ["beta", true]]) {
    const result = await owner.call("part_create", { account, ...NEW_PART });
    assert.deepEqual([result.account, result.status, result.replayed], [account, "done", replayed]);
    assert.ok(result.preview.company.endsWith(`(${account})`));
  }
  assert.deepEqual(Object.values(firm.sims).map(partsNamed), [1, 1, 0]);
  assert.deepEqual(owner.forms.map(({ message }) => /\((alpha|beta)\)/.exec(message)[1]), [
    "alpha",
    "beta",
  ]);
  const rows = readHistory(firm.runtime.journal.db, {}).toArray();
  assert.deepEqual(rows.map(({ company }) => company), ["beta", "alpha"]);
});

Deno.test("the overview agrees with the reports; a bad token or silence spoils one row", async () => {
  const accounts = { ...ACCOUNTS, revoked: { token: "no-longer-valid" }, silent: {} };
  await using firm = await openFirm({ accounts, invoices: 60, timing: { callMs: 8000 } });
  firm.sims.silent.inject({ count: Infinity, fault: "hang" });
  const owner = await firm.connect();
  const { accounts: [alpha, beta, third, revoked, silent], warnings } = await owner.call(
    "account_get",
  );
  for (const row of [alpha, beta, third]) {
    const { account } = row;
    const { ledger } = firm.sims[account];
    assert.equal(row.overdue, (await owner.call("open_item_list", { account })).totals.overdue);
    assert.equal(
      row.draftVouchers,
      (await owner.call("voucher_list", { account, status: "draft" })).total,
    );
    assert.equal(row.company, ledger.company.name);
    assert.ok(row.overdueInvoices > 0 && row.unbookedLines > 0);
  }
  assert.deepEqual([alpha.vatDeadline, alpha.vatPeriod, alpha.vatAssumes], [
    "2027-01-11",
    "2026-12-01..2026-12-31",
    undefined,
  ]);
  assert.deepEqual([beta.vatPeriod, beta.vatAssumes], [
    "2026-10-01..2026-12-31",
    "quarterly, no extension",
  ]);
  assert.match(revoked.error, /does not accept the API token/);
  assert.match(silent.error, /did not answer in time/);
  assert.match(warnings[0], /revoked, silent/);
});

Deno.test("a person gets the same tools, and learns nothing of other companies", async () => {
  const users = [{ name: "ben", tier: "read", companies: ["beta"] }];
  await using firm = await openFirm({ accounts: ACCOUNTS, users, invoices: 0 });
  const [owner, ben] = [await firm.connect(), await connectAs(firm, "ben")];
  assert.deepEqual(await toolsOf(ben), await toolsOf(owner));
  const { resources } = await ben.client.listResources();
  const seen = [
    await toolsOf(ben),
    resources,
    ben.client.getInstructions(),
    await ben.text("account_get"),
    await ben.fails("invoice_list"),
    await ben.client.readResource({ uri: "sevdesk://reference/beta/units" }),
  ];
  assert.doesNotMatch(JSON.stringify(seen), /alpha|Müller & Co/);
  assert.equal(
    await ben.fails("invoice_list", { account: "alpha" }),
    (await ben.fails("invoice_list", { account: "gamma" })).replace("gamma", "alpha"),
  );
  const uri = "sevdesk://reference/alpha/units";
  await assert.rejects(ben.client.readResource({ uri }), /not found/i);
  assert.match(await ben.fails("part_create", { account: "beta", ...NEW_PART }), /you have read/);
  assert.deepEqual(firm.requests(), firm.sims.beta.requests);
  assert.ok(JSON.parse((await owner.client.readResource({ uri })).contents[0].text).length > 0);
});

Deno.test("a company that does not answer holds up no other", async () => {
  await using firm = await openFirm({ accounts: ACCOUNTS, invoices: 0 });
  firm.sims.alpha.inject({ count: Infinity, fault: "hang" });
  const owner = await firm.connect();
  const giveUp = new AbortController();
  const params = { name: "sevdesk_contact_list", arguments: { account: "alpha" } };
  const stuck = Array.from(
    { length: 20 },
    () => owner.client.callTool(params, { signal: giveUp.signal }),
  );
  assert.equal((await owner.call("contact_list", { account: "beta" })).account, "beta");
  giveUp.abort();
  assert.ok((await Promise.allSettled(stuck)).every(({ status }) => status === "rejected"));
  assert.equal(firm.sims.alpha.peakInFlight, 8);
});

Deno.test("kept rows are apart per company, and bounded for all together", () => {
  const runtime = { now: () => 1 };
  const [a, b, c] = ["a", "b", "c"].map((name) => rowCacheOf(runtime, name));
  for (const cache of [a, b, c]) cache.set("rows", [cache], { size: CACHE_ROWS / 2 });
  assert.deepEqual([a.get("rows"), b.get("rows")[0] === b], [undefined, true]);
  b.clear();
  assert.deepEqual([b.get("rows"), c.get("rows")[0] === c], [undefined, true]);
});

Deno.test("a fixed table's answer is kept per company for a while, and no other is", async () => {
  await using firm = await openFirm({ accounts: ACCOUNTS, invoices: 0 });
  const owner = await firm.connect();
  const look = async (account, type) => {
    const { requests } = firm.sims[account];
    requests.length = 0;
    const result = await owner.call("reference_lookup", { account, type });
    assert.equal(result.account, account);
    return { result, asked: requests.length };
  };
  const first = await look("alpha", "countries");
  assert.deepEqual(await look("alpha", "countries"), { ...first, asked: 0 });
  const other = await look("beta", "countries");
  assert.equal(other.asked, 1);
  assert.notEqual(other.result.nextCursor, first.result.nextCursor);
  await look("alpha", "units");
  assert.equal((await look("alpha", "units")).asked, 1);
  firm.advance(301_000);
  assert.deepEqual(await look("alpha", "countries"), first);
});
