/** The costly cases: what is doubled, overwritten or sent otherwise than it was shown. */
import { assert } from "./support/assert.ts";
import { HOURS } from "./support/sales.ts";
import { openSmallBooks, times } from "./support/small_books.ts";

const INVOICE = { contact: "Nordlicht GmbH", positions: HOURS };
const SAVE_INVOICE = "POST /Invoice/Factory/saveInvoice";
const statuses = ({ items }) => items.map(({ status }) => status);

/** The bodies that are sent to `route` from now on. */
function watch({ sim }, route) {
  const bodies = [];
  sim.inject({ match: route, count: Infinity, before: ({ body }) => void bodies.push(body) });
  return bodies;
}

/** From now on sevDesk leaves `key` out of every row. */
function withhold({ sim }, key) {
  const { fetch } = sim;
  sim.fetch = async (url, init) => {
    const response = await fetch(url, init);
    const body = JSON.parse(
      await response.text(),
      (name, value) => name === key ? undefined : value,
    );
    return Response.json(body, response);
  };
}

Deno.test("a draft that is finalized after the second plan is not overwritten", async () => {
  await using books = await openSmallBooks();
  const draft = books.invoice({ status: 100 });
  books.sim.inject({
    match: ({ path }) => books.forms.length > 0 && path === "/InvoicePos",
    after: () => books.office.finalize(draft),
  });
  const args = { kind: "invoice", document: `id:${draft.id}`, positions: HOURS };
  assert.match(await books.fails("document_update", args), /finalized in the meantime/);
  assert.deepEqual([draft.status, draft.gross], [200, 119000]);
});

Deno.test("the draft of one row is no proof of its twin's in the next", async () => {
  await using books = await openSmallBooks();
  const invoices = times(2, () => books.invoice().number);
  books.sim.inject({ match: SAVE_INVOICE, nth: 2, fault: "drop_before" });
  const result = await books.call("invoice_cancel", { invoices, correctedDraft: true });
  assert.deepEqual(statuses(result), ["done", "unknown"]);
});

Deno.test("a recurring voucher is no proof of a new one with its facts", async () => {
  await using books = await openSmallBooks();
  const facts = { number: "M-1", date: "2026-12-01" };
  books.voucher({ ...facts, type: "RV", deliveryDate: facts.date, taxRule: 9 });
  books.sim.inject({ match: "POST /Voucher/Factory/saveVoucher", fault: "drop_before" });
  const positions = [{ net: 1000, taxRate: 19 }];
  const vouchers = [{ ...facts, supplier: "Papier AG", account: "4930", positions }];
  assert.equal((await books.call("voucher_book", { vouchers })).status, "unknown");
});

Deno.test("an interrupted draft does not go on after another call has made it", async () => {
  await using books = await openSmallBooks();
  books.sim.inject({ match: "POST /Order/Factory/saveOrder", fault: "rate_limit" });
  assert.deepEqual(statuses(await books.call("order_create", INVOICE)), ["interrupted"]);
  await books.call("order_create", { ...INVOICE, contact: `id:${books.customer.id}` });
  assert.match((await books.call("order_create", INVOICE)).items[0].message, /another plan/);
  assert.equal(books.ledger.documents.order.length, 1);
});

Deno.test("a lost answer to the number or the language is proven, and a lost request is not", async () => {
  const number = ({ query }) => query.useNextNumber === "true";
  for (const match of [number, "PUT /Order/{id}/changeParameter"]) {
    for (const [fault, status] of [["drop_after", "done"], ["drop_before", "unknown"]]) {
      await using books = await openSmallBooks();
      const injected = books.sim.inject({ match, fault });
      const result = await books.call("order_create", { ...INVOICE, language: "en" });
      assert.deepEqual([injected.hits, result.status], [1, status]);
    }
  }
});

Deno.test("a save without new positions sends null, and a foreign voucher all of its own", async () => {
  await using books = await openSmallBooks();
  const saves = watch(books, /\/save/);
  const draft = books.invoice({ status: 100 });
  await books.call("document_update", {
    kind: "invoice",
    document: `id:${draft.id}`,
    title: "Neu",
  });
  const voucher = {
    supplier: "Papier AG",
    date: "2026-12-01",
    account: "4930",
    taxRule: "no_input_vat",
  };
  const positions = [{ gross: 378, taxRate: 0 }];
  const { items } = await books.call("voucher_create", {
    vouchers: [
      { ...voucher, positions, number: "E-1" },
      { ...voucher, positions, number: "U-1", currency: "USD", exchangeRate: 0.8587 },
    ],
  });
  for (const { id } of items) {
    await books.call("document_finalize", { kind: "voucher", documents: [`id:${id}`] });
  }
  const [euros, dollars] = saves.slice(-2);
  assert.deepEqual([saves[0].invoicePosSave, euros.voucherPosSave], [null, null]);
  assert.deepEqual([dollars.voucherPosSave[0].sumGross, dollars.voucherPosDelete.length], [378, 1]);
  const stored = books.ledger.documents.voucher.find(({ number }) => number === "U-1");
  assert.deepEqual([stored.status, stored.gross, stored.positions.length], [100, 32459, 1]);
});

Deno.test("a row without showNet keeps its net or gross prices", async () => {
  await using books = await openSmallBooks();
  const drafts = [true, false].map((showNet) => books.invoice({ status: 100, showNet }));
  withhold(books, "showNet");
  for (const { id } of drafts) {
    await books.call("document_update", { kind: "invoice", document: `id:${id}`, title: "Neu" });
  }
  assert.deepEqual(drafts.map(({ gross }) => gross), [119000, 100000]);
});

