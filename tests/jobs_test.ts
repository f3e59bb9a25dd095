/**
 * Whole jobs on the demo company, done as a model does them: from what the person said, with
 * nothing but the answers. Each pins its calls and approvals, and checks the books afterwards.
 */
import { assert } from "./support/assert.ts";
import { openDemo } from "./support/demo.ts";
import { booked, cents, sum } from "./support/figures.ts";
import { makeFolders } from "./support/folders.ts";
import { pdf } from "../scripts/support/samples/receipts.js";
import { assertHas } from "./support/sales.ts";

function job(name, [calls, approvals], work) {
  Deno.test(`${name}: ${calls} call(s), ${approvals} approval(s)`, async () => {
    await using folders = await makeFolders();
    await using demo = await openDemo({ env: { SEVDESK_TIER: "external", ...folders.env } });
    const { ledger, office } = demo.sim;
    const mailed = ledger.mails.length;
    let made = 0;
    await work({
      async call(tool, args) {
        made++;
        const result = await demo.call(tool, args);
        if (result.preview) assert.equal(result.status, "done", tool);
        return result;
      },
      ledger,
      office,
      folders,
      /** A document of the books, by id or number. */
      find: (kind, said) =>
        ledger.documents[kind].find(({ id, number }) => [id, number].includes(said)),
      contact: (name) => ledger.contacts.find((row) => row.name === name),
      mails: () => ledger.mails.slice(mailed),
      forms: demo.forms,
    });
    assert.deepEqual([made, demo.forms.length], [calls, approvals]);
  });
}

const ids = (items) => items.map(({ id }) => id);
const send = (call, ...documents) => call("document_send", { kind: "invoice", documents });
const paymentsOn = ({ payments }, { kind, id }) =>
  payments.filter((row) => row.kind === kind && row.documentId === id);

job("invoice a new EU client and mail it", [2, 2], async ({ call, find, ledger, mails }) => {
  const { items: [draft] } = await call("invoice_create", {
    newContact: {
      name: "Bruma Digital SL",
      street: "Calle Ejemplo 1",
      zip: "28013",
      city: "Madrid",
      country: "Spain",
      email: "pagos@bruma.example",
      vatId: "es b9999 9999",
    },
    positions: [{ name: "Consulting", quantity: 10, unit: "hours", price: 120 }],
    taxRule: "eu_service",
    language: "en",
  });
  const { items: [sent] } = await send(call, draft.id);

  const [invoice, client] = [find("invoice", sent.number), ledger.contacts.at(-1)];
  assertHas(client, { name: "Bruma Digital SL", vatId: "ESB99999999" });
  assert.equal(client.addresses[0].country, "es");
  assertHas(invoice, { contactId: client.id, status: 200, taxRule: 21, tax: 0, gross: 1200_00 });
  assert.match(invoice.taxText, /Steuerschuldnerschaft des Leistungsempfängers.*ESB99999999/);
  assert.deepEqual(mails().map(({ to, subject }) => [to, subject]), [
    ["pagos@bruma.example", `Invoice ${sent.number} – Studio Elbfeder`],
  ]);
});

job("cancel, correct and resend an invoice", [2, 2], async ({ call, find, mails }) => {
  const wrong = find("invoice", "RE-1236");
  const { items: [{ cancellationId, draftId }] } = await call("invoice_cancel", {
    invoices: ["RE-1236"],
    positions: [{ name: "Webentwicklung", quantity: 10 }],
  });
  await send(call, cancellationId, draftId);

  const { contactId, deliveryDate, costCentreId } = wrong;
  assert.ok(wrong.cancelled);
  assertHas(find("invoice", cancellationId), { type: "SR", gross: -wrong.gross });
  assertHas(find("invoice", draftId), {
    ...{ contactId, deliveryDate, costCentreId },
    status: 200,
    net: 10 * 105_00,
  });
  assert.deepEqual(mails().map(({ document }) => document.id), [cancellationId, draftId]);
  assert.equal(new Set(mails().map(({ to }) => to)).size, 1);
});

job("turn an offer into an advance invoice", [3, 2], async ({ call, find }) => {
  const offers = await call("order_list", { contact: "Nordlicht", status: "accepted" });
  const offer = find("order", offers.items[0].id);
  const { items: [{ id }] } = await call("invoice_create", {
    order: offer.number,
    billAs: "advance",
    billPercent: 30,
  });
  await call("document_finalize", { kind: "invoice", documents: [id] });

  const net = Math.round(offer.net * 0.3);
  assertHas(find("invoice", id), { type: "AR", status: 200, contactId: offer.contactId, net });
  assert.equal(offer.status, 750);
});

