import { PAYMENT_METHODS } from "../src/demo/tables/lookups.ts";
import { assert } from "./support/assert.ts";
import { assertHas, HOURS, openSales } from "./support/sales.ts";

const PLAIN = { contact: "Nordlicht", positions: HOURS };
const UNRATED = [{ name: "Beratung", quantity: 12, price: 95 }];
const methodId = (wanted) => PAYMENT_METHODS.find(({ name }) => name === wanted).id;
const warned = ({ result }) => result.warnings.join("\n");

Deno.test("a contact and positions make a complete draft", async () => {
  await using s = await openSales();
  const numbers = { ...s.ledger.counters };
  const invoice = await s.saved("invoice_create", PLAIN);
  assertHas(invoice, {
    type: "RE",
    status: 100,
    number: null,
    contactId: s.firm.id,
    address: "Nordlicht GmbH\nHauptstraße 1\n20095 Hamburg",
    street: "Hauptstraße 1",
    date: s.today,
    deliveryDate: s.today,
    timeToPay: 14,
    footText: "Zahlbar innerhalb von 14 Tagen ohne Abzug.",
    contactPersonId: s.ledger.users[0].id,
    taxRule: 1,
    net: 114000,
    gross: 135660,
    eInvoice: false,
  });
  assert.deepEqual(s.ledger.counters, numbers);
  const { items: [item], preview, warnings } = invoice.result;
  assertHas(item, { recordStatus: "draft", gross: "1356.60", warnings: undefined });
  assertHas(preview.items[0].details, {
    taxRule: "standard",
    dueDate: "2026-12-29",
    totalsByRate: [{ taxRate: 19, net: "1140.00", tax: "216.60", gross: "1356.60" }],
  });
  assert.deepEqual(warnings, []);
  assert.match(s.forms[0].message, /Hauptstraße 1[^]*1356\.60|1356\.60[^]*Hauptstraße 1/);
});

Deno.test("rates, gross prices, discounts, Skonto and parts give the previewed sums", async () => {
  await using s = await openSales();
  const part = s.office.addPart({ name: "Fachbuch", number: "B-1", price: 2000, taxRate: 7 });
  const invoice = await s.saved("invoice_create", {
    contact: "Erika Beispiel",
    pricesAre: "gross",
    positions: [
      { name: "Kurs", quantity: 1.5, unit: "Stunden", price: 119, taxRate: 19, discount: 10 },
      { part: "B-1", quantity: 3 },
    ],
    discountAmount: 24.85,
    skontoPercent: 2.5,
    skontoDays: 7,
    paymentDays: 30,
    servicePeriod: "2026-11",
    costCentre: s.ledger.costCentres[0].name,
    paymentMethod: "cash",
  });
  assertHas(invoice, {
    showNet: false,
    gross: 20000,
    skontoPercent: 2.5,
    skontoDays: 7,
    deliveryDate: "2026-11-01",
    deliveryUntil: "2026-11-30",
    costCentreId: s.ledger.costCentres[0].id,
    paymentMethodId: methodId("Bargeld"),
  });
  assertHas(invoice.positions[0], { unitId: "9", gross: 16065 });
  assertHas(invoice.positions[1], { partId: part.id, name: "Fachbuch", taxRate: 7, gross: 6420 });
  assert.match(invoice.footText, /30 Tagen.*7 Tagen gewähren wir 2,5 % Skonto/);
  const { items: [item], preview: { items: [row] } } = invoice.result;
  assertHas(item, { net: row.net, tax: row.tax, warnings: undefined });
});

