import { drawPdf } from "../src/demo/files/pdf.ts";
import { assert } from "./support/assert.ts";
import { openSimulator, ref } from "./support/simulator.ts";

const positions = [{ price: 100000 }];
const line = (price, more) => ({
  quantity: 1,
  price,
  taxRate: 19,
  unity: ref("Unity", 1),
  ...more,
});
const FINALIZE = { sendType: "VPDF", sendDraft: false };
const SAVE_INVOICE = "POST /Invoice/Factory/saveInvoice";
const SAVE_VOUCHER = "POST /Voucher/Factory/saveVoucher";

function open(options = {}) {
  const opened = openSimulator(options);
  const contact = opened.office.addContact({ name: "Beispiel GmbH", address: { city: "Kiel" } });
  const header = {
    contact: ref("Contact", contact.id),
    contactPerson: ref("SevUser", opened.ledger.users[0].id),
    status: 100,
    currency: "EUR",
    taxRule: ref("TaxRule", 1),
    showNet: true,
  };
  const invoice = { ...header, invoiceType: "RE", invoiceDate: "01.12.2026" };
  const book = (model, { id }, amount, type, transaction = undefined, account = 0) => [
    `PUT /${model}/${id}/bookAmount`,
    {
      amount,
      type,
      date: "10.12.2026",
      checkAccount: ref("CheckAccount", opened.ledger.bankAccounts[account].id),
      checkAccountTransaction: transaction && ref("CheckAccountTransaction", transaction.id),
    },
  ];
  return { ...opened, contact, header, invoice, book };
}

Deno.test("a draft invoice: gross prices, a discount, dropped keys and no copied address", async () => {
  const { api, invoice, ledger } = open();
  const answer = await api(SAVE_INVOICE, {
    invoice: { ...invoice, showNet: false, colour: "red" },
    invoicePosSave: [line(119), line("53.50", { quantity: 2, taxRate: 7 })],
    discountSave: [{ discount: true, percentage: true, value: 10, text: "Rabatt" }],
  });
  const { sumNet, sumGross, sumDiscounts, invoiceNumber, address } = answer.invoice;
  assert.deepEqual([sumNet, sumGross, sumDiscounts], ["180", "203.4", "-20"]);
  assert.deepEqual([invoiceNumber, address, answer.invoicePos[0].quantity], [null, null, true]);
  assert.equal(answer.invoice.sevClient.name, ledger.company.name);
  assert.equal(ledger.documents.invoice[0].date, "2026-12-01");
});

Deno.test("a position sent by id keeps its price, and one without is added", async () => {
  const { api, refusal, office } = open();
  const draft = office.addInvoice({ positions, status: 100, header: "Bleibt" });
  const [{ id }] = draft.positions;
  const invoice = { id: draft.id };
  await api(SAVE_INVOICE, { invoice, invoicePosSave: [line(5, { id, quantity: 2 }), line(1)] });
  assert.deepEqual([draft.net, draft.header], [200100, "Bleibt"]);
  const old = ref("InvoicePos", id);
  assert.equal((await refusal(SAVE_INVOICE, { invoice, invoicePosDelete: old }))[0], 400);
  await api(SAVE_INVOICE, { invoice, invoicePosDelete: [old] });
  assert.equal(draft.net, 100);
});

Deno.test("the regime is checked on finalizing, which numbers and may lock", async () => {
  const { api, refusal, invoice, ledger } = open({ smallBusiness: true, lockOnFinalize: true });
  const { id } = (await api(SAVE_INVOICE, { invoice, invoicePosSave: [line(1)] })).invoice;
  assert.deepEqual(await refusal(`PUT /Invoice/${id}/sendBy`, FINALIZE), [422, 7100]);
  const [draft] = ledger.documents.invoice;
  Object.assign(draft, { taxRule: 11 }).positions[0].taxRate = 0;
  await api(`POST /Invoice/${id}/sendViaEmail`, {
    toEmail: "a@example.com",
    subject: "",
    text: "",
  });
  assert.deepEqual([draft.status, draft.number, ledger.mails[0].to], [
    200,
    "RE-1000",
    "a@example.com",
  ]);
  assert.deepEqual(await refusal(`PUT /Invoice/${id}/resetToDraft`), [422, 322]);
  assert.deepEqual(await refusal(`DELETE /Invoice/${id}`), [409, 159]);
});

