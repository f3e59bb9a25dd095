import { join } from "node:path";
import { LIMITS, MB } from "../src/files/limits.ts";
import { assert } from "./support/assert.ts";
import { openDemo } from "./support/demo.ts";
import { openDesk } from "./support/receipt_desk.ts";
import {
  BUYER,
  cii,
  facturX,
  IBAN,
  pdf,
  photo,
  SELLER,
  ubl,
  zugferd1,
} from "../scripts/support/samples/receipts.js";

const SAMPLES = Deno.env.get("SAMPLES_DIR");

const byFile = ({ items }) => Object.fromEntries(items.map((item) => [item.file, item]));
const parseAll = async (desk) => byFile(await desk.call("receipt_parse", { files: ["."] }));

Deno.test(
  "other people's e-invoices give their expected values",
  { ignore: !SAMPLES },
  async () => {
    const folder = join(SAMPLES, "einvoices");
    const expected = JSON.parse(await Deno.readTextFile(join(folder, "expected.json")));
    await using demo = await openDemo({ env: { SEVDESK_INPUT_DIR: folder } });
    const { items } = await demo.call("receipt_parse", { files: Object.keys(expected) });
    assert.deepEqual(
      Object.fromEntries(items.map(({ file, invoice }) => [file, invoice])),
      expected,
    );
  },
);

Deno.test("each format gives the same invoice, and each bad file its own error", async () => {
  await using desk = await openDesk();
  const fields = {
    lines: [{ name: "Papier", net: 10050, rate: 19 }, { name: "Buch", net: 2000, rate: 7 }],
    terms: "#SKONTO#TAGE=7#PROZENT=2.00#",
    prepaid: 50,
  };
  const good = {
    "a/ubl.xml": ubl(fields),
    "a/BOM und Leerzeile.XML": `\ufeff\r\n${cii(fields)}`,
    "a/latin1.xml": Uint8Array.from(
      cii(fields).replace("UTF-8", "ISO-8859-1"),
      (c) => c.charCodeAt(0),
    ),
    "a/peppol.xml": ubl(fields).replace(
      /^.*\n([^]*)/,
      "<StandardBusinessDocument><Head/>$1</StandardBusinessDocument>",
    ),
    "a/factur-x.pdf": facturX(fields),
    "a/no extension": pdf({
      files: { "a.xml": "<Order/>", "ZUGFeRD-invoice.xml": zugferd1(fields) },
    }),
  };
  const entity = '<!DOCTYPE a [<!ENTITY e "expanded">]>';
  const bad = {
    "b/cut.pdf": [facturX().slice(0, 200), /PDF is damaged/],
    "b/locked.pdf": [pdf({ text: "geheim", encrypted: true }), /encrypted/],
    "b/notes.txt": ["Einkaufszettel", /no PDF, photo or e-invoice/],
    "b/empty.pdf": ["", /is empty/],
    "b/camt.xml": ["<Document><BkToCstmrStmt/></Document>", /no XRechnung/],
    "b/cut.xml": [ubl().slice(0, 900), /XML is broken/],
    "b/entity.xml": [ubl({ number: "&e;" }).replace("\n", entity), /DOCTYPE/],
    "b/deep.xml": ["<a>".repeat(100_000), /limit of 64/],
    "b/comma.xml": [ubl().replaceAll("119.00", "119,00"), /"119,00", which is not a number/],
    "b/heap.pdf": [
      pdf({ content: new TextEncoder().encode(`[${"<<>>".repeat(3e6)}] TJ`) }),
      /more memory than the limit/,
    ],
    "b/bomb.pdf": [
      pdf({ files: { "factur-x.xml": new Uint8Array(LIMITS.unpackedBytes + MB) } }),
      /unpacks to more than the limit/,
    ],
  };
  await desk.put(good);
  for (const [name, [content]] of Object.entries(bad)) await desk.put({ [name]: content });

  const items = await parseAll(desk);
  for (const name of Object.keys(good)) {
    const { invoice, sellerVatId, iban, dueDate, skonto, subject } = items[name];
    assert.deepEqual({ invoice, sellerVatId, iban, dueDate, skonto, subject }, {
      invoice: {
        number: "MB-1001",
        typeCode: "380",
        issueDate: "2026-12-01",
        currency: "EUR",
        sellerName: SELLER.name,
        net: "120.50",
        tax: "20.50",
        gross: "141.00",
        payable: "140.50",
        vat: [
          { category: "S", rate: "19.00", base: "100.50", tax: "19.10" },
          { category: "S", rate: "7.00", base: "20.00", tax: "1.40" },
        ],
        lineCount: 2,
      },
      sellerVatId: SELLER.vatId,
      iban: IBAN,
      dueDate: "2026-12-31",
      skonto: { percent: 2, days: 7 },
      subject: "Papier; Buch",
    }, name);
  }
  assert.equal(Object.values(items).filter(({ proposal }) => proposal).length, 1);
  assert.equal(items["a/ubl.xml"].status, "copy");
  for (const [name, [, cause]] of Object.entries(bad)) {
    assert.match(items[name].error, cause, name);
    assert.ok(items[name].error.includes(name));
  }
  assert.match(await desk.fails("receipt_parse", { files: ["../x.pdf"] }), /SEVDESK_INPUT_DIR/);

  desk.sim.inject({ match: "GET /Voucher", fault: "refusal", count: Infinity });
  const unchecked = await desk.call("receipt_parse", { files: ["a/ubl.xml"] });
  assert.equal(unchecked.items[0].invoice.gross, "141.00");
  assert.equal(unchecked.items[0].proposal, undefined);
  assert.match(unchecked.warnings[0], /Not checked against the books/);
});