Deno.test("a contact's standing discount applies, unless another is named", async () => {
  await using s = await openSales();
  s.firm.discount = { value: 10, isPercent: true };
  s.person.discount = { value: 40, isPercent: false };
  const net = async (args, tool = "invoice_create") => (await s.saved(tool, args)).net;
  const firm = { contact: "Nordlicht", positions: HOURS };
  const first = await s.saved("invoice_create", firm);
  assert.equal(first.net, 1026_00);
  assert.match(first.result.warnings[0], /standing discount/);
  assert.equal(await net(firm, "order_create"), 1026_00);
  assert.equal(await net({ ...firm, discountPercent: 0 }), 1140_00);
  assert.equal(await net({ ...firm, discountAmount: 100 }), 1040_00);
  assert.equal(await net({ contact: "Beispiel", positions: HOURS }), 1100_00);
  assert.equal((await s.call("contact_get", { contact: "Beispiel" })).discountAmount, "40.00");
  const copy = { copyOf: first.id, servicePeriod: "2026-12" };
  assert.equal(await net(copy), 1026_00);
  assert.equal(await net({ ...copy, contact: "Tulpe", taxRule: "eu_service" }), 1140_00);
  const plain = await s.saved("invoice_create", { ...firm, discountPercent: 0, title: "Ohne" });
  const retitled = { kind: "invoice", document: plain.id, title: "Weiter ohne" };
  assert.equal(await net(retitled, "document_update"), 1140_00);
});

Deno.test("sums that differ from the preview are reported", async () => {
  await using s = await openSales();
  const after = () => s.ledger.documents.invoice[0].gross++;
  s.sim.inject({ match: "POST /Invoice/Factory/saveInvoice", after });
  const { items: [item] } = await s.call("invoice_create", PLAIN);
  assert.equal(item.gross, "1356.61");
  assert.match(item.warnings[0], /differ from the preview.*1356\.60 gross/);
});

Deno.test("texts stay text, and a copy keeps the markup of its model", async () => {
  await using s = await openSales();
  const typed = await s.saved("invoice_create", { ...PLAIN, headText: "<img src=x> & Co\nDanke" });
  assert.equal(typed.headText, "&lt;img src=x&gt; &amp; Co<br>Danke");
  const headText = "<p>Guten Tag, <b>A &amp; B</b></p>";
  const model = s.office.addInvoice({ contact: s.firm, headText, positions: [{ price: 100 }] });
  const copy = await s.saved("invoice_create", { copyOf: model.number, servicePeriod: "2026-12" });
  assert.equal(copy.headText, headText);
  assert.equal(copy.result.preview.items[0].details.headText, "Guten Tag, A & B");
});

Deno.test("a copy takes the deal, a new period and changed hours, but not the number", async () => {
  await using s = await openSales();
  const model = s.office.addInvoice({
    contact: s.firm,
    date: "2026-11-02",
    timeToPay: 30,
    note: "PO 77",
    discount: { value: 10, percentage: true, text: "Treue" },
    positions: [{ name: "Beratung", text: "Oktober 2026", quantity: 8, price: 9500, unitId: "9" }],
  });
  model.header = `Rechnung Nr. ${model.number}`;
  assert.match(await s.refused("invoice_create", { copyOf: model.number }), /servicePeriod/);
  const args = { copyOf: model.number, servicePeriod: "2026-11" };
  const copy = await s.saved("invoice_create", { ...args, positions: [{ quantity: 12 }] });
  assertHas(copy, {
    header: "Rechnung",
    date: s.today,
    deliveryUntil: "2026-11-30",
    timeToPay: 30,
    note: "PO 77",
    discount: model.discount,
    net: 102600,
  });
  assertHas(copy.positions[0], { name: "Beratung", unitId: "9", quantity: 12 });
  assert.match(warned(copy), /copied text says "Oktober"/);

  const other = { ...args, contact: "Tulpe" };
  assert.match(await s.refused("invoice_create", other), /eu_service.*eu_goods/);
  const abroad = await s.saved("invoice_create", { ...other, taxRule: "eu_service" });
  assertHas(abroad, { contactId: s.dutch.id, taxRule: 21, tax: 0, note: null, city: "Amsterdam" });
});

