import { assert } from "./support/assert.ts";
import { assertHas, openSales } from "./support/sales.ts";

const IBAN = "DE89370400440532013000";
const FIRM = {
  name: "Sturmvogel Ltd",
  street: "1 Quay",
  zip: "EH6 6QQ",
  city: "Edinburgh",
  country: "gb",
  email: "post@sturmvogel.example",
  phone: "+44 131 000",
};

Deno.test("an organisation is created with its address, e-mail and bank account", async () => {
  await using s = await openSales();
  const iban = "de89 3704 0044 0532 0130 00";
  const result = await s.call("contact_create", { ...FIRM, category: "supplier", iban });
  const contact = s.ledger.contacts.at(-1);
  assertHas(result.items[0], { id: contact.id, number: contact.number, type: "organisation" });
  assertHas(contact, { name: FIRM.name, categoryId: "2", iban: IBAN });
  assertHas(contact.addresses[0], { city: "Edinburgh", country: "gb", categoryId: "47" });
  assert.deepEqual(contact.channels.map(({ type, value }) => [type, value]), [
    ["EMAIL", FIRM.email],
    ["PHONE", FIRM.phone],
  ]);
  assert.deepEqual(result.warnings, []);
});

Deno.test("a private customer never becomes an organisation", async () => {
  await using s = await openSales();
  await s.call("contact_create", {
    firstName: "Max",
    lastName: "Probe",
    organisation: "Nordlicht",
  });
  const max = s.ledger.contacts.at(-1);
  assertHas(max, { name: null, firstName: "Max", categoryId: "3", parentId: s.firm.id });
  await s.call("contact_update", { contact: "Max Probe", lastName: "Muster" });
  assertHas(max, { name: null, firstName: "Max", lastName: "Muster" });
  const renamed = { contact: "Erika", name: "Erika Neu" };
  assert.match(await s.refused("contact_update", renamed), /is a person.*firstName and lastName/);
  assert.match(
    await s.refused("contact_update", { contact: "Tulpe", lastName: "X" }),
    /organisation/,
  );
  assert.match(await s.refused("contact_create", { name: "A B", lastName: "B" }), /either name/);
});