Deno.test("a file that takes too long costs its worker, and the next is read", async () => {
  await using desk = await openDesk();
  desk.runtime.options.parseMs = 1;
  await desk.put({ "slow.pdf": pdf({ content: new TextEncoder().encode("q Q ".repeat(1e5)) }) });
  for (let round = 0; round < 2; round++) {
    assert.match(
      await desk.fails("receipt_parse", { files: ["slow.pdf"] }),
      /longer than the limit/,
    );
  }
  desk.runtime.options.parseMs = undefined;
  await desk.put({ "a.xml": ubl() });
  assert.equal((await desk.call("receipt_parse", { files: ["a.xml"] })).items[0].status, "new");
});

Deno.test("a file that changes after it was read ahead is read as it is now", async () => {
  await using desk = await openDesk();
  const names = Array.from({ length: 70 }, (_, index) => `${100 + index}.pdf`);
  await desk.put(Object.fromEntries(names.map((name) => [name, facturX({ number: name })])));
  const { items, nextCursor } = await desk.call("receipt_parse", { files: ["."] });
  await desk.put({ "169.pdf": facturX({ number: "changed" }) });
  const rest = await desk.call("receipt_parse", { files: ["."], cursor: nextCursor });
  assert.deepEqual(
    [...items, ...rest.items].map(({ invoice }) => invoice.number),
    names.with(-1, "changed"),
  );
});

