import { assert } from "./support/assert.ts";
import { assertHas, HOURS, openSales } from "./support/sales.ts";

const OFFER = { contact: "Nordlicht", positions: HOURS };

Deno.test("each offer gets a number of its own, and planning uses up none", async () => {
  await using s = await openSales();
  const books = s.sim.snapshot();
  await s.call("order_create", { ...OFFER, dryRun: true });
  assert.equal(s.sim.snapshot(), books);
  const next = s.ledger.counters.AN;
  const positions = [...HOURS, { name: "Schulung", price: 500, taxRate: 19, optional: true }];
  const first = await s.saved("order_create", { ...OFFER, positions, language: "en" });
  const second = await s.saved("order_create", { order: first.number, contact: "Erika" });
  assertHas(first, { type: "AN", status: 100, header: `Offer AN-${next}`, net: 114000 });
  assertHas(second, {
    number: `AN-${next + 1}`,
    header: `Offer AN-${next + 1}`,
    contactId: s.person.id,
    address: "Erika Beispiel\nHauptstraße 1\n20095 Hamburg",
    layout: { language: "en_US" },
    net: 114000,
  });
  assert.equal(second.positions[1].optional, true);
  assert.equal(s.ledger.counters.AN, next + 2);
});

Deno.test("a confirmation accepts its offer, and a delivery note may hold a part", async () => {
  await using s = await openSales();
  const positions = [{ name: "Tisch", quantity: 4, price: 200_00 }, {
    name: "Stuhl",
    price: 50_00,
  }];
  const offer = s.office.addOrder({ contact: s.firm, type: "AN", positions });
  const { AB, LI } = s.ledger.counters;
  const confirmation = await s.saved("order_create", { type: "confirmation", order: offer.number });
  assertHas(confirmation, {
    number: `AB-${AB}`,
    header: `Auftragsbestätigung AB-${AB}`,
    origin: { kind: "order", id: offer.id },
    net: 850_00,
  });
  assert.deepEqual([offer.status, confirmation.positions.length], [500, 2]);
  const order = confirmation.number;
  const part = [{ name: "Tisch", quantity: 1 }];
  const note = await s.saved("order_create", { type: "delivery_note", order, positions: part });
  assertHas(note, { type: "LI", number: `LI-${LI}`, net: 200_00 });
  assertHas(s.ledger.counters, { AB: AB + 1, LI: LI + 1 });
  assert.match(await s.refused("order_create", { order }), /no offer follows/);
});

Deno.test("a credit note mirrors its invoice, and credits it only once", async () => {
  await using s = await openSales();
  const invoice = s.office.addInvoice({
    contact: s.firm,
    date: "2026-11-02",
    deliveryDate: "2026-10-30",
    discount: { value: 10, percentage: true, text: "Treue" },
    positions: [{ name: "Beratung", quantity: 10, price: 100_00 }],
  });
  const args = { invoice: invoice.number };
  const undiscounted = { ...args, positions: [{ name: "Beratung" }] };
  assert.match(await s.refused("credit_note_create", undiscounted), /only 1071\.00/);
  const number = `GU-2026-${s.ledger.counters.GU}`;
  assertHas(await s.saved("credit_note_create", args), {
    number,
    header: `Rechnungskorrektur ${number}`,
    note: `Rechnung ${invoice.number} vom 02.11.2026`,
    origin: { kind: "invoice", id: invoice.id },
    bookingCategory: "UNDERACHIEVEMENT",
    deliveryDate: "2026-10-30",
    status: 100,
    gross: invoice.gross,
  });
  const more = { ...args, positions: [{ name: "Nachlass", price: 1, taxRate: 19 }] };
  assert.match(await s.refused("credit_note_create", more), new RegExp(`only 0.00.*${number}`));
});

Deno.test("a part of an invoice is credited at its rates, also when edited later", async () => {
  await using s = await openSales();
  const positions = [{ name: "Beratung", quantity: 10, price: 100_00 }];
  const invoice = s.office.addInvoice({ contact: s.firm, positions }).number;
  const reduced = [{ name: "Nachlass", price: 10, taxRate: 7 }];
  assert.match(
    await s.refused("credit_note_create", { invoice, positions: reduced }),
    /rates must/,
  );
  const hours = (quantity) => [{ name: "Beratung", quantity }];
  const note = await s.saved("credit_note_create", { invoice, positions: hours(2) });
  assert.equal(note.gross, 238_00);
  const edit = { kind: "credit_note", document: note.number };
  assert.match(await s.refused("document_update", { ...edit, positions: hours(11) }), /only 1190/);
  const edited = await s.saved("document_update", { ...edit, positions: hours(9) });
  assertHas(edited, { gross: 1071_00, number: note.number, origin: note.origin });
  const lump = await s.saved("credit_note_create", {
    invoice,
    positions: [{ name: "Kulanz", price: 50 }],
  });
  assert.equal(lump.gross, 59_50);
});