Deno.test("abroad the tax rule is asked for, unless the facts decide it", async () => {
  await using s = await openSales();
  const address = { country: "fr", street: "Rue 1", zip: "75001", city: "Paris" };
  s.office.addContact({ name: "Lumière SARL", address });
  s.office.addContact({ firstName: "Luc", lastName: "Exemple", address });
  const refused = (contact, more) => s.refused("invoice_create", { ...PLAIN, contact, ...more });
  assert.match(await refused("Tulpe"), /EU business.*eu_service for services, or eu_goods/);
  assert.match(await refused("Gipfel"), /outside the EU.*non_eu_service.*export/);
  assert.match(await refused("Lumière"), /no VAT ID/);
  assert.match(await refused("Lumière", { taxRule: "eu_goods" }), /needs a VAT ID/);
  assert.match(await refused("Tulpe", { taxRule: "eu_service" }), /forbids 19 %/);
  assert.match(await refused("Nordlicht", { taxRule: "input_vat" }), /one for revenue/);
  assert.match(await refused("Nordlicht", { taxRule: "small_business" }), /no Kleinunternehmer/);

  const consumer = await s.saved("invoice_create", { ...PLAIN, contact: "Luc" });
  assertHas(consumer, { taxRule: 1, country: "fr" });
  assert.match(warned(consumer), /One Stop Shop/);
  const oss = await s.saved("invoice_create", {
    contact: "Luc",
    taxRule: "oss_electronic",
    positions: [{ name: "E-Book", price: 10, taxRate: 5.5 }],
  });
  assertHas(oss, { taxRule: 19, deliveryCountry: "fr", gross: 1055 });
});

Deno.test("a foreign invoice has its currency and language, and so has its copy", async () => {
  await using s = await openSales();
  const args = { contact: "Gipfel", taxRule: "non_eu_service", positions: UNRATED };
  const invoice = await s.saved("invoice_create", { ...args, currency: "usd", language: "en" });
  assertHas(invoice.result.items[0], { gross: "1140.00", currency: "USD", warnings: undefined });
  const copyOf = `id:${invoice.id}`;
  const copy = await s.saved("invoice_create", { copyOf, servicePeriod: "2026-10" });
  for (const made of [invoice, copy]) {
    assertHas(made, {
      header: "Invoice",
      address: "Gipfel AG\nBergweg 3\n8001 Zürich\nSwitzerland",
      layout: { language: "en_US" },
      taxRule: 17,
      foreign: { net: 114000, tax: 0, gross: 114000 },
    });
  }
});

Deno.test("if the invoice fails after its new contact, the answer says what exists", async () => {
  await using s = await openSales();
  s.sim.inject({ match: "POST /Invoice/Factory/saveInvoice", fault: "refusal" });
  const newContact = { lastName: "Neu", email: "neu@example.com" };
  const { status, items } = await s.call("invoice_create", { newContact, positions: HOURS });
  assert.equal(status, "partial");
  const contactId = s.ledger.contacts.at(-1).id;
  assertHas(items[0], { id: null, contactId, saved: ["contact", "email"], notSaved: ["draft"] });
});

Deno.test("an employee is billed at their organisation", async () => {
  await using s = await openSales();
  s.office.addContact({ firstName: "Jan", lastName: "Muster", parentId: s.firm.id });
  const invoice = await s.saved("invoice_create", { ...PLAIN, contact: "Jan Muster" });
  assert.equal(invoice.address, "Nordlicht GmbH\nJan Muster\nHauptstraße 1\n20095 Hamburg");
});