Deno.test("a likely duplicate is pointed out, and bad values are all refused", async () => {
  await using s = await openSales();
  const alike = [{ name: "NORDLICHT" }, { name: "X", email: "Buero@nordlicht.example" }];
  for (const args of [...alike, { name: "Y", vatId: "nl 999999999b01" }]) {
    const { warnings } = await s.call("contact_create", { ...args, dryRun: true });
    assert.match(warnings.join(), /Likely a duplicate.*(Nordlicht GmbH|Tulpe B\.V\.) \(id/);
  }
  const typos = { name: "X", iban: "DE89370400440532013001", email: "a@b.de, c@d.de", vatId: "12" };
  assert.match(await s.refused("contact_create", typos), /email[^]*vatId[^]*iban/);
  const wrong = { name: "X", zip: "1010", number: s.firm.number, category: "Mond" };
  const message = await s.refused("contact_create", wrong);
  for (const cause of [/pass its country/, /belongs to Nordlicht/, /Mond/]) {
    assert.match(message, cause);
  }
});

Deno.test("a contact that stops halfway is reported as it is", async () => {
  await using s = await openSales();
  s.sim.inject({ match: "POST /CommunicationWay", fault: "refusal" });
  const { status, items } = await s.call("contact_create", FIRM);
  const { id, addresses, channels } = s.ledger.contacts.at(-1);
  assert.deepEqual([status, addresses.length, channels.length], ["partial", 1, 0]);
  assertHas(items[0], { id, saved: ["contact", "address"], notSaved: ["email", "phone"] });
});

Deno.test("a lost answer is not settled by a namesake", async () => {
  await using s = await openSales();
  const args = { name: "Nordlicht GmbH" };
  s.sim.inject({ match: "POST /Contact", fault: "drop_before" });
  assert.equal((await s.call("contact_create", args)).status, "unknown");
  s.sim.inject({ match: "POST /Contact", fault: "drop_after" });
  const { items } = await s.call("contact_create", { ...args, idempotencyKey: "b" });
  assertHas(items[0], { status: "done", id: s.ledger.contacts.at(-1).id });
  assert.notEqual(items[0].id, s.firm.id);
});

Deno.test("an update changes what is named, in place, and then is done", async () => {
  await using s = await openSales();
  Object.assign(s.firm, { note: "alt", buyerReference: "NL-1" });
  const args = { contact: "Nordlicht", street: "Kai 9", note: "", paymentDays: 30 };
  const { preview } = await s.call("contact_update", args);
  assert.deepEqual(preview.items[0].changes, [
    { field: "paymentDays", old: null, new: 30 },
    { field: "note", old: "alt", new: null },
    { field: "street", old: "Hauptstraße 1", new: "Kai 9" },
  ]);
  assertHas(s.firm, { note: null, timeToPay: 30, buyerReference: "NL-1" });
  assert.equal((await s.call("contact_update", args)).items[0].unchanged, true);
  assert.equal(s.writes(), 2);
  await s.call("contact_update", { contact: "Nordlicht", addressUse: "delivery", city: "Kiel" });
  assert.deepEqual(
    s.firm.addresses.map(({ street, city, categoryId }) => [street, city, categoryId]),
    [
      ["Kai 9", "Hamburg", "47"],
      [null, "Kiel", "48"],
    ],
  );
});

Deno.test("a new e-mail address or bank account always needs approval", async () => {
  await using s = await openSales({ env: { SEVDESK_CONFIRM: "binding" } });
  s.office.addChannel(s.firm, { type: "EMAIL", value: "re@nordlicht.example", keyId: "8" });
  const asked = async (args) => {
    const forms = s.forms.length;
    await s.call("contact_update", { contact: "Nordlicht", ...args });
    return s.forms.length > forms;
  };
  assert.equal(await asked({ phone: "040 1", email: "re@nordlicht.example" }), false);
  assert.equal(await asked({ email: "neu@nordlicht.example" }), true);
  assert.equal(await asked({ iban: IBAN }), true);
  const mails = s.firm.channels.filter(({ type }) => type === "EMAIL").map(({ value }) => value);
  assert.deepEqual(mails, ["buero@nordlicht.example", "neu@nordlicht.example"]);
});

Deno.test("a part gets a number and both prices, and keeps its net price", async () => {
  await using s = await openSales();
  s.office.addPart({ name: "Lektorat", number: "2000" });
  const args = { name: "lektorat", unit: "hour", priceGross: 119, taxRate: 19 };
  const { items, warnings } = await s.call("part_create", args);
  const part = s.ledger.parts.at(-1);
  assertHas(part, { number: "2001", unitId: "9", price: 100_00, status: 100, stockEnabled: false });
  assertHas(items[0], { id: part.id, priceNet: "100.00", priceGross: "119.00" });
  assert.match(warnings[0], /Part 2000 has the same name/);

  const update = { part: "2001", taxRate: 7, stock: 5, status: "inactive" };
  assert.equal((await s.call("part_update", update)).items[0].priceGross, "107.00");
  assertHas(part, {
    price: 100_00,
    taxRate: 7,
    stock: 5,
    stockEnabled: true,
    status: 50,
    unitId: "9",
  });
  assert.equal((await s.call("part_update", update)).items[0].unchanged, true);
  const sale = { contact: "Nordlicht", positions: [{ part: "2001" }] };
  assert.match(await s.refused("invoice_create", sale), /inactive/);
  const wrong = { name: "X", number: "2000", taxRate: 16, priceNet: 1, priceGross: 2 };
  assert.match(
    await s.refused("part_create", wrong),
    /belongs to[^]*no rate of 16[^]*either priceNet/,
  );
});