Deno.test("an e-invoice needs its data, and cannot be drawn as a draft", async () => {
  const { raw, refusal, invoice, office } = open();
  const body = { invoice: { ...invoice, propertyIsEInvoice: true }, invoicePosSave: [line(1)] };
  const { error } = await (await raw(SAVE_INVOICE, body)).json();
  assert.ok(error.data["missing information"].includes("contact.buyerReference"));
  const { id } = office.addInvoice({ positions, status: 100, eInvoice: true });
  assert.deepEqual(await refusal(`GET /Invoice/${id}/getPdf?preventSendBy=true`), [400, 832]);
});

Deno.test("a template with a past start makes one draft for each missed period", async () => {
  const { api, invoice, ledger } = open();
  const template = {
    ...invoice,
    invoiceType: "WKR",
    accountIntervall: "P1M",
    accountStartDate: "01.10.2026",
  };
  const { id } =
    (await api(SAVE_INVOICE, { invoice: template, invoicePosSave: [line(1)] })).invoice;
  assert.equal(ledger.documents.invoice.length, 1);
  await api(SAVE_INVOICE, { invoice: { id, propertyAutoGenerateRecurringInvoice: true } });
  const drafts = ledger.documents.invoice.slice(1);
  assert.deepEqual(drafts.map(({ date }) => date), ["2026-10-01", "2026-11-01", "2026-12-01"]);
  assert.equal(new Set(drafts.map(({ number }) => number)).size, 1);
});

Deno.test("cancelling: refusals inside a 200, and an original that looks paid", async () => {
  const { api, refusal, office } = open();
  const cancel = ({ id }) => `POST /Invoice/${id}/cancelInvoice`;
  assert.deepEqual(await refusal(cancel(office.addInvoice({ positions, status: 100 }))), [
    200,
    423,
  ]);
  assert.deepEqual(await refusal(cancel(office.addInvoice({ positions, status: 750 }))), [
    200,
    390,
  ]);
  const invoice = office.addInvoice({ positions });
  const { sumGross, origin } = await api(cancel(invoice));
  assert.deepEqual([sumGross, origin.id], ["-1190", invoice.id]);
  const [row] = await api(`GET /Invoice/${invoice.id}`);
  assert.deepEqual([row.status, row.paidAmount], ["1000", 0]);
  assert.deepEqual(await refusal(cancel(invoice)), [422, 421]);
});

Deno.test("orders and credit notes do not advance their counters", async () => {
  const { api, raw, refusal, office, header, ledger } = open();
  const invoice = ref("Invoice", office.addInvoice({ positions }).id);
  const derive = () => api("POST /CreditNote/Factory/createFromInvoice", { invoice });
  const [first, second] = [(await derive()).creditNote, (await derive()).creditNote];
  assert.equal(first.creditNoteNumber, second.creditNoteNumber);
  await api(`PUT /CreditNote/${first.id}/sendBy`, FINALIZE);
  assert.deepEqual(await refusal(`PUT /CreditNote/${second.id}/sendBy`, FINALIZE), [422, 455]);
  assert.deepEqual(await refusal(`POST /Invoice/${invoice.id}/cancelInvoice`), [422, 170]);

  const unnumbered = Object.assign(office.addCreditNote({ positions, status: 100 }), {
    number: null,
  });
  assert.equal((await raw(`PUT /CreditNote/${unnumbered.id}/sendBy`, FINALIZE)).status, 500);
  assert.deepEqual([unnumbered.status, unnumbered.number], [200, null]);

  const order = { ...header, orderType: "AN", orderDate: "2026-12-01", header: "A", version: 0 };
  const save = "POST /Order/Factory/saveOrder";
  assert.equal((await refusal(save, { order, orderPosSave: [line(1)] }))[0], 400);
  const orderPosSave = [line(1000), line(50, { optional: true })];
  const { id, sumNet } =
    (await api(save, { order: { ...order, orderNumber: "AN-1000" }, orderPosSave })).order;
  await api(`PUT /Order/${id}/sendBy`, FINALIZE);
  assert.deepEqual([sumNet, ledger.counters.AN], ["1000", 1000]);
  const bill = "POST /Invoice/Factory/createInvoiceFromOrder";
  const share = { order: ref("Order", id), partialType: "AR", type: "percentage", amount: 30 };
  assert.equal((await api(bill, share)).sumNet, "300");
  assert.equal((await refusal(bill, { order: share.order }))[0], 422);
});