Deno.test("every problem is named at once", async () => {
  await using s = await openSales();
  const message = await s.refused("invoice_create", {
    contact: "Nordlicht",
    costCentre: "Mond",
    skontoPercent: 2,
    billPercent: 10,
    positions: [
      { name: "A", taxRate: 19 },
      { name: "B", price: 1, taxRate: 16 },
      { part: "gibt es nicht" },
      { name: "D", price: 1 },
      { name: "E", price: -500, taxRate: 19 },
    ],
  });
  const causes = ["1: Pass its net price", "2: .*forbids 16", "3: No part", "4: Pass its taxRate"];
  for (const cause of [...causes, "Mond", "skontoDays", "only go with order", "negative"]) {
    assert.match(message, new RegExp(cause));
  }
  assert.match(
    await s.refused("invoice_create", {}),
    /Pass the contact[^]*Pass positions|positions[^]*contact/,
  );
});

Deno.test("bookkeeping 1.0 gets a tax type and no rule", async () => {
  await using s = await openSales({ sim: { system: "1.0" } });
  assertHas(await s.saved("invoice_create", PLAIN), { taxType: "default", gross: 135660 });
  const args = { contact: "Tulpe", positions: UNRATED, taxRule: "eu_service" };
  const abroad = await s.saved("invoice_create", args);
  const copy = await s.saved("invoice_create", { copyOf: abroad.id, servicePeriod: "2026-10" });
  assertHas(copy, { taxType: "eu", taxText: abroad.taxText, tax: 0 });
  assert.ok(s.sim.requests.every(({ body }) => !body?.invoice?.taxRule));
  assert.match(await s.refused("invoice_create", { ...args, taxRule: "exempt" }), /tax set/);
});

Deno.test("after the move to 2.0, a copy of an old EU invoice asks for its rule", async () => {
  await using s = await openSales();
  const fields = { contact: s.dutch, taxType: "eu", taxRule: 21, positions: [{ price: 100 }] };
  const args = { copyOf: s.office.addInvoice(fields).number, servicePeriod: "2026-12" };
  assert.match(await s.refused("invoice_create", args), /legacy_eu.*Pass taxRule/);
  const copy = await s.saved("invoice_create", { ...args, taxRule: "eu_service" });
  assertHas(copy, { taxRule: 21, taxType: null });
});

Deno.test("a Kleinunternehmer shows no VAT, on either system", async () => {
  for (const [system, taxType] of [["2.0", null], ["1.0", "ss"]]) {
    await using s = await openSales({ sim: { smallBusiness: true, system } });
    assert.match(await s.refused("invoice_create", PLAIN), /small_business forbids 19 %/);
    const invoice = await s.saved("invoice_create", { contact: "Nordlicht", positions: UNRATED });
    assertHas(invoice, { taxRule: 11, taxType, tax: 0, gross: 114000 });
    assert.match(invoice.taxText, /§ 19 UStG/);
  }
});

Deno.test("among several users the contact person is named, kept or pointed out", async () => {
  await using s = await openSales({ sim: { users: 3 } });
  const [first, , third] = s.ledger.users;
  const guessed = await s.saved("invoice_create", { ...PLAIN, contact: "Erika" });
  assert.equal(guessed.contactPersonId, first.id);
  assert.match(warned(guessed), /several users/);
  const named = await s.saved("invoice_create", { ...PLAIN, contactPerson: third.name });
  const kept = await s.saved("invoice_create", { ...PLAIN, date: "2026-12-16" });
  assert.deepEqual([named.contactPersonId, kept.contactPersonId], [third.id, third.id]);
  assert.equal(warned(kept), "");
});

Deno.test("an e-invoice lists all that it lacks, and a copy of one is one", async () => {
  await using s = await openSales();
  const { bic } = s.ledger.company;
  s.ledger.company.bic = null;
  const message = await s.refused("invoice_create", { ...PLAIN, contact: "Erika", eInvoice: true });
  assert.match(message, /company's BIC[^]*contact's buyerReference, email/);
  s.ledger.company.bic = bic;
  s.firm.buyerReference = "NL-1";
  const invoice = await s.saved("invoice_create", { ...PLAIN, eInvoice: true });
  const copy = await s.saved("invoice_create", { copyOf: invoice.id, servicePeriod: "2026-11" });
  for (const made of [invoice, copy]) {
    assertHas(made, { eInvoice: true, paymentMethodId: methodId("SEPA Überweisung") });
  }
});

