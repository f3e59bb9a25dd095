/** Numbers, countries, documents and accounts, named as people name them. */
import { assert } from "./support/assert.ts";
import { openDemo } from "./support/demo.ts";
import { openSales } from "./support/sales.ts";

Deno.test("a number in a string is read in either notation, unless that makes two", async () => {
  await using s = await openSales();
  const invoice = (price, quantity = 1) => ({
    contact: "Nordlicht",
    positions: [{ name: "Arbeit", quantity, price, taxRate: "19" }],
  });
  const nets = [
    ["3", 1, 300],
    ["12.50", 1, 1250],
    ["19,5", 1, 1950],
    ["1.000,50", 1, 100_050],
    ["2,000.50", 1, 200_050],
    ["3 000", 1, 300_000],
    [80, "0.125", 1000],
    [160, "0,125", 2000],
  ];
  for (const [price, quantity, net] of nets) {
    const { items: [{ id }] } = await s.call("invoice_create", invoice(price, quantity));
    const saved = await s.call("document_get", { kind: "invoice", document: id });
    assert.equal(saved.net, (net / 100).toFixed(2), String(price));
  }
  const count = s.ledger.documents.invoice.length;
  const refused = (price) => s.refused("invoice_create", invoice(price));
  assert.match(await refused("1.000"), /positions\[0\].price: "1.000" can mean 1000 or 1\./);
  assert.match(await refused("-1,250"), /can mean -1.25 or -1250/);
  for (const price of ["", "-", ",", "1,2,3", "1.00,5"]) {
    assert.match(await refused(price), /number/);
  }
  assert.equal(s.ledger.documents.invoice.length, count);
});

Deno.test("a country is found by its short and everyday names", async () => {
  await using s = await openSales();
  const codes = {
    USA: "us",
    "U.S.A.": "us",
    UK: "gb",
    Großbritannien: "gb",
    England: "gb",
    Holland: "nl",
    "Czech Republic": "cz",
    Ukraine: "ua",
    Irland: "ie",
  };
  for (const [country, code] of Object.entries(codes)) {
    await s.call("contact_create", { name: `Firma ${country}`, city: "Ort", country });
    assert.equal(s.ledger.contacts.at(-1).addresses[0].country, code, country);
  }
  const nowhere = { name: "X", city: "Ort", country: "Atlantis" };
  assert.match(await s.refused("contact_create", nowhere), /No country matches/);
});

Deno.test("the end of a document's number is offered, however old, and never taken", async () => {
  await using demo = await openDemo({ sim: { invoices: 300 }, env: { SEVDESK_TIER: "commit" } });
  const numbers = demo.sim.ledger.documents.invoice.map(({ number }) => number)
    .filter((number) => /^RE-\d+$/.test(number ?? ""));
  const fails = (document) => demo.fails("document_get", { kind: "invoice", document });
  for (const number of [numbers[0], numbers.at(-1)]) {
    assert.match(await fails(number.slice(3)), new RegExp(`Did you mean ${number} \\(id`));
  }
  assert.match(await fails(numbers[0].slice(-2)), /No invoice matches.*sevdesk_invoice_list/);
  const records = [numbers[0].slice(3)];
  assert.match(await demo.fails("record_delete", { kind: "invoice", records }), /Did you mean/);
});

for (const system of ["2.0", "1.0"]) {
  Deno.test(`a booking account is found by what is booked to it, on ${system}`, async () => {
    await using demo = await openDemo({ sim: { invoices: 0, system } });
    const accounts = { Kontoführung: "4970", "bank fee": "4970", Benzin: "4530", SaaS: "4964" };
    for (const [text, number] of Object.entries(accounts)) {
      const { items } = await demo.call("reference_lookup", { type: "booking_accounts", text });
      assert.deepEqual(items.map((item) => item.number), [number], text);
    }
  });
}