Deno.test("payments: splitting, Skonto, and a reset that frees the bank line", async () => {
  const { api, refusal, office, book, ledger } = open();
  const [first, second] = [1, 2].map(() => office.addInvoice({ positions }));
  const transfer = office.addTransaction({ amount: 235620 });
  assert.equal((await refusal(...book("Invoice", first, 1190, "FULL_PAYMENT", transfer)))[0], 422);
  assert.equal((await refusal(...book("Invoice", first, 1190, "N")))[0], 422);
  await api(...book("Invoice", first, 1190, "N", transfer));
  assert.deepEqual([first.status, transfer.status], [1000, 200]);
  await api(...book("Invoice", second, 1166.2, "CB", transfer));
  assert.deepEqual([second.status, transfer.status], [1000, 400]);
  assert.deepEqual(await refusal(...book("Invoice", first, 1, "N", undefined, 2)), [400, 750]);
  for (const { id } of [first, second]) await api(`PUT /Invoice/${id}/resetToOpen`);
  assert.deepEqual([first.status, transfer.status, ledger.payments], [200, 100, []]);
});

Deno.test("payments: a wrong sign and too much are accepted, a negative full one is not", async () => {
  const { api, refusal, office, book, ledger } = open();
  const [wrong, excess] = [1, 2].map(() => office.addVoucher({ positions }));
  const [status] = await refusal(...book("Voucher", wrong, -1190, "FULL_PAYMENT", undefined, 2));
  assert.equal(status, 422);
  await api(...book("Voucher", wrong, 1190, "FULL_PAYMENT", undefined, 2));
  assert.deepEqual([wrong.status, wrong.paid], [750, -119000]);
  await api(...book("Voucher", excess, -2000, "N", undefined, 3));
  assert.deepEqual([excess.status, excess.paid], [1000, 119000]);
  for (const { id } of [wrong, excess]) await api(`PUT /Voucher/${id}/resetToOpen`);
  const left = ledger.transactions.filter(({ deleted }) => !deleted).map(({ amount }) => amount);
  assert.deepEqual(left, [-200000, 200000]);
});

Deno.test("a voucher in dollars is converted again when it is saved with its rate", async () => {
  const { api, raw, refusal, ledger } = open();
  const upload = (bytes) => {
    const form = new FormData();
    form.set("file", new File([bytes], "Beleg.pdf"));
    return ["POST /Voucher/Factory/uploadTempFile", form];
  };
  assert.equal((await raw(...upload("plain text"))).status, 415);
  const { filename } = await api(...upload(drawPdf("Beleg")));
  const rate = { currency: "USD", propertyExchangeRate: 0.8587 };
  const voucher = {
    ...rate,
    status: 50,
    voucherType: "VOU",
    creditDebit: "C",
    taxRule: ref("TaxRule", 12),
  };
  const position = { accountDatev: ref("AccountDatev", 4266), taxRate: 0, net: true, sumNet: 378 };
  const answer = await api(SAVE_VOUCHER, { voucher, voucherPosSave: [position], filename });
  const { id, sumGross, sumGrossForeignCurrency, document } = answer.voucher;
  assert.deepEqual([sumGross, sumGrossForeignCurrency, document.id], [
    "324.59",
    "378",
    ledger.files[0].id,
  ]);
  assert.equal((await refusal(SAVE_VOUCHER, { voucher: { id, status: 100 } }))[0], 422);
  const again = await api(SAVE_VOUCHER, {
    voucher: { id, ...rate, status: 100, description: "A-1" },
  });
  assert.equal(again.voucher.sumGross, "278.73");
  assert.deepEqual(await refusal(SAVE_VOUCHER, { voucher: { id } }), [400, 90400]);
});