Deno.test("the e-invoice duty follows turnover, supply date, amount and customer", async () => {
  await using s = await openSales({ now: "2027-02-01" });
  s.firm.buyerReference = "NL-1";
  const sale = (price, more) =>
    s.office.addInvoice({ contact: s.firm, date: "2026-06-01", positions: [{ price }], ...more });
  const planned = async (more) => {
    s.sim.requests.length = 0;
    const { preview } = await s.call("invoice_create", { ...PLAIN, ...more, dryRun: true });
    const readTurnover = s.sim.requests.some(({ path }) => path === "/Voucher");
    return [preview.items[0].details.eInvoice, readTurnover];
  };
  sale(800_000_00);
  sale(5000_00, { status: 100 });
  sale(5000_00, { contact: s.swiss, taxRule: 17 });
  assert.deepEqual(await planned(), [false, true]);
  assert.deepEqual(await planned({ servicePeriod: "2028-01" }), [true, false]);
  sale(1);
  assert.deepEqual(await planned(), [true, true]);
  assert.deepEqual(await planned({ servicePeriod: "2026-12" }), [false, false]);
  assert.deepEqual(await planned({ contact: "Erika" }), [false, false]);
  const small = [{ name: "Porto", price: 250, taxRate: 19 }];
  assert.deepEqual(await planned({ positions: small, pricesAre: "gross" }), [false, false]);

  assert.equal((await s.saved("invoice_create", PLAIN)).eInvoice, true);
  s.firm.buyerReference = null;
  const later = { ...PLAIN, date: "2027-02-02" };
  assert.match(await s.refused("invoice_create", later), /law requires[^]*buyerReference/);
  assert.match(warned(await s.saved("invoice_create", { ...later, eInvoice: false })), /is none/);
});

Deno.test("an order is billed in parts, and never beyond its total", async () => {
  await using s = await openSales();
  const positions = [{ price: 1000_00 }, { price: 500_00, taxRate: 7 }];
  const offer = s.office.addOrder({ contact: s.firm, type: "AN", status: 500, positions });
  const order = offer.number;
  const args = { order, billAs: "advance", billPercent: 30, paymentDays: 7 };
  const advance = await s.saved("invoice_create", args);
  assertHas(advance, {
    type: "AR",
    header: "Abschlagsrechnung",
    origin: { kind: "order", id: offer.id },
    timeToPay: 7,
    net: 450_00,
    gross: 517_50,
  });
  assert.equal(advance.result.items[0].warnings, undefined);
  assert.match(
    await s.refused("invoice_create", { order }),
    /billed twice. 1207\.50 gross is left/,
  );
  const part = { order, billAs: "partial" };
  assert.match(await s.refused("invoice_create", { ...part, billNet: 1100 }), /only 1207\.50/);
  assert.match(await s.refused("invoice_create", part), /one of billPercent/);
  assert.match(await s.refused("invoice_create", { order, billAs: "final" }), /in sevDesk, from/);
  assert.match(await s.refused("invoice_create", { order, positions: HOURS }), /order decides/);
  const rest = await s.saved("invoice_create", { ...part, billGross: 1207.5 });
  assertHas(rest, { type: "TR", gross: 1207_50 });
});

Deno.test("a whole order is billed once, through its offer or its confirmation", async () => {
  await using s = await openSales();
  const offer = s.office.addOrder({
    contact: s.firm,
    type: "AN",
    discount: { value: 5, percentage: true, text: "Rabatt" },
    positions: [{ price: 1000_00 }, { price: 70_00, optional: true }],
  });
  const confirmed = await s.saved("order_create", { type: "confirmation", order: offer.number });
  const invoice = await s.saved("invoice_create", { order: confirmed.number });
  assertHas(invoice, { type: "RE", net: 950_00, street: "Hauptstraße 1" });
  assert.equal(invoice.positions.length, 1);
  assert.match(await s.refused("invoice_create", { order: offer.number }), /billed twice/);
});

