import { assert } from "./support/assert.ts";
import { ids, openSmallBooks } from "./support/small_books.ts";

const sending = (document, rest) => ({ kind: document.kind, documents: [document.id], ...rest });

Deno.test("a draft of each kind is finalized and mailed under its number", async () => {
  await using books = await openSmallBooks();
  const { office, customer: contact, ledger } = books;
  const drafts = [
    books.invoice({ status: 100, header: "Invoice" }),
    books.creditNote(books.invoice(), { status: 100 }),
    office.addOrder({ contact, status: 100, positions: [{ price: 100 }] }),
  ];
  for (const draft of drafts) await books.call("document_send", sending(draft));
  assert.deepEqual(
    ledger.mails.map(({ to, subject, xml }) => [to, subject, xml]),
    ["Invoice", "Rechnungskorrektur", "Angebot"].map((noun, index) => [
      "rechnung@nordlicht.example",
      `${noun} ${drafts[index].number} – ${ledger.company.name}`,
      false,
    ]),
  );
  assert.ok(drafts.every(({ status }) => status === 200));
});

Deno.test("the form shows every recipient and marks those not on file; text stays text", async () => {
  await using books = await openSmallBooks();
  const invoice = books.invoice();
  const copies = { cc: ["Rechnung@nordlicht.example", "a@x.example"], bcc: ["b@y.example"] };
  const words = { subject: "Nr. {number} $&", text: "<img src=x>\n{number}" };
  const { preview } = await books.call("document_send", sending(invoice, { ...copies, ...words }));
  assert.equal(preview.items[0].notOnFile, "a@x.example, b@y.example");
  assert.match(books.forms[0].message, /Not on file for Nordlicht GmbH: a@x.example, b@y.example/);
  const [{ cc, bcc, subject, text }] = books.ledger.mails;
  assert.deepEqual([cc, bcc], [copies.cc.join(), "b@y.example"]);
  assert.deepEqual([subject, text], [
    `Nr. ${invoice.number} $&`,
    `&lt;img src=x&gt;<br>${invoice.number}`,
  ]);
  const again = await books.call("document_send", sending(invoice, { dryRun: true }));
  assert.match(again.warnings.join(), /mailed before/);
});

Deno.test("nothing adds a header or a recipient, from arguments or from the books", async () => {
  await using books = await openSmallBooks();
  const invoice = books.invoice();
  for (
    const args of [
      { to: "a@x.example\r\nBcc: b@y.example" },
      { to: "a@x.example,b@y.example" },
      { cc: ["A <a@x.example>"] },
      { bcc: ["a@x.example;b@y.example"] },
      { subject: "Hi\nBcc: b@y.example" },
      { subject: "Hi\u2028there" },
      { subject: "=?utf-8?B?SGk=?=" },
    ]
  ) assert.match(await books.refused("document_send", sending(invoice, args)), /must be one/);
  const contacts = [{ email: "a@x.example, b@y.example" }, {}]
    .map((fields) => books.office.addContact({ name: "Andere KG", ...fields }));
  const documents = ids(contacts.map((contact) => books.invoice({ contact })));
  assert.match(
    await books.refused("document_send", { kind: "invoice", documents }),
    /Item 1: .*not one e-mail address[^]*Item 2: .*no e-mail address/,
  );
  await books.call("document_send", sending(books.invoice({ number: "7\r\nBcc: b@y.example" })));
  assert.doesNotMatch(books.ledger.mails[0].subject, /[\r\n]/);
});

Deno.test("an e-invoice goes out as XML, and no other can", async () => {
  await using books = await openSmallBooks();
  const electronic = books.invoice({ eInvoice: true });
  await books.call("document_send", sending(electronic));
  await books.call("document_send", sending(electronic, { attach: "pdf" }));
  assert.deepEqual(books.ledger.mails.map(({ xml }) => xml), [true, false]);
  const plain = sending(books.invoice(), { attach: "xml" });
  assert.match(await books.refused("document_send", plain), /no e-invoice/);
});

Deno.test("a refused mail reports the finalized invoice, and a lost answer sends no second", async () => {
  await using books = await openSmallBooks();
  const draft = books.invoice({ status: 100 });
  const send = (fault, idempotencyKey) => {
    books.sim.inject({ match: "POST /Invoice/{id}/sendViaEmail", fault });
    return books.call("document_send", sending(draft, { idempotencyKey }));
  };
  const refused = await send("refusal", "1");
  assert.deepEqual([refused.status, refused.items[0].number], ["partial", draft.number]);
  assert.equal((await send("drop_after", "2")).status, "done");
  // The first mail has marked the invoice, so the books cannot show a second.
  assert.equal((await send("drop_before", "3")).status, "unknown");
  assert.equal(books.ledger.mails.length, 1);
});

Deno.test("a reminder of an invoice that has been paid since is not sent", async () => {
  await using books = await openSmallBooks();
  const invoice = books.invoice();
  const reminder = books.office.remind(invoice);
  books.office.pay(invoice);
  assert.match(await books.refused("document_send", sending(reminder)), /no longer open/);
});

const DAY = 24 * 3_600_000;

async function draftReminder(books, fields) {
  const invoice = books.invoice({ date: "2026-10-01", ...fields });
  const { items: [{ id }] } = await books.call("reminder_create", { invoices: [invoice.id] });
  return { invoice, reminder: { kind: "invoice", id } };
}

Deno.test("the person is warned of a reminder whose invoice has an unbooked payment", async () => {
  const form = ({ message }) => ({
    action: "accept",
    content: { approve: !/certain payment/.test(message) },
  });
  await using books = await openSmallBooks({ form });
  const { invoice, reminder } = await draftReminder(books);
  books.line(invoice.gross, { purpose: invoice.number, name: "Nordlicht GmbH" });
  const { status, warnings } = await books.call("document_send", sending(reminder));
  assert.deepEqual([status, books.ledger.mails], ["declined", []]);
  assert.match(warnings.join(), /certain payment.*sevdesk_payment_book/);
});

Deno.test("a draft reminder is sent up to its deadline, and after it only a copy", async () => {
  await using books = await openSmallBooks();
  const { reminder: timely } = await draftReminder(books);
  const late = [await draftReminder(books), await draftReminder(books, { header: "Invoice" })];
  books.advance(7 * DAY);
  await books.call("document_send", sending(timely));
  books.advance(DAY);
  for (const { reminder } of late) {
    assert.match(
      await books.refused("document_send", sending(reminder)),
      /deadline, 2026-12-22, has passed.*sevdesk_record_delete.*sevdesk_reminder_create/,
    );
  }
  const copy = await books.call("document_send", sending(timely, { idempotencyKey: "copy" }));
  assert.match(copy.warnings.join(), /deadline, 2026-12-22, has passed/);
  assert.equal(books.ledger.mails.length, 2);
});

Deno.test("a reminder is not sent to the former customer of its invoice", async () => {
  await using books = await openSmallBooks();
  const { invoice, reminder } = await draftReminder(books);
  const address = { street: "Weg 1", zip: "20095", city: "Hamburg" };
  books.office.addContact({ name: "Beta GmbH", address });
  await books.call("document_reset", sending(invoice, { to: "draft" }));
  await books.call("document_update", { kind: "invoice", document: invoice.id, contact: "Beta" });
  await books.call("document_finalize", sending(invoice));
  assert.match(
    await books.refused("document_send", sending(reminder)),
    /addressed to Nordlicht GmbH, and its invoice to Beta GmbH.*sevdesk_record_delete/,
  );
});
