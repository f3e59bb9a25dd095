import { assert } from "./support/assert.ts";
import { ids, openSmallBooks, times } from "./support/small_books.ts";

const named = (...documents) => ({ kind: documents[0].kind, documents: ids(documents) });

for (const system of ["2.0", "1.0"]) {
  Deno.test(`on ${system}, every kind is finalized, reset and deleted`, async () => {
    await using books = await openSmallBooks({ sim: { system } });
    const { office, customer: contact } = books;
    const unnumbered = Object.assign(books.creditNote(books.invoice(), { status: 100 }), {
      number: null,
    });
    const dollars = { currency: "USD", exchangeRate: 0.8587, positions: [{ price: 37800 }] };
    const drafts = [
      books.invoice({ status: 100 }),
      unnumbered,
      books.voucher({ ...dollars, status: 50 }),
    ];
    const offer = office.addOrder({ contact, status: 100, positions: [{ price: 100 }] });
    for (const draft of [...drafts, offer]) {
      const { status, gross } = draft;
      const { items: [item] } = await books.call("document_finalize", named(draft));
      assert.ok(draft.status > status && draft.number);
      assert.deepEqual([item.number, draft.gross, draft.locked], [draft.number, gross, null]);
      assert.ok((await books.call("document_finalize", named(draft))).items[0].unchanged);
    }
    for (const draft of drafts) {
      if (draft.currency === "EUR") office.pay(draft);
      await books.call("document_reset", { ...named(draft), to: "draft" });
      const doomed = { kind: draft.kind, records: [draft.id] };
      await books.call("record_delete", doomed);
      assert.ok(!books.ledger.documents[draft.kind].includes(draft));
      assert.ok((await books.call("record_delete", doomed)).items[0].unchanged);
    }
    assert.deepEqual([books.ledger.payments, books.ledger.mails, books.forms.length], [[], [], 10]);
  });
}

Deno.test("finalizing says what can be known about locking, and reports a lock", async () => {
  await using books = await openSmallBooks({ sim: { lockOnFinalize: true } });
  const finalize = () => books.call("document_finalize", named(books.invoice({ status: 100 })));
  const first = await finalize();
  assert.match(first.warnings.join(), /can be set to lock.*API does not show/);
  assert.match(first.preview.irreversible.join(), /locks on finalizing/);
  assert.equal(first.items[0].locked, true);
  assert.match((await finalize()).warnings.join(), /probably locks/);
});

Deno.test("drafts that sevDesk would refuse, and a draft named twice, stop the batch", async () => {
  await using books = await openSmallBooks();
  const draft = (fields) => books.invoice({ status: 100, ...fields });
  const twice = draft({ number: "X-1" });
  const { documents } = named(
    draft({ positions: [{ price: -100 }] }),
    draft({ taxRule: 11 }),
    draft({ type: "WKR" }),
    twice,
  );
  const message = await books.refused("document_finalize", {
    kind: "invoice",
    documents: [...documents, "x-1"],
  });
  assert.match(message, /total is -1.19[^]*no Kleinunternehmer[^]*template[^]*more than once/);
  const voucher = books.voucher({ status: 50, number: null });
  assert.match(await books.refused("document_finalize", named(voucher)), /no receipt number/);
});

Deno.test("resetting frees bank lines, and refuses what is locked, cancelled or revalued", async () => {
  await using books = await openSmallBooks();
  const { invoice, voucher, office, today } = books;
  const paid = invoice({ status: 1000, locked: today });
  const { preview } = await books.call("document_reset", { ...named(paid), to: "open" });
  assert.deepEqual([paid.status, paid.paid, books.ledger.transactions[0].status], [200, 0, 100]);
  assert.match(preview.irreversible[0], /Removes all payments/);

  const [cancelled, credited] = [invoice(), invoice()];
  books.creditNote(credited);
  for (
    const [document, to, expected] of [
      [paid, "draft", /locked.*sevdesk_invoice_cancel/],
      [voucher({ status: 1000, locked: today }), "open", /locked/],
      [voucher({ status: 1000, currency: "USD" }), "open", /revalue/],
      [office.cancel(cancelled), "open", /cancellation is final/],
      [cancelled, "open", /cancelled for good/],
      [credited, "draft", /credit note .* refers to it/],
      [invoice({ status: 100 }), "open", /sevdesk_document_finalize/],
    ]
  ) assert.match(await books.refused("document_reset", { ...named(document), to }), expected);
});