Deno.test("a voucher's totals come from the positions of the last call alone", async () => {
  const { api, refusal, office } = open();
  const draft = office.addVoucher({ positions, status: 50, number: "B-1" });
  const position = { accountDatev: ref("AccountDatev", 4266), taxRate: 7, net: true, sumNet: 10 };
  await api(SAVE_VOUCHER, { voucher: { id: draft.id }, voucherPosSave: [position] });
  assert.deepEqual([draft.gross, draft.positions.length], [1070, 2]);
  const voucher = { id: draft.id, status: 100, taxRule: ref("TaxRule", 14) };
  assert.deepEqual(await refusal(SAVE_VOUCHER, { voucher }), [422, 7100]);
});

Deno.test("contacts, parts and tags", async () => {
  const { api, refusal, office, contact, ledger } = open();
  const { id, customerNumber } = await api("POST /Contact", {
    name: "Neu AG",
    category: ref("Category", 3),
  });
  await api(`PUT /Contact/${id}`, { vatNumber: "DE1" });
  assert.deepEqual([customerNumber, ledger.contacts[1].name, ledger.contacts[1].vatId], [
    "1001",
    "Neu AG",
    "DE1",
  ]);
  await api(`DELETE /Contact/${id}`);
  const invoice = ref("Invoice", office.addInvoice({ contact, positions }).id);
  assert.deepEqual(await refusal(`DELETE /Contact/${contact.id}`), [200, 159]);

  const part = {
    name: "Buch",
    partNumber: "B",
    stock: 0,
    unity: ref("Unity", 1),
    priceGross: 10.7,
  };
  assert.equal((await refusal("POST /Part", { ...part, taxRate: 16 }))[0], 422);
  assert.equal((await api("POST /Part", { ...part, taxRate: 7 })).priceNet, "10");

  const relation = await api("POST /Tag/Factory/create", { name: "Eilig", object: invoice });
  assert.equal(
    (await api("POST /Tag/Factory/create", { name: "EILIG", object: invoice })).id,
    relation.id,
  );
  await api(`DELETE /TagRelation/${relation.id}`);
  assert.deepEqual(ledger.tags, []);
});

Deno.test("a bank line goes on online accounts only, and is deleted softly", async () => {
  const { api, refusal, ledger } = open();
  const body = (account) => ({
    checkAccount: ref("CheckAccount", ledger.bankAccounts[account].id),
    valueDate: "2026-12-01T12:00:00+01:00",
    amount: -12.5,
    payeePayerName: null,
    status: 100,
  });
  assert.equal((await refusal("POST /CheckAccountTransaction", body(3)))[0], 422);
  const { id, entryDate } = await api("POST /CheckAccountTransaction", body(1));
  assert.match(entryDate, /^2026-12-01/);
  await api(`DELETE /CheckAccountTransaction/${id}`);
  assert.deepEqual(await api("GET /CheckAccountTransaction"), []);
  assert.ok((await api(`GET /CheckAccountTransaction/${id}`))[0].deletedAt);
});

Deno.test("the DATEV export needs its settings and a POST, and takes a while", async () => {
  const { api, refusal, ledger } = open();
  const start = "/Export/createDatevCsvZipExportJob?startDate=1&endDate=2&scope=EX";
  assert.equal((await refusal(`GET ${start}`))[0], 500);
  ledger.company.accountantNumber = null;
  assert.equal((await refusal(`POST ${start}`))[0], 500);
  const config = {
    accountantNumber: 1,
    accountantClientNumber: 2,
    accountingYearBegin: 1767222000,
  };
  await api(`PUT /SevClient/${ledger.company.id}/updateExportConfig`, config);
  const jobId = await api(`POST ${start}`);
  const { progressHash } = await api(`GET /Progress/generateDownloadHash?jobId=${jobId}`);
  const percent = async () => (await api(`GET /Progress/getProgress?hash=${progressHash}`)).percent;
  assert.deepEqual([await percent(), await percent()], [50, 100]);
  assert.match((await api(`GET /ExportJob/jobDownloadInfo?jobId=${jobId}`)).link, /^https:/);
});

Deno.test("a reminder charge is refused on 2.0 only", async () => {
  const [before, now] = ["1.0", "2.0"].map((system) => open({ system }));
  const charge = ({ office }) => {
    const { id } = office.remind(office.addInvoice({ positions }));
    return [`PUT /Invoice/${id}`, { reminderCharge: 5 }];
  };
  assert.equal((await before.api(...charge(before))).invoiceType, "MA");
  assert.deepEqual(await now.refusal(...charge(now)), [422, null]);
});