/** An offer over 2,000.00 net with a finalized invoice, for all of it or for `share`. */
async function openBilledOffer(share = {}) {
  const s = await openSales({ env: { SEVDESK_TIER: "commit" } });
  const offer = s.office.addOrder({ contact: s.firm, type: "AN", positions: [{ price: 2000_00 }] });
  const { id } = await s.saved("invoice_create", { order: offer.number, ...share });
  await s.call("document_finalize", { kind: "invoice", documents: [id] });
  const again = { order: offer.number, ...share, idempotencyKey: "again" };
  return { ...s, offer, again, invoices: [id] };
}

Deno.test("the corrected draft of a cancelled invoice bills the same order", async () => {
  await using s = await openBilledOffer();
  const { items } = await s.call("invoice_cancel", {
    invoices: s.invoices,
    positions: [{ price: 1900 }],
  });
  assertHas(s.ledger.documents.invoice.at(-1), {
    id: items[0].draftId,
    origin: { kind: "order", id: s.offer.id },
    net: 1900_00,
  });
  assert.equal(items[0].warnings, undefined);
  assert.match(await s.refused("invoice_create", s.again), /twice. 119\.00 gross/);
});

Deno.test("a corrected draft that sevDesk does not link still bills the order", async () => {
  await using s = await openBilledOffer();
  const after = () => s.ledger.documents.invoice.at(-1).origin = null;
  s.sim.inject({ match: "POST /Invoice/Factory/saveInvoice", after });
  const { items } = await s.call("invoice_cancel", { invoices: s.invoices, correctedDraft: true });
  assert.match(items[0].warnings[0], /did not link it to order/);
  assert.match(await s.refused("invoice_create", s.again), /billed twice/);
});

Deno.test("a cancelled advance frees its share, unless another invoice replaces it", async () => {
  await using s = await openBilledOffer({ billAs: "advance", billPercent: 60 });
  const warnings = async () =>
    (await s.call("invoice_create", { ...s.again, dryRun: true })).warnings.join();
  await s.call("invoice_cancel", { invoices: s.invoices });
  assert.doesNotMatch(await warnings(), /billed twice/);
  const other = s.office.addInvoice({ contact: s.firm, positions: [{ price: 1100_00 }] });
  assert.match(await warnings(), new RegExp(`Possibly billed twice.*${other.number}`));
  s.office.addInvoice({ contact: s.firm, positions: [{ price: 1200_00 }] });
  assert.match(await s.refused("invoice_create", s.again), /only 952\.00/);
});

Deno.test("only a template that generates invoices is binding", async () => {
  await using s = await openSales({ env: { SEVDESK_CONFIRM: "binding" } });
  const args = { ...PLAIN, repeat: "quarterly", date: "2027-01-01", repeatUntil: "2027-12-31" };
  assert.equal((await s.saved("invoice_create", args)).recurrence.generates, false);
  assert.equal(s.forms.length, 0);
  const template = await s.saved("invoice_create", { ...args, autoGenerate: true });
  assert.equal(s.forms.length, 1);
  assert.equal(template.type, "WKR");
  assertHas(template.recurrence, {
    interval: "P3M",
    next: "2027-01-01",
    end: "2027-12-31",
    generates: true,
  });
  const past = { ...args, autoGenerate: true, date: "2026-01-01" };
  assert.match(await s.refused("invoice_create", past), /every past period/);
});

