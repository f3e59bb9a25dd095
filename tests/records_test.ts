/** The tools that read one record, and the reference data. */
import { formatMoney } from "../src/core/money.ts";
import { assert } from "./support/assert.ts";
import { openDemo } from "./support/demo.ts";

const bytesOf = ({ content }) =>
  Uint8Array.fromBase64(content[1].resource?.blob ?? content[1].data);
const textOf = (result) => new TextDecoder().decode(bytesOf(result));

Deno.test("account_get tells the regime, the system and what the server may do", async () => {
  await using demo = await openDemo({ sim: { invoices: 0, smallBusiness: true, system: "1.0" } });
  const { company, taxRegime, systemVersion, server } = await demo.call("account_get");
  assert.equal(company.name, demo.sim.ledger.company.name);
  assert.deepEqual([taxRegime, systemVersion, server.tier], ["small_business", "1.0", "read"]);
});

for (const system of ["2.0", "1.0"]) {
  Deno.test(`each reference table is a tool answer and a resource, on ${system}`, async () => {
    await using demo = await openDemo({ sim: { invoices: 50, system } });
    const listed = await demo.client.listResources();
    const resources = listed.resources.filter(({ uri }) => uri.startsWith("sevdesk:"));
    assert.equal(resources.length, 10);
    for (const { name, uri } of resources) {
      const rows = await demo.walk("reference_lookup", { type: name });
      assert.ok(
        rows.length > 0 && rows.every((row) => row.id && typeof row.name === "string"),
        name,
      );
      assert.deepEqual(
        JSON.parse((await demo.client.readResource({ uri })).contents[0].text),
        rows,
      );
    }
    const found = await demo.call("reference_lookup", { type: "booking_accounts", text: "4930" });
    assert.match(found.items[0].name, /Büro/);
  });
}

Deno.test("a contact is found by id, number or name, and several matches are listed", async () => {
  await using demo = await openDemo({ sim: { invoices: 0 } });
  const { office } = demo.sim;
  const contact = office.addContact({ name: "Müller Bau GmbH", email: "post@example.com" });
  const person = office.addContact({ firstName: "Erika", lastName: "Müller" });
  for (const said of [Number(contact.id), `id:${contact.id}`, contact.number, "MUELLER BAU"]) {
    const found = await demo.call("contact_get", { contact: said });
    assert.deepEqual([found.id, found.channels[0].value], [contact.id, "post@example.com"]);
  }
  assert.equal((await demo.call("contact_get", { contact: "Müller Erika" })).type, "person");
  const message = await demo.fails("contact_get", { contact: "Müller" });
  assert.ok(message.includes(`id ${contact.id}`) && message.includes(`id ${person.id}`), message);
});

Deno.test("document_get gives positions, payments and related documents", async () => {
  await using demo = await openDemo({ sim: { system: "migrated" } });
  const { documents, payments } = demo.sim.ledger;
  const get = ({ kind, id }) => demo.call("document_get", { kind, document: `id:${id}` });
  const samples = Object.values(documents)
    .flatMap((rows) => [...new Map(rows.map((row) => [`${row.type}${row.status}`, row])).values()]);
  for (const document of samples) {
    const shown = await get(document);
    assert.equal(shown.gross, formatMoney(document.gross));
    assert.equal(shown.date, document.date);
    assert.equal(shown.positions.length, document.positions.length);
    const paid = payments.filter((row) =>
      row.kind === document.kind && row.documentId === document.id && row.amount
    );
    assert.deepEqual(
      shown.payments.map((row) => row.transactionId),
      paid.map((row) => row.transactionId),
    );
  }
  const cancelled = await get(documents.invoice.find((row) => row.cancelled));
  assert.equal(cancelled.status, "cancelled");
  assert.ok(cancelled.related.some((row) => row.type === "cancellation"));
  const dollars = await get(documents.voucher.find((row) => row.foreign?.gross === 37800));
  assert.deepEqual([dollars.gross, dollars.foreign.gross, dollars.foreign.currency], [
    "324.59",
    "378.00",
    "USD",
  ]);
  assert.match((await get(documents.voucher[0])).positions[0].account, /^\d{4} \w/);
  assert.match(
    await demo.fails("document_get", { kind: "order", document: 9 }),
    /sevdesk_order_list/,
  );
});

Deno.test("rendering gives the file and never changes a document", async () => {
  await using demo = await openDemo({ sim: { lockOnFinalize: true } });
  const { documents } = demo.sim.ledger;
  const before = demo.sim.snapshot();
  const render = ({ kind, id }, format) =>
    demo.raw("document_render", { kind, document: `id:${id}`, format });
  const pdf = await demo.raw("document_render", { kind: "invoice", document: "re-1042" });
  assert.match(textOf(pdf), /^%PDF-.*RE-1042/s);
  assert.match(pdf.structuredContent.fileName, /^RE-1042.*\.pdf$/);
  for (const kind of ["invoice", "order"]) {
    const draft = documents[kind].find((row) =>
      row.status === 100 && row.type !== "WKR" && !row.eInvoice
    );
    assert.match(textOf(await render(draft)), /^%PDF-/);
  }
  const electronic = documents.invoice.find((row) => row.eInvoice && row.status > 100);
  assert.match(textOf(await render(electronic, "xml")), /CrossIndustryInvoice/);
  const plain = documents.invoice.find((row) => !row.eInvoice);
  assert.match((await render(plain, "xml")).content[0].text, /not a finalized e-invoice/);
  const bare = documents.voucher.find((row) => !row.fileId);
  assert.match((await render(bare)).content[0].text, /no file is attached/);
  assert.equal(demo.sim.snapshot(), before);
});

Deno.test("a JPEG receipt from Bäckerei Nord A/S gets a safe name and its own extension", async () => {
  await using demo = await openDemo();
  const [{ id }] = (await demo.call("voucher_list", { contact: "Bäckerei Nord A/S" })).items;
  const result = await demo.raw("document_render", { kind: "voucher", document: `id:${id}` });
  assert.match(result.structuredContent.fileName, /^[^/\\]*Bäckerei_Nord_A_S\.jpg$/);
  assert.deepEqual([...bytesOf(result).subarray(0, 2)], [0xff, 0xd8]);
});
