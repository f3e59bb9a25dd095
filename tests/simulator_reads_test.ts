import { extractText } from "unpdf";
import { unixAt } from "../src/core/day.ts";
import { assert } from "./support/assert.ts";
import { openSimulator } from "./support/simulator.ts";

const positions = [{ price: 10000 }];
const ids = (rows) => rows.map(({ id }) => id).sort();

Deno.test("a list stops at 100 without a sign, and at 1,000 with any limit", async () => {
  const { api, raw } = openSimulator({ invoices: 1200 });
  const plain = await (await raw("GET /Invoice")).json();
  assert.deepEqual([plain.objects.length, plain.total], [100, undefined]);
  assert.equal((await api("GET /Voucher?limit=2000")).length, 1000);
  assert.ok(JSON.stringify(plain.objects[50]).length > 1900);
});

Deno.test("paging by offset loses tied rows, the same ones each time", async () => {
  const { api, office } = openSimulator();
  for (let count = 0; count < 56; count++) office.addVoucher({ positions });
  const pass = async () => {
    const pages = Array.from({ length: 12 }, (_, n) => api(`GET /Voucher?limit=5&offset=${5 * n}`));
    return ids((await Promise.all(pages)).flat());
  };
  const first = await pass();
  assert.equal(first.length, 56);
  assert.ok(new Set(first).size < 56);
  assert.deepEqual(await pass(), first);
  assert.equal(new Set(ids(await api("GET /Voucher"))).size, 56);
});

Deno.test("date windows include both ends, also in a list whose index is kept", async () => {
  const { api, office, ledger } = openSimulator({ invoices: 3100 });
  const [from, to] = ["2026-03-28", "2026-03-30"];
  const line = `GET /Voucher?startDate=${unixAt(from, "00:00:00")}&endDate=${
    unixAt(to, "23:59:59")
  }`;
  const inside = () => ledger.documents.voucher.filter(({ date }) => date >= from && date <= to);
  assert.deepEqual(ids(await api(line)), ids(inside()));
  office.edit(inside()[0], { date: "2026-04-01" });
  office.addVoucher({ date: to, positions });
  assert.deepEqual(ids(await api(line)), ids(inside()));
});

Deno.test("unknown, half-given and ignored filters are dropped", async () => {
  const { api, raw, office, sim } = openSimulator({ total: null });
  const contact = office.addContact({ name: "Beispiel GmbH" });
  office.addContact({ firstName: "Erika", lastName: "Muster" });
  office.remind(office.addInvoice({ contact, positions }));
  office.addInvoice({ positions, status: 1000 });
  const count = async (line) => (await api(`GET ${line}`)).length;
  assert.equal(await count(`/Invoice?contact[id]=${contact.id}&contact[objectName]=Contact`), 1);
  assert.equal(await count(`/Invoice?contact[id]=${contact.id}&colour=red`), 2);
  assert.deepEqual([await count("/Invoice?showAll=true"), await count("/Invoice?showMa=all")], [
    3,
    1,
  ]);
  assert.deepEqual([await count("/Contact"), await count("/Contact?depth=1")], [1, 2]);
  assert.equal(await count("/Invoice?status=1000"), 1);
  sim.behaviour.ignoreFilters = ["status"];
  assert.equal(await count("/Invoice?status=1000"), 2);
  assert.equal((await (await raw("GET /Invoice?countAll=true")).json()).total, null);
});

Deno.test("an edit moves `update`; paying and finalizing do not", async () => {
  const { api, office, sim } = openSimulator();
  const [edited, paid] = [1, 2].map(() => office.addInvoice({ positions, status: 100 }));
  sim.advance(5000);
  office.pay(office.finalize(paid));
  office.edit(edited, { header: "Neu" });
  assert.deepEqual(ids(await api(`GET /Invoice?updateAfter=${sim.now() / 1000}`)), [edited.id]);
});

Deno.test("embeds nest, and positions come for invoices but not for vouchers", async () => {
  const { api, sim } = openSimulator({ invoices: 50 });
  const [invoice] = await api(
    "GET /Invoice?invoiceNumber=re-1042&embed=positions,contact.addresses.country,x",
  );
  assert.equal(invoice.positions.length, 3);
  assert.equal(invoice.contact.addresses[0].country.code, "de");
  assert.equal((await api("GET /Voucher?embed=positions"))[0].positions, undefined);
  sim.behaviour.embedPositions = { voucher: true };
  assert.equal((await api("GET /Voucher?embed=positions"))[0].positions.length, 1);
});

