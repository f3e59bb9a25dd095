/** The live check, with the simulator in place of an account. */
import { readSettings } from "../mod.ts";
import { liveCheck } from "../scripts/live_check/check.ts";
import { readOnly } from "../scripts/live_check/guard.ts";
import { ROOT } from "../scripts/support/deno.ts";
import { cleanEnv } from "../scripts/support/launch.ts";
import { listTools } from "../scripts/support/surface.ts";
import { assert } from "./support/assert.ts";
import { createDemo, serveDemo } from "./support/demo.ts";
import { TOKEN } from "./support/session.ts";

const BASE = "http://127.0.0.1:9/api/v1";

/** The second cell of each table row, by its first. */
const resultsOf = (report) =>
  Object.fromEntries(
    report.matchAll(/^\| (.+?) \| (.+?) \|/gm).map(([, name, result]) => [name, result]),
  );

async function runTask(env) {
  const options = {
    args: ["task", "-q", "live-check"],
    cwd: ROOT,
    env: cleanEnv(env),
    clearEnv: true,
  };
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), options).output();
  return { code, output: new TextDecoder().decode(stderr) + new TextDecoder().decode(stdout) };
}

/** `spoil(row, url)` may edit each row of an answer, or drop it by returning `false`. */
async function checkSpoilt(sim, spoil = () => {}) {
  const settings = readSettings({
    SEVDESK_API_TOKEN: TOKEN,
    SEVDESK_BASE_URL: BASE,
    SEVDESK_TOOLSETS: "all",
  });
  const fetch = async (url, init) => {
    const response = await sim.fetch(url, init);
    const body = await response.clone().json().catch(() => ({}));
    if (!Array.isArray(body.objects)) return response;
    const objects = body.objects.filter((row) => spoil(row, new URL(url)) !== false);
    return Response.json({
      objects,
      total: body.total && body.total - body.objects.length + objects.length,
    });
  };
  const { report, passed } = await liveCheck(settings, {
    fetch,
    now: sim.now,
    timing: { backoffMs: 1 },
  });
  assertNoBusinessData(report, sim);
  return { passed, report, results: resultsOf(report) };
}

function assertNoBusinessData(output, { ledger }) {
  const own = new Set([TOKEN]);
  JSON.stringify(ledger, (key, value) => {
    if (/name$|^(number|iban|vatId|value|street|purpose|header)$/i.test(key) && value?.length > 4) {
      own.add(value);
    }
    return value;
  });
  assert.ok(own.size > 100);
  assert.deepEqual([...own].filter((text) => output.includes(text)), []);
  // No id, count or amount: every digit belongs to a version, a duration or an HTTP status.
  const allowed = /sevdesk-mcp [\d.]+|bookkeeping[ _][12](\.0)?|\| \d+\.\d s \||HTTP \d{3}\b/g;
  assert.doesNotMatch(output.replace(allowed, ""), /\d/);
}