job("raise a retainer and bill it quarterly", [3, 2], async ({ call, find, ledger }) => {
  const invoices = ledger.documents.invoice.length;
  const { items: [listed] } = await call("invoice_list", {
    type: "template",
    contact: "Nordlicht",
  });
  assertHas(listed, { title: "Wartungsvertrag", repeat: "monthly", nextDate: "2027-01-01" });
  const positions = [{ quantity: 3, price: 179 }];
  await call("document_update", { kind: "invoice", document: listed.id, positions });
  await call("invoice_schedule", { templates: [listed.id], repeat: "quarterly" });

  const template = find("invoice", listed.id);
  assertHas(template, { type: "WKR", status: 200, net: 537_00 });
  assert.deepEqual(template.positions.map(({ name }) => name), ["Wartung und Hosting"]);
  assertHas(template.recurrence, { interval: "P3M", next: "2027-01-01", generates: true });
  assert.equal(ledger.documents.invoice.length, invoices);
});

job("book a USD subscription through to paid", [2, 1], async (books) => {
  const { call, find, ledger, office, folders } = books;
  const text = "Pixelharbor Inc.\nInvoice PH-20417\nDate 2026-12-10\nTeam plan 378.00 USD";
  await folders.write("in/pixelharbor.pdf", pdf({ text }));
  const line = office.addTransaction({
    accountId: ledger.bankAccounts[0].id,
    date: "2026-12-12",
    amount: -326_10,
    name: "PIXELHARBOR INC",
    purpose: "Kartenzahlung PH-20417",
  });
  const { items: [read] } = await call("receipt_parse", { files: ["."] });
  assert.match(read.text, /378\.00 USD/);
  assert.equal(read.bankLine.confidence, "possible");
  const { items: [{ id }] } = await call("voucher_book", {
    vouchers: [{
      ...read.proposal,
      transaction: read.bankLine.id,
      number: "PH-20417",
      date: "2026-12-10",
      currency: "USD",
      positions: [{ gross: 378, taxRate: 0 }],
    }],
  });

  const voucher = find("voucher", id);
  assertHas(voucher, { status: 1000, taxRule: 12, currency: "USD", gross: 326_10 });
  assert.equal(voucher.positions[0].account, "4964");
  assert.equal(ledger.files.find((file) => file.id === voucher.fileId).mime, "application/pdf");
  assertHas(line, { status: 400, assigned: -326_10 });
});

job("move a paid voucher to the right account", [1, 1], async ({ call, find, ledger }) => {
  const voucher = find("voucher", "PA-2026-72471");
  const kept = () => {
    const { status, net, tax, payDate, fileId } = voucher;
    const payments = paymentsOn(ledger, voucher).map((row) => [row.amount, row.transactionId]);
    return { status, net, tax, payDate, fileId, payments };
  };
  const before = kept();
  await call("voucher_book", { vouchers: [{ voucher: voucher.number, account: "Werbekosten" }] });

  assert.deepEqual(voucher.positions.map(({ account }) => account), ["4600"]);
  assert.deepEqual([kept(), before.status], [before, 1000]);
});

job("settle three invoices from one transfer with Skonto", [2, 1], async (books) => {
  const { call, contact, ledger, office } = books;
  const invoices = [1000_00, 333_33, 555_55].map((price, index) =>
    office.addInvoice({
      contact: contact("Müller & Söhne KG"),
      number: `RE-130${index}`,
      date: "2026-12-07",
      skontoPercent: 2,
      skontoDays: 10,
      positions: [{ price }],
    })
  );
  const line = office.addTransaction({
    accountId: ledger.bankAccounts[0].id,
    date: "2026-12-14",
    amount: 2202_81,
    name: "MUELLER UND SOEHNE KG",
    purpose: "RE-1300 RE-1301 RE-1302 abzgl. 2% Skonto",
  });
  const { items } = await call("transaction_match", { confidence: "certain" });
  const { transactionId, documents } = items.find(({ amount }) => amount === "2202.81");
  await call("payment_book", {
    payments: documents.map(({ kind, id, amount, difference }) => (
      { transaction: transactionId, kind, document: id, amount, difference }
    )),
  });

  assert.deepEqual(
    invoices.flatMap((invoice) => paymentsOn(ledger, invoice)).map((row) => [row.amount, row.type]),
    [[1166_20, "CB"], [388_73, "CB"], [647_88, "CB"]],
  );
  assert.deepEqual([...invoices, line].map(({ status }) => status), [1000, 1000, 1000, 400]);
});

job("remind everyone more than 14 days late", [2, 2], async ({ call, find, mails }) => {
  const { items, leftOut } = await call("reminder_create", { minDaysOverdue: 15 });
  await send(call, ...ids(items));

  // These two are as late, but their money is on the bank account.
  assert.deepEqual(leftOut.map(({ number }) => number), ["RE-1216", "RE-1218"]);
  assert.deepEqual(mails().map(({ subject }) => subject.split(" – ")[0]), [
    "1. Mahnung zur Rechnung RE-1182",
    "1. Mahnung zur Rechnung RE-1201",
    "Zahlungserinnerung zur Rechnung RE-1211",
    "Zahlungserinnerung zur Rechnung RE-1214",
    "Zahlungserinnerung zur Rechnung RE-1220",
  ]);
  for (const { id } of items) assertHas(find("invoice", id), { type: "MA", status: 200 });
});