Deno.test("a lost answer is settled by the new draft, never by an older twin", async () => {
  await using s = await openSales();
  const first = await s.saved("invoice_create", PLAIN);
  const match = "POST /Invoice/Factory/saveInvoice";
  s.sim.inject({ match, fault: "drop_before" });
  const lost = await s.call("invoice_create", { ...PLAIN, idempotencyKey: "b" });
  assert.equal(lost.status, "unknown");
  assert.match(lost.warnings.join(), new RegExp(`duplicate: invoice ${first.id}`));
  s.sim.inject({ match, fault: "drop_after" });
  const proven = await s.call("invoice_create", { ...PLAIN, idempotencyKey: "c" });
  assert.equal(proven.status, "done");
  assert.deepEqual(s.ledger.documents.invoice.map(({ id }) => id), [first.id, proven.items[0].id]);
});

Deno.test("a copy goes to the address on file, or to its model's if there is none", async () => {
  await using s = await openSales();
  const model = s.office.addInvoice({ contact: s.firm, positions: [{ price: 100 }] });
  const copy = (servicePeriod) =>
    s.saved("invoice_create", { copyOf: model.number, servicePeriod });
  s.firm.addresses[0].street = "Kai 9";
  const moved = await copy("2026-10");
  assert.equal(moved.street, "Kai 9");
  assert.match(warned(moved), /earlier document went to: .*Hauptstraße 1/);
  s.firm.addresses.length = 0;
  assertHas(await copy("2026-11"), { address: model.address, street: model.street });
});

Deno.test("a copy of any of the demo company's invoices has the sums of its model", async () => {
  for (const system of ["2.0", "1.0"]) {
    await using s = await openSales({ sim: { invoices: 200, system } });
    const sorts = Map.groupBy(
      s.ledger.documents.invoice.filter(({ type }) => type === "RE" || type === "WKR"),
      (row) =>
        [row.type, row.taxRule, row.currency, row.showNet, !row.discount, row.byRate.length].join(),
    );
    assert.ok(sorts.size > 6);
    for (const [model] of sorts.values()) {
      // The demo's books hold an EU sale without a VAT ID on purpose.
      s.ledger.contacts.find(({ id }) => id === model.contactId).vatId ??= "FR99999999999";
      const args = { copyOf: `id:${model.id}`, servicePeriod: "2026-12" };
      const copy = await s.saved("invoice_create", args);
      assert.deepEqual(copy.foreign ?? copy.byRate, model.foreign ?? model.byRate);
      assert.equal(copy.result.items[0].warnings, undefined);
    }
  }
});

Deno.test("the preview tells of a rule or a year that does not fit", async () => {
  await using sales = await openSales();
  const warned = async (contact, args) => {
    const positions = [{ name: "Beratung", price: 100, taxRate: args.taxRule ? 0 : 19 }];
    const draft = { contact: contact.id, positions, ...args, dryRun: true };
    return (await sales.call("invoice_create", draft)).warnings.join();
  };
  assert.match(await warned(sales.dutch, { taxRule: "non_eu_service" }), /in the EU.*eu_service/);
  assert.match(await warned(sales.firm, { taxRule: "export" }), /in the EU/);
  assert.equal(await warned(sales.swiss, { taxRule: "export" }), "");
  assert.match(await warned(sales.firm, { date: "2025-12-15" }), /far from today/);
  assert.equal(await warned(sales.firm, { date: "2026-10-31" }), "");
});

Deno.test("a Kleinunternehmer hears when an invoice passes a limit of § 19", async () => {
  await using sales = await openSales({ sim: { smallBusiness: true } });
  const positions = [{ price: 30_000_00, taxRate: 0 }];
  sales.office.pay(
    sales.office.addInvoice({ contact: sales.firm, date: "2026-03-01", positions, taxRule: 11 }),
  );
  const warned = async (price, date) => {
    const draft = { contact: sales.firm.id, positions: [{ name: "Bau", price }], date };
    return (await sales.call("invoice_create", { ...draft, dryRun: true })).warnings.join();
  };
  assert.equal(await warned(70_000), "");
  assert.match(await warned(70_000.01), /paid in 2026.*above 100000.00/);
  assert.match(await warned(100, "2027-01-04"), /2026 was above 25000.00/);
});
