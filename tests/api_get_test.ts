import * as fc from "fast-check";
import { assert } from "./support/assert.ts";
import { createDemo } from "./support/demo.ts";
import { check } from "./support/property.ts";
import { openSession } from "./support/session.ts";

/** Not `openDemo`: a model's own requests need not fit the API description. */
async function open() {
  const sim = createDemo({ invoices: 150 });
  const draft = sim.ledger.documents.invoice.find((row) => row.status === 100 && row.type === "RE");
  return { ...await openSession({ fetch: sim.fetch }), sim, id: draft.id };
}

Deno.test("api_get reads records and known paths, however they are spelled", async () => {
  await using demo = await open();
  const list = await demo.call("api_get", {
    path: "Invoice?status=1000",
    query: { embed: "contact" },
  });
  assert.deepEqual([list.objects.length, list.hasMore, list.total > 100], [20, true, true]);
  assert.ok(list.objects.every((row) => row.status === "1000" && !("sevClient" in row)));
  assert.ok((await demo.call("api_get", { path: "/TextTemplate" })).objects.length > 0);
  const odd = await demo.call("api_get", { path: `//invoice/9/%2e%2e/${demo.id}/GETPOSITIONS/` });
  assert.equal(odd.path, `/Invoice/${demo.id}/getPositions`);
  assert.match(await demo.fails("api_get", { path: "/Invoice?limit=100" }), /limit is 50000/);
});

Deno.test("api_get strips secrets", async () => {
  const user = { id: "1", apiToken: "a", nested: [{ password: "b", sevClient: { iban: "c" } }] };
  await using session = await openSession({ fetch: () => Response.json({ objects: [user] }) });
  const { objects } = await session.call("api_get", { path: "/SevUser/1" });
  assert.deepEqual(objects, [{ id: "1", nested: [{}] }]);
});

Deno.test("api_get refuses GETs that act, sends nothing, and names the tool to use", async () => {
  await using demo = await open();
  const refusals = {
    document_render: [
      "/Invoice/1/getPdf",
      "/invoice/1/GETPDF",
      "/Invoice/1/%67etPdf",
      "/Contact/../Order/1//getPdf",
      "/Invoice/1/getPdf?preventSendBy=true&preventSendBy=false",
      "/Invoice/1%2FgetPdf",
      "/Invoice/1?embed=pdf",
      "/CreditNote/1/sendByWithRender",
    ],
    invoice_cancel: ["/Invoice/1/cancel"],
    invoice_create: ["/Invoice/Factory/getNextInvoiceNumber"],
    export_create: [
      "/Export/datevCSV",
      "/export/pebe",
      "/Progress/generateDownloadHash",
      "/Export",
    ],
    ledger_summarize: ["/Report/invoicelist"],
    coverage_get: [
      "/Invoice/1/getSomethingNew",
      "/Invoice/1?_method=DELETE",
      "/Invoice/1%3F/x",
      "https://example.com/Invoice",
      "/Invoice/{id}",
      "/Invoice/1\\x",
    ],
  };
  for (const [tool, paths] of Object.entries(refusals)) {
    for (const path of paths) {
      assert.match(await demo.fails("api_get", { path }), new RegExp(`sevdesk_${tool}`), path);
    }
  }
  assert.deepEqual(demo.sim.requests, []);
});

Deno.test("no path that api_get accepts changes the books", async () => {
  await using demo = await open();
  const piece = fc.constantFrom(
    "",
    ".",
    "..",
    "%2e%2e",
    "%252e%252e",
    "Invoice",
    "invoice",
    "Order",
    "Factory",
    "Export",
    demo.id,
    "getPdf",
    "%67etPdf",
    "cancel",
    "getPositions",
    "getNextInvoiceNumber",
    "datevCSV",
    "?",
    "#",
    "%3F",
    ";",
    "\t",
  );
  const paths = fc.tuple(
    fc.constantFrom("", "/Invoice", `/Invoice/${demo.id}`),
    fc.array(piece, { maxLength: 4 }),
    fc.constantFrom(
      "",
      "?useNextNumber=true",
      "?enshrine=1",
      "?preventSendBy=true&preventSendBy=0",
    ),
  ).map(([start, pieces, query]) => [start, ...pieces].join("/") + query);
  const before = demo.sim.snapshot();
  await check(
    fc.asyncProperty(paths, async (path) => {
      const { content } = await demo.raw("api_get", { path, query: { limit: 1 } });
      assert.doesNotMatch(content[0].text, /Internal error/);
    }),
    400,
  );
  assert.ok(demo.sim.requests.length > 20, "enough paths must pass for this to prove anything");
  assert.equal(demo.sim.snapshot(), before);
});
