import { strFromU8, unzipSync } from "fflate";
import Papa from "papaparse";
import { assert } from "./support/assert.ts";
import { openDemo } from "./support/demo.ts";
import { makeFolders } from "./support/folders.ts";
import { BY_PAGE, personAt } from "./support/page.ts";
import { openSmallBooks, times } from "./support/small_books.ts";

const rowsOf = (text) =>
  Papa.parse(text, { delimiter: ";", header: true, skipEmptyLines: true }).data;
const cents = (text) => Math.round(Number(text.replace(",", ".")) * 100);
const sum = (rows, column) => rows.reduce((total, row) => total + cents(row[column]), 0);
const attachment = (result) => Uint8Array.fromBase64(result.content[1].resource.blob);

async function sheet(demo, args) {
  const result = await demo.raw("export_create", args);
  assert.ok(!result.isError, result.content[0].text);
  return rowsOf(strFromU8(attachment(result)));
}

Deno.test("the DATEV export asks for missing numbers, locks nothing and follows no link", async () => {
  await using books = await openSmallBooks();
  const { company } = books.ledger;
  Object.assign(company, {
    accountantNumber: null,
    accountantClientNumber: null,
    accountingYearBegin: null,
  });
  const invoice = books.invoice({ date: "2026-08-01" });
  const args = { type: "datev", period: "2026-Q3" };
  assert.match(await books.refused("export_create", args), /adviserNumber .* and clientNumber/);
  assert.match(await books.refused("export_create", { type: "datev" }), /without a period/);

  books.sim.inject({ match: "PUT /SevClient/{id}/updateExportConfig", fault: "drop_after" });
  const done = await books.call("export_create", { ...args, adviserNumber: 1001, clientNumber: 7 });
  assert.match(done.items[0].downloadUrl, /^https:\/\/exports\.example\.com\//);
  assert.partialDeepStrictEqual(company, {
    accountantNumber: "1001",
    accountantClientNumber: "7",
    accountingYearBegin: "2026-01-01",
  });
  const seconds = (time) => String(Date.parse(time) / 1000);
  assert.deepEqual(books.ledger.exportJobs.map(({ query }) => ({ ...query })), [{
    startDate: seconds("2026-07-01T00:00:00+02:00"),
    endDate: seconds("2026-09-30T23:59:59+02:00"),
    scope: "EXTCD",
  }]);
  assert.equal(invoice.locked, null);
  assert.ok(books.sim.requests.every(({ path }) => !path.includes("DATEV_")));
});

Deno.test("a DATEV job whose progress cannot be read is waited for, not started again", async () => {
  await using demo = await openDemo({ env: { SEVDESK_TIER: "write" } });
  const args = { type: "datev", period: "2026-07" };
  demo.sim.inject({ match: "GET /Progress/getProgress", count: 3, fault: "html_502" });
  assert.equal((await demo.call("export_create", args)).status, "partial");
  assert.ok((await demo.call("export_create", args)).items[0].downloadUrl);
  assert.equal(demo.sim.ledger.exportJobs.length, 1);
});

Deno.test("a CSV keeps formulas as text and amounts as numbers, and never overwrites unasked", async () => {
  await using folders = await makeFolders({ "out/alt.csv": "alt" });
  await using books = await openSmallBooks({ env: folders.env });
  const purposes = ["=1+1", " +SUMME(A1)", "-2+3", "@A1", "\t=A1", 'a;"b"\n=c', "x,=1+1", "Grüße"];
  for (const purpose of purposes) books.line(-123450, { purpose, date: "2026-07-03" });
  books.line(1, { date: "2026-08-01" });
  const args = { type: "transactions", period: "2026-07" };

  const [first] = (await books.call("export_create", args)).items;
  const bytes = await Deno.readFile(first.path);
  assert.deepEqual([...bytes.slice(0, 3)], [0xef, 0xbb, 0xbf]);
  const rows = rowsOf(strFromU8(bytes));
  assert.deepEqual(
    rows.map((row) => row.Verwendungszweck),
    ["'=1+1", "'+SUMME(A1)", "'-2+3", "'@A1", "'=A1", 'a;"b" =c', "x,'=1+1", "Grüße"],
  );
  assert.deepEqual([rows[0].Betrag, rows[0].Buchungstag, first.rows], [
    "-1234,50",
    "03.07.2026",
    8,
  ]);

  const [second] = (await books.call("export_create", args)).items;
  assert.equal(second.path, folders.path("out/Umsätze_2026-07-01_2026-07-31_2.csv"));
  assert.match(await books.refused("export_create", { ...args, file: "alt" }), /already exists/);
  assert.match(await books.refused("export_create", { ...args, file: "../x" }), /OUTPUT_DIR/);
  assert.equal(await Deno.readTextFile(folders.path("out/alt.csv")), "alt");
  const replaced = await books.call("export_create", { ...args, file: "alt.csv", overwrite: true });
  assert.deepEqual(replaced.preview.irreversible, ["alt.csv is replaced."]);
  assert.deepEqual(await Deno.readFile(folders.path("out/alt.csv")), bytes);
  assert.match(await books.refused("export_create", { ...args, groupBy: "month" }), /with groupBy/);
});

Deno.test("lists and reports are complete and agree with the tools", async () => {
  await using demo = await openDemo({ env: { SEVDESK_TIER: "write" } });
  const [period, before] = ["2026", demo.sim.snapshot()];
  for (
    const [type, filter] of Object.entries({
      invoice: { period },
      credit_note: {},
      order: {},
      contact: {},
      part: {},
    })
  ) {
    const { total } = await demo.call(`${type}_list`, filter);
    assert.equal((await sheet(demo, { type: `${type}s`, ...filter })).length, total, type);
  }
  const vouchers = demo.sim.ledger.documents.voucher.filter(({ type }) => type !== "RV");
  assert.equal((await sheet(demo, { type: "vouchers" })).length, vouchers.length);

  for (const side of ["revenue", "expenses"]) {
    const { totals } = await demo.call("ledger_summarize", { side, period });
    const rows = await sheet(demo, { type: side, period, groupBy: "contact" });
    assert.equal(sum(rows, "Netto EUR"), cents(totals.net));
  }
  for (const side of ["receivables", "payables"]) {
    const { totals } = await demo.call("open_item_list", { side, asOf: "2026-06-30" });
    const rows = await sheet(demo, { type: side, period: "2026-06" });
    assert.equal(sum(rows, "Offen EUR"), cents(totals.open));
  }
  const vat = await demo.call("vat_summarize", { period: "2026-Q2" });
  assert.deepEqual(
    (await sheet(demo, { type: "vat", period: "2026-Q2" })).filter((row) => row.Kennzahl === "83")
      .map((row) => cents(row["Steuer laut Buchhaltung EUR"])),
    [cents(vat.accrual.payable), cents(vat.cash.payable)],
  );
  const profit = await sheet(demo, { type: "profit", period });
  const byRule = await sheet(demo, { type: "revenue", period, groupBy: "tax_rule" });
  assert.deepEqual(
    [profit[0].Posten, byRule[0].Steuerregel],
    ["Erlöse (steuerpflichtig)", "steuerpflichtig"],
  );
  const section = (name) => sum(profit.filter((row) => row.Bereich === name), "Betrag EUR");
  const { totals } = await demo.call("profit_summarize", { period });
  assert.deepEqual(
    [section("Betriebseinnahmen") - section("Betriebsausgaben"), section("Ergebnis")],
    [cents(totals.profit), cents(totals.profit)],
  );
  assert.equal(demo.sim.snapshot(), before);
});

Deno.test("a Kleinunternehmer's VAT sheet has each box once", async () => {
  const sim = { invoices: 0, smallBusiness: true };
  await using demo = await openDemo({ sim, env: { SEVDESK_TIER: "write" } });
  const positions = [{ account: "4930", price: 10_000, taxRate: 0 }];
  demo.sim.office.addVoucher({ date: "2026-08-03", status: 100, taxRule: 13, positions });
  const rows = await sheet(demo, { type: "vat", period: "2026-Q3" });
  assert.deepEqual(
    rows.filter((row) => row.Kennzahl === "83").map((row) => row["Steuer laut Buchhaltung EUR"]),
    ["19,00"],
  );
});

Deno.test("a ZIP approved on the page comes as a link, with safe names and without drafts", async () => {
  await using books = await openSmallBooks(BY_PAGE);
  const date = "2026-07-03";
  books.invoice({ date, number: "RE/1" });
  books.invoice({ date, status: 100 });
  books.invoice({ date: "2026-08-01" });
  books.voucher({ date, number: "ohne" });
  for (const number of ["../B:1", "../b:1"]) {
    const file = {
      name: "x.pdf",
      mime: "application/pdf",
      content: { base64: btoa(`%PDF-1.4 ${number}`) },
    };
    books.office.attachFile(books.voucher({ date, number }), file);
  }
  const [args, before] = [{ type: "documents", period: "2026-07" }, books.sim.snapshot()];
  const { approvalUrl } = await books.call("export_create", args);
  await personAt(books.web).press(approvalUrl);
  const [item] = (await books.call("export_create", args)).items;
  const zip = unzipSync(await (await books.web(item.downloadUrl)).bytes());
  assert.deepEqual(Object.keys(zip).sort(), [
    "Belege/2026-07-03_B_1_Papier_AG.pdf",
    "Belege/2026-07-03_b_1_Papier_AG_2.pdf",
    "Inhalt.csv",
    "Rechnungen/2026-07-03_RE_1_Nordlicht_GmbH.pdf",
  ]);
  assert.equal(strFromU8(zip["Belege/2026-07-03_b_1_Papier_AG_2.pdf"]), "%PDF-1.4 ../b:1");
  assert.equal(
    rowsOf(strFromU8(zip["Inhalt.csv"])).find((row) => row.Nummer === "ohne").Datei,
    "fehlt",
  );
  assert.match(item.warnings.join(), /1 \(voucher ohne\).*Drafts left out: 1/);
  assert.equal(books.sim.snapshot(), before);
});

Deno.test("a ZIP is whole or not made, and refused past its limit", async () => {
  await using books = await openSmallBooks();
  const args = { type: "documents", period: "2026-07" };
  assert.match(await books.refused("export_create", args), /none is finalized/);
  books.invoice({ date: "2026-07-03" });
  books.sim.inject({ match: "GET /Invoice/{id}/getPdf", fault: "refusal" });
  assert.match(await books.fails("export_create", args), /no ZIP was made/);
  times(1000, () => books.voucher({ date: "2026-07-04" }));
  assert.match(await books.refused("export_create", args), /limit of 1000 documents/);
});