Deno.test("locking a period keeps to it, to the kind and to the toolsets, and names drafts", async () => {
  await using books = await openSmallBooks({ env: { SEVDESK_TOOLSETS: "invoices,credit-notes" } });
  const on = (date, fields) => books.invoice({ date, ...fields });
  const inside = [on("2026-11-01"), on("2026-11-30", { status: 1000 })];
  const credit = books.creditNote(inside[0], { date: "2026-11-05" });
  const draft = on("2026-11-09", { status: 100 });
  const spared = [draft, on("2026-10-31"), on("2026-12-01"), on("2026-11-02", { type: "WKR" })];
  spared.push(books.voucher({ date: "2026-11-03" }));
  const first = await books.call("document_enshrine", { period: "2026-11", kind: "invoice" });
  assert.deepEqual([ids(first.items), ids(first.leftOut), credit.locked], [
    ids(inside),
    [draft.id],
    null,
  ]);
  assert.match(first.preview.irreversible[0], /cannot be undone/);
  const second = await books.call("document_enshrine", { period: "2026-11" });
  assert.deepEqual([ids(second.items), second.alreadyLocked], [[credit.id], 2]);
  assert.ok(
    [...inside, credit].every(({ locked }) => locked) && !spared.some(({ locked }) => locked),
  );
  const third = await books.call("document_enshrine", { period: "2026-11" });
  assert.deepEqual([third.status, third.items, books.forms.length], ["done", [], 2]);

  assert.match(await books.refused("document_enshrine", named(draft)), /it is a draft/);
  for (const args of [{}, { kind: "invoice" }, { ...named(inside[0]), period: "2026" }]) {
    assert.match(await books.refused("document_enshrine", args), /either kind and documents, or/);
  }
  await books.call("document_enshrine", named(spared[1]));
  assert.ok(spared[1].locked);
});

Deno.test("a period of more than 200 documents names a part that fits", async () => {
  await using books = await openSmallBooks();
  times(210, (n) => books.invoice({ date: `2026-11-${10 + Math.floor(n / 30)}` }));
  assert.match(
    await books.refused("document_enshrine", { period: "2026-11" }),
    /210 documents.*Start with period 2026-11-01\.\.2026-11-15/,
  );
});

Deno.test("only drafts, unused contacts and open bank lines are deleted", async () => {
  await using books = await openSmallBooks();
  const [unused, line] = [books.office.addContact({ name: "Alt KG" }), books.line(100)];
  const invoice = books.invoice({ status: 1000 });
  for (
    const [kind, said, expected] of [
      ["invoice", invoice.number, /sevdesk_invoice_cancel/],
      ["contact", "Nordlicht", new RegExp(`used by invoice ${invoice.number}`)],
      ["contact", "Nobody", /No contact matches/],
      ["transaction", books.ledger.payments[0].transactionId, /it is booked/],
    ]
  ) assert.match(await books.refused("record_delete", { kind, records: [said] }), expected);
  await books.call("record_delete", { kind: "contact", records: ["Alt KG"] });
  await books.call("record_delete", { kind: "transaction", records: [line.id] });
  assert.ok(!books.ledger.contacts.includes(unused) && line.deleted);
});

