import { assert } from "./support/assert.ts";
import { assertHas, HOURS, openSales } from "./support/sales.ts";

function addDraft(s, fields = {}) {
  const draft = s.office.addInvoice({
    contact: s.firm,
    status: 100,
    headText: "<p>Guten <b>Tag</b></p>",
    footText: "Bitte binnen 14 Tagen zahlen.",
    note: "PO 77",
    timeToPay: 14,
    discount: { value: 10, percentage: true, text: "Treue" },
    positions: [
      { name: "Beratung", text: "vor Ort", quantity: 8, price: 95_00, unitId: "9" },
      { name: "Buch", price: 20_00, taxRate: 7 },
    ],
    ...fields,
  });
  return { draft, target: { kind: "invoice", document: `id:${draft.id}` } };
}

const changed = ({ result }) => result.preview.items[0].changes.map(({ field }) => field);

Deno.test("new positions replace the old, and repeating the call sends nothing", async () => {
  await using s = await openSales();
  const { draft, target } = addDraft(s);
  const { headText, footText, note, discount, address, date } = draft;
  const args = {
    ...target,
    positions: [{ name: "Beratung", price: 100 }, { name: "Reise", price: 50, taxRate: 19 }],
  };
  const after = await s.saved("document_update", args);
  assertHas(after, { headText, footText, note, discount, address, date, status: 100, net: 765_00 });
  assert.deepEqual(after.positions.map(({ name }) => name), ["Beratung", "Reise"]);
  assertHas(after.positions[0], { text: "vor Ort", quantity: 8, unitId: "9", price: 100_00 });
  assert.deepEqual(changed(after), ["net", "tax", "gross", "positions", "totalsByRate"]);
  assertHas(after.result.preview.items[0].changes[0], { old: "702.00", new: "765.00" });

  const again = await s.call("document_update", args);
  assertHas(again.items[0], { status: "done", unchanged: true });
  assert.deepEqual([s.writes(), s.forms.length, draft.positions.length], [1, 1, 2]);
});

Deno.test("header fields change alone, and an empty text or a zero clears", async () => {
  await using s = await openSales();
  const { draft, target } = addDraft(s);
  const positions = structuredClone(draft.positions);
  const args = { ...target, paymentDays: 30, reference: "", headText: "Guten Tag" };
  const after = await s.saved("document_update", args);
  assertHas(after, { timeToPay: 30, note: null, headText: "<p>Guten <b>Tag</b></p>", positions });
  assert.deepEqual(changed(after), ["paymentDays", "dueDate", "reference"]);
  assert.match(after.result.warnings.join(), /foot text stays/);
  assert.equal((await s.saved("document_update", { ...target, discountAmount: 80 })).net, 700_00);
  assert.equal((await s.saved("document_update", { ...target, discountPercent: 0 })).net, 780_00);
  assert.match(await s.refused("document_update", { ...target, pricesAre: "gross" }), /new prices/);
});

Deno.test("texts that were filled in follow the terms, and the rule follows the contact", async () => {
  await using s = await openSales();
  const { id } = await s.saved("invoice_create", { contact: "Nordlicht", positions: HOURS });
  const update = (more) => ({ kind: "invoice", document: id, ...more });
  const later = await s.saved("document_update", update({ paymentDays: 30 }));
  assert.equal(later.footText, "Zahlbar innerhalb von 30 Tagen ohne Abzug.");
  assert.match(await s.refused("document_update", update({ contact: "Tulpe" })), /Pass taxRule/);
  const abroad = update({ contact: "Tulpe", taxRule: "eu_service" });
  assertHas(await s.saved("document_update", abroad), { city: "Amsterdam", taxRule: 21, tax: 0 });
  assert.equal((await s.call("document_update", abroad)).items[0].unchanged, true);
  assert.match(await s.refused("document_update", update({ contact: "Erika" })), /its taxRate/);
});