Deno.test("a further page goes by the first one's reads, for a minute or until a write", async () => {
  await using desk = await openDesk();
  const contact = desk.supplier();
  const names = Array.from({ length: 63 }, (_, index) => `${100 + index}.xml`);
  await desk.put(Object.fromEntries(names.map((name) => [name, ubl({ number: name })])));
  const page = (cursor) => desk.call("receipt_parse", { files: ["."], cursor });
  const standings = async (cursor) => (await page(cursor)).items.map(({ status }) => status);
  const lists = () => desk.sim.requests.filter(({ path }) => path === "/Voucher").length;

  const { nextCursor } = await page();
  const before = lists();
  const { items } = await page(nextCursor);
  assert.equal(lists(), before);
  assert.deepEqual(
    items.map(({ proposal }) => proposal.supplier),
    Array(3).fill(`id:${contact.id}`),
  );

  await desk.call("voucher_create", { vouchers: [items[0].proposal] });
  assert.deepEqual(await standings(nextCursor), ["in_books", "new", "new"]);

  const positions = [{ account: "4930", price: 1 }];
  desk.office.addVoucher({ contact, number: "161.xml", date: "2026-12-01", positions });
  desk.advance(61_000);
  assert.deepEqual(await standings(nextCursor), ["in_books", "maybe_in_books", "new"]);

  desk.office.addVoucher({ contact, number: "100.xml", date: "2026-12-01", positions });
  assert.equal((await standings())[0], "maybe_in_books");
});

Deno.test("an invoice's XML is a copy of its PDF on the page before", async () => {
  await using desk = await openDesk();
  desk.supplier();
  await desk.put({ "0.pdf": facturX(), "z.xml": ubl() });
  for (let index = 100; index < 161; index++) {
    await desk.put({ [`${index}.xml`]: ubl({ number: `R-${index}` }) });
  }
  const page = (cursor) => desk.call("receipt_parse", { files: ["."], cursor });
  const first = await page();
  const { items } = await page(first.nextCursor);
  assert.deepEqual(items.map(({ status }) => status), ["new", "new", "copy"]);
  assert.deepEqual([items[2].sameAs, items[2].proposal], ["0.pdf", undefined]);
  assert.deepEqual((await page(first.nextCursor)).items, items);
  assert.equal((await desk.call("receipt_parse", { files: ["z.xml"] })).items[0].status, "new");

  const vouchers = [...first.items, ...items].flatMap(({ proposal }) => proposal ?? []);
  assert.equal((await desk.call("voucher_book", { vouchers })).items.length, 62);
});

Deno.test("a transfer with Skonto is not divided while one of its invoices is unseen", async () => {
  await using desk = await openDesk();
  desk.supplier();
  const terms = "3% Skonto bis 10.12.2026, 30 Tage netto";
  await desk.put({
    "a.xml": ubl({ number: "MB-1001", terms }),
    "z.xml": ubl({ number: "MB-1002", terms, lines: [{ net: 20000, rate: 19 }] }),
  });
  desk.line({ name: SELLER.name, purpose: "MB-1001 MB-1002", amount: -34629 });
  const [alone] = (await desk.call("receipt_parse", { files: ["a.xml"] })).items;
  assert.deepEqual([alone.bankLine.confidence, alone.proposal.transaction], [
    "possible",
    undefined,
  ]);
  assert.deepEqual(
    Object.values(await parseAll(desk)).map(({ proposal }) => proposal.paidAmount),
    ["115.43", "230.86"],
  );
});

Deno.test("proposals reuse the booking accounts, and booking reads them anew", async () => {
  await using desk = await openDesk();
  desk.supplier();
  await desk.put({ "a.xml": ubl() });
  const reads = () => desk.sim.requests.filter(({ path }) => /^.ReceiptGuidance/.test(path)).length;
  await parseAll(desk);
  const { proposal } = (await parseAll(desk))["a.xml"];
  assert.deepEqual([proposal.account, reads()], ["4930", 1]);
  await desk.call("voucher_create", { vouchers: [proposal], dryRun: true });
  assert.equal(reads(), 2);
});

Deno.test("a further page repeats a read that failed on the first", async () => {
  await using desk = await openDesk();
  for (let index = 100; index < 161; index++) {
    await desk.put({ [`${index}.xml`]: ubl({ number: `MB-${index}` }) });
  }
  desk.sim.inject({ match: "GET /Contact", fault: "refusal" });
  const { nextCursor, warnings } = await desk.call("receipt_parse", { files: ["."] });
  assert.match(warnings[0], /Not checked against the books/);
  const rest = await desk.call("receipt_parse", { files: ["."], cursor: nextCursor });
  assert.deepEqual([rest.items[0].status, rest.warnings], ["new", undefined]);
});