Deno.test("records of bookkeeping 1.0 show a tax type and no rule", async () => {
  const { api } = openSimulator({ invoices: 50, system: "migrated" });
  const rows = await api("GET /Invoice");
  assert.deepEqual([rows.at(-1).taxType, rows.at(-1).taxRule], ["default", undefined]);
  assert.deepEqual([rows[0].taxType, rows[0].taxRule.objectName], [null, "TaxRule"]);
  const lines = await api("GET /VoucherPos");
  assert.ok(lines[0].accountingType && !lines[0].accountDatev && lines.at(-1).accountDatev);
});

Deno.test("every model can be listed and read by id, which changes nothing", async () => {
  const { api, sim, refusal } = openSimulator({ invoices: 50 });
  const before = sim.snapshot();
  const models = "Invoice InvoicePos CreditNote CreditNotePos Order OrderPos Voucher VoucherPos " +
    "Contact ContactAddress CommunicationWay AccountingContact Part CheckAccount SevClient " +
    "CheckAccountTransaction CheckAccountTransactionLog SevUser CostCentre Tag TagRelation " +
    "Document VatReport AccountDatev AccountingType StaticCountry Unity Category TaxRule TaxSet " +
    "CommunicationWayKey PaymentMethod TextTemplate";
  for (const model of models.split(" ")) {
    const { id } = (await api(`GET /${model}`)).at(-1);
    assert.equal((await api(`GET /${model}/${id}`))[0].objectName, model);
  }
  assert.equal(sim.snapshot(), before);
  assert.deepEqual(await refusal("GET /Invoice/1"), [404, 151]);
});

Deno.test("PDFs, receipts and e-invoices hold their document's figures", async () => {
  const { api, ledger } = openSimulator({ invoices: 50 });
  const read = async (line) => {
    const bytes = Uint8Array.fromBase64((await api(line)).content);
    return (await extractText(bytes, { mergePages: true })).text;
  };
  const [first] = ledger.documents.invoice;
  assert.match(
    await read(`GET /Invoice/${first.id}/getPdf?preventSendBy=true`),
    /Nordlicht.*RE-1042/s,
  );
  const dollars = ledger.documents.voucher.find(({ currency }) => currency === "USD");
  assert.match(await read(`GET /Document/${dollars.fileId}/download`), /Gesamt: 378,00 USD/);
  const { id, gross } = ledger.documents.invoice.find(({ eInvoice }) => eInvoice);
  const total = `GrandTotalAmount>${(gross / 100).toFixed(2)}<`;
  assert.ok((await api(`GET /Invoice/${id}/getXml`)).includes(total));
});

Deno.test("the GETs that change state really do", async () => {
  const { api, office, sim } = openSimulator();
  const changes = async (path) => {
    const before = sim.snapshot();
    await api(`GET ${path}`);
    assert.equal(sim.requests.at(-1).changed, sim.snapshot() !== before, path);
    return sim.snapshot() !== before;
  };
  const invoice = office.addInvoice({ positions, status: 100 });
  const note = office.addCreditNote({ positions, status: 100 });
  assert.ok(!await changes(`/Invoice/${invoice.id}/getPdf?preventSendBy=true`));
  assert.ok(!await changes("/Order/Factory/getNextOrderNumber?orderType=AN&useNextNumber=false"));
  for (
    const path of [
      `/invoice/${invoice.id}//GETPDF?preventSendBy=true&preventSendBy=false`,
      `/CreditNote/${note.id}/sendByWithRender?sendType=VP`,
      "/Order/Factory/getNextOrderNumber?orderType=AN",
      `/Invoice/${invoice.id}/cancel`,
      "/Export/datevCSV?startDate=0&endDate=9999999999&scope=E&enshrine=true",
    ]
  ) assert.ok(await changes(path), path);
  assert.ok(invoice.number && invoice.cancelled && invoice.locked && note.status === 200);
});