Deno.test("a retainer is changed with approval, and keeps running", async () => {
  await using s = await openSales({ env: { SEVDESK_CONFIRM: "binding" } });
  const recurrence = {
    interval: "P1M",
    start: "2026-01-01",
    next: "2027-01-01",
    end: null,
    generates: true,
  };
  const positions = [{ name: "Wartung", price: 400_00 }];
  const { draft, target } = addDraft(s, {
    type: "WKR",
    recurrence: { ...recurrence },
    positions,
    discount: null,
  });
  draft.status = 200;
  const after = await s.saved("document_update", { ...target, positions: [{ price: 450 }] });
  assertHas(after, { status: 200, type: "WKR", recurrence, net: 450_00 });
  assert.equal(s.forms.length, 1);
  await s.call("document_update", { ...addDraft(s).target, title: "Ohne Freigabe" });
  assert.equal(s.forms.length, 1);
  const moved = { ...target, date: "2027-02-01" };
  assert.match(await s.refused("document_update", moved), /sevdesk_invoice_schedule/);
});

Deno.test("an offer's draft keeps its number and its positions", async () => {
  for (const system of ["2.0", "1.0"]) {
    await using s = await openSales({ sim: { system } });
    const offer = await s.saved("order_create", { contact: "Nordlicht", positions: HOURS });
    const target = { kind: "order", document: offer.number };
    const after = await s.saved("document_update", { ...target, title: "Relaunch" });
    assertHas(after, {
      header: "Relaunch",
      number: offer.number,
      taxType: offer.taxType,
      gross: offer.gross,
    });
    assert.equal(after.positions.length, 1);
    assert.match(
      await s.refused("document_update", { ...target, paymentDays: 3 }),
      /cannot be set/,
    );
  }
});

Deno.test("a finalized invoice takes tags and nothing else, like a voucher", async () => {
  await using s = await openSales();
  const { target } = addDraft(s, { status: 200 });
  const message = await s.refused("document_update", { ...target, title: "Neu" });
  assert.match(message, /already finalized.*sevdesk_invoice_cancel/);
  const { id } = s.office.addVoucher({ supplierName: "Kiosk", positions: [{ price: 100 }] });
  const voucher = { kind: "voucher", document: `id:${id}` };
  assert.match(await s.refused("document_update", { ...voucher, title: "Neu" }), /voucher_update/);
  for (const document of [target, voucher]) {
    const tags = async (args) =>
      (await s.call("document_update", { ...document, ...args })).items[0];
    assert.deepEqual((await tags({ addTags: ["Messe", "messe", "Q4"] })).tags, ["Messe", "Q4"]);
    assert.equal((await tags({ addTags: ["MESSE"], removeTags: ["nie"] })).unchanged, true);
    assert.deepEqual((await tags({ removeTags: ["q4"] })).tags, ["Messe"]);
  }
  assert.deepEqual(s.ledger.tagRelations.map((row) => row.document.kind), ["invoice", "voucher"]);
  assert.match(await s.refused("document_update", target), /Pass what is to change/);
});

Deno.test("only a sent offer takes an answer", async () => {
  await using s = await openSales();
  const add = (fields) =>
    s.office.addOrder({ contact: s.firm, type: "AN", positions: [{}], ...fields });
  const answer = ({ number }) => ({ kind: "order", document: number, answer: "rejected" });
  const offer = add({});
  assert.equal((await s.saved("document_update", answer(offer))).status, 300);
  assert.equal((await s.call("document_update", answer(offer))).items[0].unchanged, true);
  assert.match(await s.refused("invoice_create", { order: offer.number }), /was rejected/);
  assert.match(await s.refused("document_update", answer(add({ status: 100 }))), /not gone out/);
  assert.match(await s.refused("document_update", answer(add({ type: "AB" }))), /Only an offer/);
});

Deno.test("a lost answer counts as done only if the draft is as wanted", async () => {
  for (const [fault, status] of [["error_after", "done"], ["error_before", "unknown"]]) {
    await using s = await openSales();
    const { draft, target } = addDraft(s);
    s.sim.inject({ match: "POST /Invoice/Factory/saveInvoice", fault });
    const result = await s.call("document_update", { ...target, positions: HOURS });
    assert.deepEqual([result.status, draft.positions.length], [status, status === "done" ? 1 : 2]);
  }
});