job("close a month", [7, 5], async ({ call, find, folders, forms, ledger }) => {
  const period = "2026-11";
  const { findings } = await call("books_audit", { period });
  const faulty = (name) => findings.find(({ check }) => check === name).records[0].id;
  const twin = [faulty("duplicate_voucher")];
  await call("document_reset", { kind: "voucher", documents: twin, to: "draft" });
  await call("record_delete", { kind: "voucher", records: twin });
  await folders.write("in/kurs.pdf", pdf({ text: "Akademie am Fleet" }));
  await call("voucher_book", {
    vouchers: [
      { voucher: faulty("reverse_charge"), taxRule: "reverse_charge" },
      { voucher: faulty("missing_file"), file: "kurs.pdf" },
    ],
  });
  await call("transaction_update", {
    transactions: [faulty("missing_receipt")],
    status: "private",
  });
  const after = await call("books_audit", { period });
  assert.deepEqual(after.findings.map(({ check }) => check), ["missing_bill"]);
  await call("document_enshrine", { period });

  assert.doesNotMatch(forms.at(-1).message, /twice|§ 13b|no receipt file/);
  assert.equal(find("voucher", twin[0]), undefined);
  assertHas(find("voucher", faulty("reverse_charge")), { taxRule: 12, status: 1000 });
  const [inside, later] = [period, "2026-12"].map((month) =>
    booked(ledger).filter(({ date }) => date.startsWith(month))
  );
  assert.ok(inside.length > 30 && inside.every(({ locked }) => locked));
  assert.ok(later.length > 0 && later.every(({ locked }) => !locked));
});

job("hear what is wrong with a month before locking it", [1, 1], async ({ call, forms }) => {
  await call("document_enshrine", { period: "2026-11" });
  for (const flaw of [/entered twice/, /lacks § 13b/, /no receipt file/]) {
    assert.match(forms[0].message, flaw);
  }
});

job("give a customer's statement for the year", [1, 0], async ({ call, contact, ledger }) => {
  const { id } = contact("Dünental Immobilien AG");
  const since = "2026-01-01";
  const { opening, closing, items, hasMore } = await call("open_item_list", {
    contact: "Dünental",
    since,
    limit: 100,
  });

  const own = booked(ledger).filter(({ contactId }) => contactId === id);
  const lines = [
    ...own.map(({ date, sign, gross }) => ({ date, amount: sign * gross })),
    ...own.flatMap((row) => paymentsOn(ledger, row)).map(({ date, amount }) => (
      { date, amount: -amount }
    )),
  ];
  const total = (rows) => sum(rows, ({ amount }) => amount);
  const { before, within } = Object.groupBy(
    lines,
    ({ date }) => date < since ? "before" : "within",
  );
  assert.deepEqual([cents(opening), cents(closing)], [total(before), total(lines)]);
  assert.deepEqual(
    items.map(({ date, amount }) => `${date} ${cents(amount)}`).sort(),
    within.map(({ date, amount }) => `${date} ${amount}`).sort(),
  );
  assert.deepEqual([items.at(-1).balance, hasMore, items.length > 12], [closing, false, true]);
});

job("list the open items of 31 December, also as a file", [3, 1], async ({ call, ledger }) => {
  const asOf = "2025-12-31";
  const receivables = await call("open_item_list", { asOf });
  const payables = await call("open_item_list", { asOf, side: "payables" });
  const { items: [{ path }] } = await call("export_create", {
    type: "receivables",
    period: "2025",
  });

  const openThen = (kind, side) =>
    booked(ledger).filter((row) =>
      row.kind === kind && row.side === side && row.date <= asOf && !row.cancelled &&
      row.type !== "SR" && !(row.status === 1000 && row.payDate <= asOf)
    ).map((row) => {
      const paid = paymentsOn(ledger, row).filter(({ date }) => date <= asOf);
      return [row.number, row.gross - Math.abs(sum(paid, ({ amount }) => amount))];
    }).sort();
  const shown = ({ items }) => items.map(({ number, open }) => [number, cents(open)]).sort();
  assert.deepEqual(shown(receivables), openThen("invoice", "revenue"));
  assert.deepEqual(shown(payables), openThen("voucher", "expense"));
  const [, ...rows] = (await Deno.readTextFile(path)).trim().split("\r\n");
  assert.deepEqual(rows.map((row) => row.split(";")[0]), ["RE-1124", "RE-1126", "RE-1127"]);
});

job("export a quarter to DATEV for the tax adviser", [1, 1], async ({ call, ledger }) => {
  const before = JSON.stringify(ledger.documents);
  const { items: [{ downloadUrl }] } = await call("export_create", {
    type: "datev",
    period: "Q3 2026",
  });

  assert.match(downloadUrl, /^https:\/\/exports\.example\.com\/DATEV_/);
  assert.deepEqual(
    ledger.exportJobs.map(({ query }) =>
      [query.startDate, query.endDate].map((time) => time * 1000)
    ),
    [["2026-07-01T00:00:00+02:00", "2026-09-30T23:59:59+02:00"].map(Date.parse)],
  );
  assert.equal(JSON.stringify(ledger.documents), before);
});
