/** Links to records in sevDesk's web app. */
import { productCommand } from "../scripts/support/deno.ts";
import { connectStdio } from "../scripts/support/launch.ts";
import { assert } from "./support/assert.ts";
import { openDemo } from "./support/demo.ts";
import { APPROVE, shorthands } from "./support/session.ts";

const APP = "https://my.sevdesk.de";
const INVOICE = {
  contact: "Nordlicht GmbH",
  positions: [{ name: "Beratung", quantity: 1, price: 95, taxRate: 19 }],
};

Deno.test("a record links to its page, and lists stay without links", async () => {
  await using demo = await openDemo();
  for (
    const [kind, filter, page] of [
      ["invoice", { status: "open", type: "invoice" }, "fi/detail/type/RE"],
      ["invoice", { status: "draft", type: "invoice" }, "fi/edit/type/RE"],
      ["invoice", { type: "cancellation" }, "fi/detail/type/SR"],
      ["credit_note", { status: "paid" }, "cn/detail/type/CN"],
      ["order", { status: "sent", type: "offer" }, "om/detail/type/AN"],
      ["voucher", {}, "ex/detail"],
    ]
  ) {
    const list = await demo.call(`${kind}_list`, { ...filter, limit: 1 });
    const { id, webUrl } = await demo.call("document_get", {
      kind,
      document: `id:${list.items[0].id}`,
    });
    assert.equal(webUrl, `${APP}/${page}/id/${id}`);
    assert.doesNotMatch(JSON.stringify(list), /sevdesk\.de/);
  }
  const { id, webUrl } = await demo.call("contact_get", { contact: INVOICE.contact });
  assert.equal(webUrl, `${APP}/crm/detail/id/${id}`);
});

Deno.test("a write links to what it leaves, unless that is a long batch or nothing", async () => {
  await using demo = await openDemo({ env: { SEVDESK_TIER: "commit" } });
  const first = async (name, args) => (await demo.call(name, args)).items[0];
  const { id, webUrl } = await first("invoice_create", INVOICE);
  assert.equal(webUrl, `${APP}/fi/edit/type/RE/id/${id}`);
  const issued = await first("document_finalize", { kind: "invoice", documents: [`id:${id}`] });
  assert.equal(issued.webUrl, `${APP}/fi/detail/type/RE/id/${id}`);
  const contact = await first("contact_create", { name: "Quellwerk KG" });
  assert.equal(contact.webUrl, `${APP}/crm/detail/id/${contact.id}`);

  const draft = await first("invoice_create", { ...INVOICE, idempotencyKey: "second" });
  const paid = await demo.call("invoice_list", { status: "paid", limit: 11 });
  const documents = paid.items.map((row) => `id:${row.id}`);
  for (
    const [name, args] of [
      ["document_enshrine", { kind: "invoice", documents }],
      ["record_delete", { kind: "invoice", records: [`id:${draft.id}`] }],
    ]
  ) {
    const result = await demo.call(name, args);
    assert.equal(result.status, "done");
    assert.doesNotMatch(JSON.stringify(result), /sevdesk\.de/);
  }
});

Deno.test("the sample company links to nothing", async () => {
  const capabilities = { elicitation: { form: {} } };
  await using server = await connectStdio(productCommand("--demo"), { SEVDESK_TIER: "write" }, {
    capabilities,
  });
  server.client.setRequestHandler("elicitation/create", APPROVE);
  const { text } = shorthands(server.client);
  const created = await text("invoice_create", INVOICE);
  assert.match(created, /status: done/);
  const contact = await text("contact_get", { contact: INVOICE.contact });
  const invoice = await text("document_get", { kind: "invoice", document: "RE-1042" });
  assert.doesNotMatch(created + contact + invoice, /sevdesk\.de/);
});