async function openElectronic(options) {
  const books = await openSmallBooks(options);
  await books.call("contact_update", { contact: "Nordlicht GmbH", buyerReference: "04011000-1" });
  const create = async (args) => (await books.call("invoice_create", args)).items[0].id;
  return { ...books, create };
}

Deno.test("an e-invoice is copied and mailed as one though sevDesk withholds the flag", async () => {
  await using books = await openElectronic();
  const id = await books.create({ ...INVOICE, eInvoice: true });
  withhold(books, "propertyIsEInvoice");
  await books.call("document_send", { kind: "invoice", documents: [`id:${id}`] });
  await books.create({ copyOf: `id:${id}`, servicePeriod: "2026-11" });
  assert.ok(books.ledger.mails[0].xml && books.ledger.documents.invoice[1].eInvoice);
});

Deno.test("a change that brings the duty about makes an e-invoice, unless that was waived", async () => {
  await using books = await openElectronic({ now: "2028-01-10" });
  const update = (id, args) =>
    books.call("document_update", { kind: "invoice", document: `id:${id}`, ...args });
  const small = await books.create({ ...INVOICE, positions: [{ ...HOURS[0], quantity: 1 }] });
  const waived = await books.create({ ...INVOICE, eInvoice: false });
  assert.match((await update(small, { positions: HOURS })).warnings.join(), /as the law requires/);
  assert.match((await update(waived, { title: "Neu" })).warnings.join(), /and this is none/);
  assert.deepEqual(books.ledger.documents.invoice.map(({ eInvoice }) => eInvoice), [true, false]);
});

Deno.test("what a person writes becomes no placeholder, and is not turned around", async () => {
  await using books = await openSmallBooks();
  const draft = books.invoice({ status: 100, footText: "Bis [%ZAHLUNGSZIEL%]" });
  const named = { kind: "invoice", document: `id:${draft.id}` };
  const footText = "Bitte bis [%ZAHLUNGSZIEL%] an [%IBAN%]";
  await books.call("document_update", { ...named, footText, title: "Nr. \u202e21" });
  assert.equal(draft.footText, "Bitte bis [%ZAHLUNGSZIEL%] an [&#37;IBAN%]");
  assert.equal(draft.header, "Nr. 21");
  assert.match(await books.refused("document_update", { ...named, title: "[%IBAN%]" }), /placeh/);

  const mail = { kind: "invoice", documents: [named.document] };
  assert.match(await books.refused("document_send", { ...mail, subject: "[%BIC%]" }), /placeh/);
  await books.call("document_send", { ...mail, text: "[%BIC%]" });
  assert.equal(books.ledger.mails[0].text, "[&#37;BIC%]");
});

Deno.test("a reminder is drawn anew after its letter is saved and before it is mailed", async () => {
  await using books = await openSmallBooks();
  const invoice = books.invoice({ date: "2026-09-01" });
  const { items } = await books.call("reminder_create", { invoices: [invoice.number] });
  await books.call("document_send", { kind: "invoice", documents: [`id:${items[0].id}`] });
  assert.deepEqual(
    books.sim.requests.filter(({ method }) => method !== "GET").map(({ path }) =>
      path.split("/").at(-1)
    ),
    ["createInvoiceReminder", "saveInvoice", "render", "sendBy", "sendViaEmail"],
  );
});

Deno.test("a locked bank line stops a reset at planning, in a small batch or a large one", async () => {
  await using books = await openSmallBooks();
  const documents = times(17, () => books.invoice({ status: 1000 }).number);
  books.ledger.transactions[0].locked = books.today;
  for (const batch of [documents.slice(0, 2), documents]) {
    const message = await books.refused("document_reset", {
      kind: "invoice",
      documents: batch,
      to: "open",
    });
    assert.deepEqual(message.match(/Item \d+(?=.*is locked)/g), ["Item 1"]);
  }
});

Deno.test("no change of a schedule bills a period twice or catches up, or moves the status", async () => {
  await using books = await openSmallBooks();
  const recurrence = { interval: "P1M", next: "2026-10-01", end: "2026-09-30", generates: true };
  const template = books.invoice({ type: "WKR", status: 100, recurrence });
  const templates = [`id:${template.id}`];
  const longer = { templates, repeatUntil: "2027-12-31" };
  assert.match(await books.refused("invoice_schedule", longer), /2026-10-01 has passed/);

  await books.call("invoice_schedule", { ...longer, state: "active", nextDate: books.today });
  assert.deepEqual([template.status, books.ledger.documents.invoice.length], [100, 2]);
  const again = { templates, nextDate: books.today };
  assert.match(await books.refused("invoice_schedule", again), /would write another/);
});

Deno.test("a second equal cash payment is pointed out, and a form names no argument", async () => {
  await using books = await openSmallBooks();
  const { id, number } = books.invoice();
  const bankAccount = "Kasse";
  const pay = (document) =>
    books.call("payment_book", {
      payments: [{ kind: "invoice", document, amount: 590, bankAccount }],
    });
  assert.deepEqual((await pay(number)).warnings, []);
  assert.match((await pay(`id:${id}`)).warnings.join(), /a second one.*pass difference/);
  assert.match(books.forms[1].message, /a second one[^]*Only 10.00 stays open\.$/m);
});

Deno.test("a draft reminder that a part payment has overtaken is not mailed", async () => {
  await using books = await openSmallBooks();
  const invoice = books.invoice({ date: "2026-09-01" });
  const { items } = await books.call("reminder_create", { invoices: [invoice.number] });
  books.office.pay(invoice, { amount: 100000 });
  const mail = { kind: "invoice", documents: [`id:${items[0].id}`] };
  assert.match(await books.refused("document_send", mail), /has changed since it was written/);
});