Deno.test("a file that an ended call was still to read ahead is read for the next", async () => {
  await using desk = await openDesk();
  const content = (index) => new TextEncoder().encode("q Q ".repeat(5000 + index));
  for (let index = 100; index < 190; index++) {
    await desk.put({ [`${index}.pdf`]: index < 160 ? photo() : pdf({ content: content(index) }) });
  }
  const items = await desk.walk("receipt_parse", { files: ["."], limit: undefined });
  assert.deepEqual([items.length, items.flatMap(({ error }) => error ?? [])], [90, []]);
});

Deno.test("it says what is booked or not ours, and proposes from earlier vouchers", async () => {
  await using desk = await openDesk();
  const contact = desk.supplier();
  const cloud = { name: "Cloudwerk Ireland Ltd", vatId: "IE9999999X", country: "IE" };
  const saas = { name: "Pixelkit Inc.", country: "US" };
  desk.supplier(cloud, { account: "4964", taxRule: 14 });
  const stated = { contact, date: "2026-12-01", positions: [{ account: "4930", price: 10000 }] };
  const booked = desk.office.addVoucher({ ...stated, number: "MB 7000", status: 1000 });
  const open = desk.office.addVoucher({ ...stated, number: "MB-7001" });
  const snapped = desk.office.addVoucher({ ...stated, number: "Bon", status: 1000 });
  desk.office.attachFile(snapped, {
    name: "a.png",
    mime: "image/png",
    content: { base64: photo("a").toBase64() },
  });
  for (let index = 0; index < 50; index++) {
    const later = desk.office.addVoucher({
      ...stated,
      number: `X${index}`,
      date: "2026-12-02",
      status: 1000,
    });
    desk.office.attachFile(later, {
      name: "x.pdf",
      mime: "application/pdf",
      content: { text: "x" },
    });
  }
  const paying = (purpose, amount) => desk.line({ name: SELLER.name, purpose, amount }).id;
  const lines = [paying("MB-7001", -11900), paying("RE MB-7002", -23324), paying("MB-7005", -4760)];
  const reverse = [{ net: 4900, rate: 0, category: "AE" }];
  await desk.put({
    "booked.xml": ubl({ number: "MB-7000" }),
    "booked.pdf": pdf({ text: "Rechnung MB-7000 vom 01.12.2026\nGesamt 119,00 EUR" }),
    "open.xml": ubl({ number: "MB-7001" }),
    "skonto.pdf": facturX({
      number: "MB-7002",
      lines: [{ net: 20000, rate: 19 }],
      terms: "2 % Skonto innerhalb 10 Tagen",
      iban: "DE89999999990000099999",
    }),
    "theirs.xml": ubl({ number: "MB-7003", buyer: { name: "Studio Nordlicht", country: "DE" } }),
    "ours.xml": ubl({ seller: BUYER, buyer: SELLER }),
    "cloud.xml": cii({ seller: cloud, lines: [{ net: 4900, rate: 0, category: "O" }] }),
    "saas.xml": cii({ seller: saas, lines: reverse }),
    "unsure.xml": cii({ seller: saas, number: "2", lines: [{ net: 900, rate: 0, category: "O" }] }),
    "plain.pdf": pdf({ text: "Möller Bürobedarf GmbH\nRechnung MB-7005\nSumme 47,60 EUR" }),
    "broken inside.pdf": pdf({ text: "Rechnung", files: { "factur-x.xml": "<a>" } }),
    "photo booked.png": photo("a"),
    "photo.png": photo("b"),
    "scan.pdf": pdf({}),
  });

  const result = await desk.raw("receipt_parse", { files: ["."] });
  const items = byFile(result.structuredContent);
  const verdict = (name) => [items[name].status, items[name].voucher?.id, items[name].proposal];
  assert.deepEqual(verdict("booked.xml"), ["in_books", booked.id, undefined]);
  assert.deepEqual(verdict("booked.pdf"), ["in_books", booked.id, undefined]);
  assert.deepEqual(verdict("photo booked.png"), ["in_books", snapped.id, undefined]);
  assert.deepEqual(verdict("open.xml")[2], { voucher: `id:${open.id}`, transaction: lines[0] });
  assert.deepEqual(verdict("theirs.xml"), ["other_company", undefined, undefined]);
  assert.equal(items["theirs.xml"].addressedTo, "Studio Nordlicht");
  assert.deepEqual(verdict("ours.xml"), ["own_invoice", undefined, undefined]);
  const usual = { supplier: `id:${contact.id}`, account: "4930", taxRule: "input_vat" };
  assert.deepEqual(items["skonto.pdf"].proposal, {
    file: "skonto.pdf",
    ...usual,
    transaction: lines[1],
    difference: "skonto",
  });
  assert.match(items["skonto.pdf"].warnings[0], /IBAN is not the contact's/);
  assert.deepEqual(items["plain.pdf"].proposal, {
    file: "plain.pdf",
    ...usual,
    transaction: lines[2],
  });
  assert.deepEqual(items["plain.pdf"].missing, ["number", "date", "positions"]);
  assert.equal(
    items["plain.pdf"].text,
    "Möller Bürobedarf GmbH\nRechnung MB-7005\nSumme 47,60 EUR",
  );
  assert.equal(items["cloud.xml"].proposal.account, "4964");
  assert.equal(items["cloud.xml"].proposal.taxRule, "reverse_charge_eu");
  assert.equal(items["saas.xml"].proposal.taxRule, "reverse_charge");
  assert.deepEqual(items["unsure.xml"].missing, ["account", "taxRule"]);
  assert.match(items["broken inside.pdf"].warnings[0], /plain PDF, since its XML is broken/);

  const attached = (name) => result.content[items[name].attachment];
  assert.deepEqual(attached("photo.png"), {
    type: "image",
    mimeType: "image/png",
    data: photo("b").toBase64(),
  });
  assert.equal(attached("scan.pdf").resource.mimeType, "application/pdf");
  assert.deepEqual(desk.writes(), []);
  assert.equal(desk.sim.requests.filter(({ path }) => path.startsWith("/Document")).length, 2);
});

Deno.test("30 wordy receipts fit one answer, and 200 come in pages", async () => {
  await using desk = await openDesk();
  desk.supplier();
  const small = "Es gelten unsere allgemeinen Geschäftsbedingungen in ihrer neuesten Fassung.\n";
  for (let index = 0; index < 200; index++) {
    const text = `Möller Bürobedarf\nMB-${index}\n${small.repeat(100)}Summe ${index},00 EUR`;
    await desk.put(
      index < 30
        ? { [`pdf/Rechnung Nr. ${index}.pdf`]: pdf({ text }) }
        : { [`xml/${index}.xml`]: ubl({ number: `MB-${index}` }) },
    );
  }
  const month = await desk.call("receipt_parse", { files: ["pdf"] });
  assert.deepEqual([month.items.length, month.hasMore], [30, false]);
  assert.ok(month.items.every(({ text }) => /^Möller[^]*Summe \d+,00 EUR$/.test(text)));
  const [alone] = (await desk.call("receipt_parse", { files: [month.items[0].file] })).items;
  assert.equal(alone.text.split("\n").length, 103);

  const files = [];
  let cursor;
  do {
    const page = await desk.call("receipt_parse", { files: [".", "xml/30.xml"], cursor });
    assert.equal(page.total, 200);
    files.push(...page.items.map(({ file }) => file));
    cursor = page.nextCursor;
  } while (cursor);
  assert.deepEqual([files.length, new Set(files).size], [200, 200]);
});