Deno.test("a recurring invoice is started, re-timed, paused and ended, and never catches up", async () => {
  await using books = await openSmallBooks();
  const recurrence = {
    interval: "P0Y1M",
    start: "2026-06-01",
    next: "2026-09-01",
    end: null,
    generates: false,
  };
  const template = books.invoice({ type: "WKR", status: 100, recurrence });
  const schedule = (args) => books.call("invoice_schedule", { templates: ["Nordlicht"], ...args });
  const refused = (args) =>
    books.refused("invoice_schedule", { templates: [template.id], ...args });
  assert.match(await refused({ state: "active" }), /2026-09-01 has passed/);
  assert.match(await refused({ state: "active", nextDate: "2026-12-01" }), /has passed/);
  assert.match(
    await refused({ state: "active", nextDate: "2027-02-01", repeatUntil: "2027-01-01" }),
    /would end/,
  );
  assert.match(await refused({}), /pass state/);

  await schedule({ state: "active", nextDate: "2027-01-01" });
  assert.ok((await schedule({ state: "active", repeat: "monthly" })).items[0].unchanged);
  await schedule({ repeat: "quarterly", repeatUntil: "2027-12-31" });
  const { interval, next, end, generates } = template.recurrence;
  assert.deepEqual([interval, next, end, generates], ["P3M", "2027-01-01", "2027-12-31", true]);
  assert.equal((await schedule({ state: "paused" })).items[0].state, "paused");
  assert.equal(template.recurrence.generates, false);
  await schedule({ state: "ended" });
  assert.deepEqual([template.status, template.gross], [50, 119000]);
  assert.deepEqual(books.ledger.documents.invoice, [template]);
});

for (const sim of [{ lockOnFinalize: true }, { system: "1.0" }]) {
  Deno.test(`an invoice is cancelled, corrected and resent in 2 calls with ${JSON.stringify(sim)}`, async () => {
    await using books = await openSmallBooks({ sim });
    const wrong = books.invoice({ date: "2026-11-20" });
    const positions = [{ name: "Beratung", quantity: 1, price: 900, taxRate: 19 }];
    const args = { invoices: [wrong.number], positions };
    const { items: [item] } = await books.call("invoice_cancel", args);
    await books.call("document_send", {
      kind: "invoice",
      documents: [item.cancellationId, item.draftId],
    });
    const [, cancellation, corrected, ...more] = books.ledger.documents.invoice;
    assert.deepEqual([wrong.cancelled, cancellation.gross, corrected.gross], [
      true,
      -119000,
      107100,
    ]);
    assert.deepEqual([corrected.status, corrected.deliveryDate, more], [200, "2026-11-20", []]);
    assert.equal(books.ledger.mails.length, 2);

    const again = await books.call("invoice_cancel", args);
    assert.deepEqual([again.items[0].cancellationId, books.forms.length], [cancellation.id, 2]);
  });
}

Deno.test("what cannot be cancelled is named with its way out", async () => {
  await using books = await openSmallBooks();
  const { invoice, office } = books;
  const credited = invoice();
  books.creditNote(credited);
  const invoices = ids([
    invoice({ status: 100 }),
    invoice({ status: 750 }),
    credited,
    office.cancel(invoice()),
  ]);
  assert.match(
    await books.refused("invoice_cancel", { invoices }),
    /sevdesk_record_delete[^]*partly paid[^]*refers to it[^]*cancellation itself/,
  );
  const paid = { invoices: [invoice({ status: 1000 }).id], dryRun: true };
  assert.match((await books.call("invoice_cancel", paid)).warnings.join(), /It is paid/);
});

Deno.test("the payment of a wrong invoice reaches the corrected one, as the preview advises", async () => {
  await using books = await openSmallBooks();
  const wrong = books.invoice();
  const transaction = books.office.pay(wrong).transactionId;
  const cancel = { invoices: [wrong.id], correctedDraft: true };
  const { warnings } = await books.call("invoice_cancel", { ...cancel, dryRun: true });
  assert.match(warnings[0], /before cancelling, with sevdesk_document_reset/);
  await books.call("document_reset", { kind: "invoice", documents: [wrong.id], to: "open" });
  const { items: [{ draftId }] } = await books.call("invoice_cancel", cancel);
  await books.call("document_finalize", { kind: "invoice", documents: [draftId] });
  await books.call("payment_book", {
    payments: [{ kind: "invoice", document: draftId, transaction }],
  });
  const moved = books.ledger.payments.filter(({ amount }) => amount !== 0);
  assert.deepEqual(moved.map((row) => [row.documentId, row.amount]), [[
    draftId,
    119000,
  ]]);
});