Deno.test("the task runs every read tool, changes nothing and tells nothing", async () => {
  await using demo = await serveDemo();
  const before = demo.sim.snapshot();
  const { code, output } = await runTask({
    ...demo.env,
    SEVDESK_TIER: "external",
    SEVDESK_TOOLSETS: "parts",
  });
  assert.equal(code, 0, output);
  const results = resultsOf(output);
  for (const { name } of await listTools({ SEVDESK_TOOLSETS: "all" })) {
    const calls = Object.keys(results).filter((call) => `sevdesk_${call.split(" ")[0]}` === name);
    assert.deepEqual([...new Set(calls.map((call) => results[call]))], ["ok"], name);
  }
  assert.equal(demo.sim.snapshot(), before);
  assert.deepEqual([...new Set(demo.sim.requests.map(({ method }) => method))], ["GET"]);
  assertNoBusinessData(output, demo.sim);

  const documented = await Deno.readTextFile(`${ROOT}/docs/live-check.md`);
  const assumptions = Object.keys(resultsOf(output.replace(/## Tools.*## Not checked/s, "")));
  assert.deepEqual(
    documented.matchAll(/^\| `([a-z\d]+_\w+)`/gm).map(([, name]) => name).toArray().sort(),
    assumptions.filter((name) => name.includes("_")).sort(),
  );

  for (
    const [token, said] of [["", /SEVDESK_API_TOKEN is not set/], ["f".repeat(32), /HTTP 401/]]
  ) {
    const refused = await runTask({ ...demo.env, SEVDESK_API_TOKEN: token });
    assert.equal(refused.code, 2);
    assert.match(refused.output, said);
  }
});

Deno.test("no changing request passes the guard", async () => {
  const sent = [];
  const { fetch } = readOnly(
    BASE,
    (url) => Promise.resolve(new Response(null, { status: sent.push(url) && 200 })),
  );
  for (
    const line of [
      "POST /Contact",
      "PUT /Invoice/1/sendBy",
      "DELETE /Voucher/1",
      "POST /Invoice/1/render",
      "GET /Invoice/1/getPdf",
      "GET /Invoice/1/getPdf?preventSendBy=true&preventSendBy=false",
      "GET /Order/Factory/getNextOrderNumber?useNextNumber=true",
      "GET /CreditNote/1/sendByWithRender",
      "GET /Export/datevCSV",
    ]
  ) {
    const [method, path] = line.split(" ");
    await assert.rejects(fetch(BASE + path, { method }), /only reads/, line);
  }
  await fetch(`${BASE}/Invoice/1/getPdf?preventSendBy=true`, { method: "GET" });
  assert.equal(sent.length, 1);
});

Deno.test("it notices each broken assumption, and tells it from one that is handled", async () => {
  const sim = createDemo({ ignoreFilters: ["orderType"] });
  const invoice = sim.office.addInvoice({
    contact: sim.ledger.contacts.values().next().value,
    positions: [{ price: 10_000 }],
  });
  sim.office.addCreditNote({
    contact: sim.ledger.contacts.values().next().value,
    origin: { kind: "invoice", id: invoice.id },
    positions: [{ price: 1000 }],
  });
  sim.inject({ match: "GET /Part", fault: "rate_limit", retryAfter: 0 });
  const sound = await checkSpoilt(sim);
  assert.ok(sound.passed, sound.report);
  assert.deepEqual([sound.results.order_type_filter, sound.results.rate_limit], [
    "handled",
    "handled",
  ]);

  const { passed, results } = await checkSpoilt(sim, (row, { searchParams }) => {
    if (row.invoiceType === "ER") row.sumNet = "9999999";
    if (row.currency === "USD" && row.paidAmount) row.paidAmount = row.sumGrossForeignCurrency;
    if (row.objectName === "Invoice" && row.id === invoice.id) row.paidAmount = 11.9;
    if (row.objectName === "SevClient") {
      row.addressCountry = { id: "3", objectName: "StaticCountry" };
    }
    if ("propertyIsEInvoice" in row) row.propertyIsEInvoice = "no";
    if (row.objectName === "CheckAccountTransaction") row.status = "999";
    delete row.accountNextInvoice;
    return !(/Voucher$|Log$/.test(row.objectName) && searchParams.has("startDate"));
  });
  assert.equal(passed, false);
  const broken = Object.keys(results).filter((name) => results[name] === "BROKEN");
  assert.deepEqual(broken, [
    "final_invoice_sums",
    "foreign_payments",
    "unpaid_credit_notes",
    "payment_log",
    "template_dates",
    "bank_feed",
    "german_account",
    "voucher_date_filter",
    "payment_log_start",
    "e_invoice_flag",
  ]);
  assert.deepEqual(broken.filter((name) => sound.results[name] !== "holds"), []);
});

Deno.test("a failure is told by its kind, though its message quotes the books", async () => {
  const sim = createDemo({ invoices: 50 });
  sim.inject({ match: "GET /Part", count: Infinity, fault: "error_before" });
  const { passed, report } = await checkSpoilt(sim, (row) => {
    if (row.objectName === "Order") row.sumNet = row.orderNumber;
  });
  assert.equal(passed, false);
  assert.match(report, /\| part_list \| FAILED \| HTTP 500 \|/);
  assert.match(report, /\| order_list \| FAILED \| an answer that is not as documented \|/);
  assert.match(report, /\| contact_list \| ok \|/);
});