Deno.test("drafts, cancelled and advance invoices get no credit note", async () => {
  await using s = await openSales();
  const add = (fields) =>
    s.office.addInvoice({ contact: s.firm, positions: [{ price: 100 }], ...fields });
  const refused = ({ id }) => s.refused("credit_note_create", { invoice: `id:${id}` });
  assert.match(await refused(add({ status: 100 })), /still a draft/);
  assert.match(await refused(add({ type: "AR" })), /sevdesk_invoice_cancel/);
  const cancelled = add({});
  s.office.cancel(cancelled);
  assert.match(await refused(cancelled), /is cancelled/);
  assert.match(await s.refused("credit_note_create", OFFER), /Pass the invoice.*selfBilling/);
});

Deno.test("self-billing is an expense, under the rule that fits the company", async () => {
  for (const [smallBusiness, taxRule, taxRate] of [[false, 9, 19], [true, 10, 0]]) {
    await using s = await openSales({ sim: { smallBusiness } });
    const positions = [{ name: "Vermittlung", price: 100, taxRate }];
    const args = { contact: "Nordlicht", positions, selfBilling: "commission" };
    const note = await s.saved("credit_note_create", args);
    assertHas(note, { side: "expense", taxRule, header: `Gutschrift ${note.number}` });
  }
});

Deno.test("offers and credit notes work on bookkeeping 1.0, and for its invoices on 2.0", async () => {
  await using s = await openSales({ sim: { system: "1.0" } });
  assertHas(await s.saved("order_create", OFFER), { taxType: "default", gross: 135660 });
  const fields = { contact: s.firm, taxType: "default", positions: [{ price: 100_00 }] };
  const credit = () =>
    s.saved("credit_note_create", { invoice: s.office.addInvoice(fields).number });
  assertHas(await credit(), { taxType: "default", gross: 119_00 });
  s.ledger.company.system = "2.0";
  assertHas(await credit(), { taxType: null, taxRule: 1, gross: 119_00 });
});

Deno.test("a credit note cannot be older than its invoice", async () => {
  await using sales = await openSales();
  const positions = [{ price: 10000 }];
  const { id } = sales.office.addInvoice({ contact: sales.firm, date: "2026-12-01", positions });
  const message = await sales.refused("credit_note_create", { invoice: id, date: "2026-11-30" });
  assert.match(message, /before that of invoice .*2026-12-01/);
});

Deno.test("a credit note keeps the cost centre and the service period of its invoice", async () => {
  await using s = await openSales({ sim: { invoices: 50 } });
  const period = { deliveryDate: "2026-11-01", deliveryUntil: "2026-11-30" };
  const kept = { ...period, costCentreId: s.ledger.costCentres[0].id };
  const positions = [{ price: 100_00 }];
  const invoice = s.office.addInvoice({ contact: s.firm, positions, ...kept });
  assertHas(await s.saved("credit_note_create", { invoice: invoice.number }), kept);
});

function dollarInvoice(s) {
  const positions = [{ name: "Beratung", quantity: 10, price: 100_00, taxRate: 0 }];
  const terms = { date: "2026-03-01", currency: "USD", exchangeRate: 0.95, taxRule: 17 };
  return s.office.addInvoice({ contact: s.swiss, positions, ...terms }).number;
}

Deno.test("credit notes in another currency keep the rate of their invoice", async () => {
  await using s = await openSales();
  const invoice = dollarInvoice(s);
  const next = s.ledger.counters.GU;
  const hours = (quantity) => ({ invoice, positions: [{ name: "Beratung", quantity }] });
  const part = await s.saved("credit_note_create", hours(4));
  assertHas(part, { gross: 380_00, number: `GU-2026-${next}`, deliveryDate: "2026-03-01" });
  assert.equal(part.result.items[0].warnings, undefined);
  s.sim.inject({ match: "POST /CreditNote/Factory/createFromInvoice", fault: "drop_after" });
  const rest = await s.saved("credit_note_create", hours(6));
  assertHas(rest, { gross: 570_00, number: `GU-2026-${next + 1}` });
  const whole = await s.saved("credit_note_create", { invoice: dollarInvoice(s) });
  assertHas(whole, { gross: 950_00, foreign: { net: 1000_00, tax: 0, gross: 1000_00 } });
  assert.equal(s.ledger.documents.credit_note.length, 3);
});

Deno.test("a correction that sevDesk converts at another rate says so", async () => {
  await using s = await openSales({ env: { SEVDESK_TIER: "commit" } });
  const after = () => s.ledger.documents.credit_note[0].exchangeRate = 0.87;
  s.sim.inject({ match: "POST /CreditNote/Factory/createFromInvoice", after });
  const results = [
    await s.call("credit_note_create", { invoice: dollarInvoice(s) }),
    await s.call("invoice_cancel", { invoices: [dollarInvoice(s)], correctedDraft: true }),
  ];
  const { credit_note: [note], invoice: invoices } = s.ledger.documents;
  assert.deepEqual([note.gross, invoices.at(-1).gross], [870_00, 870_00]);
  for (const { items } of results) assert.match(items[0].warnings[0], /0\.95, it is 950\.00 EUR/);
});
