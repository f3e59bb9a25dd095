import { join } from "node:path";
import { productCommand } from "../scripts/support/deno.ts";
import { connectStdio } from "../scripts/support/launch.ts";
import { assert } from "./support/assert.ts";
import { openDemo, serveDemo } from "./support/demo.ts";
import { makeFolders } from "./support/folders.ts";
import { APPROVE, shorthands } from "./support/session.ts";
import { camtOf, csvOf, IBAN, manyLines, mt940Of } from "../scripts/support/samples/statements.js";

const OTHER = "DE02120300000000202051";
const POST = "POST /CheckAccountTransaction";
const coffee = {
  date: "2026-11-03",
  amount: -350,
  name: "Café am Markt",
  purpose: "Kartenzahlung",
};
const LINES = [
  {
    date: "2026-11-02",
    valueDate: "2026-10-31",
    amount: 119_000,
    name: "Müller Maschinenbau und Anlagentechnik Gesellschaft mit beschränkter Haftung",
    iban: OTHER,
    purpose: "Rechnung RE-1001 vom 1.10.2026, vielen Dank für die gute Zusammenarbeit",
  },
  coffee,
  coffee,
  { date: "2026-11-05", amount: -8000, name: "Stadtwerke", purpose: "Abschlag 11/2026" },
];

async function openBank({ env = {}, account = {}, ...options } = {}) {
  const folders = await makeFolders();
  const demo = await openDemo({
    sim: { invoices: 0 },
    env: { SEVDESK_TIER: "write", ...folders.env, ...env },
    ...options,
  });
  const { id } = demo.sim.office.addBankAccount({ name: "Import", iban: IBAN, ...account });
  let files = 0;
  const argsFor = async (content, more) => {
    await folders.write(`in/auszug ${++files}`, content);
    return { bankAccount: "Import", file: `auszug ${files}`, ...more };
  };
  return {
    ...demo,
    id,
    argsFor,
    load: async (...given) => demo.call("transaction_import", await argsFor(...given)),
    refused: async (...given) => {
      const result = await demo.raw("transaction_import", await argsFor(...given));
      assert.ok(result.isError);
      return result.structuredContent;
    },
    stored: () => demo.sim.ledger.transactions.toSorted((a, b) => a.date.localeCompare(b.date)),
    async [Symbol.asyncDispose]() {
      await demo[Symbol.asyncDispose]();
      await folders[Symbol.asyncDispose]();
    },
  };
}

Deno.test("an import adds each line once, whatever the format, and equal payments twice", async () => {
  await using bank = await openBank({ env: { SEVDESK_CONFIRM: "binding" } });
  const args = await bank.argsFor(camtOf(LINES));
  const dry = await bank.call("transaction_import", { ...args, dryRun: true });
  const statement = { count: 4, sum: "1103.00", firstDate: "2026-11-02", lastDate: "2026-11-05" };
  assert.deepEqual([dry.status, dry.statement, bank.stored()], ["dry_run", statement, []]);

  const done = await bank.call("transaction_import", args);
  assert.partialDeepStrictEqual(done, {
    status: "done",
    statement,
    balanceCheck: "ok",
    items: [{ id: bank.id, imported: 4, sum: "1103.00", duplicates: 0 }],
  });
  assert.deepEqual(done.warnings, []);
  assert.partialDeepStrictEqual(
    bank.stored(),
    LINES.map((line) => ({ ...line, accountId: bank.id, status: 100 })),
  );

  for (
    const again of [args, await bank.argsFor(mt940Of(LINES)), await bank.argsFor(csvOf(LINES))]
  ) {
    const { items, warnings } = await bank.call("transaction_import", again);
    assert.deepEqual([items[0].imported, items[0].duplicates, warnings], [0, 4, []]);
  }
  const overlap = [coffee, coffee, coffee, LINES[3], { ...coffee, date: "2026-11-06" }];
  assert.equal((await bank.load(mt940Of(overlap))).items[0].imported, 2);
  assert.deepEqual([bank.stored().length, bank.forms.length], [6, 2]);
});

Deno.test("texts that were cut, transliterated or merged are still the same lines", async () => {
  await using bank = await openBank();
  await bank.load(csvOf(LINES));
  const [invoice, , , power] = bank.stored();
  bank.sim.office.editRecord(invoice, { name: "MULLER MASCHINENBAU UND ANL", iban: null });
  bank.sim.office.editRecord(invoice, { purpose: "RECHNUNG RE-1001 VOM 1.10.20" });
  bank.sim.office.editRecord(power, { name: null, purpose: "Stadt werke Abschlag 11/2026 Ref. 7" });
  const { items, warnings } = await bank.load(camtOf(LINES));
  assert.deepEqual([items[0].imported, warnings, bank.stored().length], [0, [], 4]);
});

Deno.test("a line of the same day and amount is told apart by its text, with a warning", async () => {
  await using bank = await openBank();
  const rent = { date: "2026-11-03", amount: 50_000, name: "Anna Beispiel", purpose: "RE-1" };
  const fee = { date: "2026-11-04", amount: -600, purpose: "Abschluss" };
  await bank.load(csvOf([rent, fee]));
  const others = [{ ...rent, purpose: "RE-10" }, { ...rent, name: "Max Beispiel" }];
  const file = csvOf([LINES[0], ...others, { ...fee, purpose: "Kontoführung" }, LINES[3]]);
  const count = async (lookalikes) =>
    (await bank.load(file, { lookalikes, dryRun: true })).preview.items[0].newLines;
  assert.deepEqual([await count("skip"), await count(), await count("import")], [3, 4, 5]);
  const { warnings } = await bank.load(file);
  assert.match(warnings[0], /duplicates .*1 \(2026-11-04: -6.00\)/);
  assert.match(warnings[1], /new.*1 \(2026-11-03: 500.00\)/);
  assert.equal(bank.stored().length, 6);
});

Deno.test("a file with value days only finds the lines that were booked later", async () => {
  await using bank = await openBank();
  await bank.load(camtOf(LINES));
  const valued = LINES.map((line) => ({ ...line, date: line.valueDate ?? line.date }));
  assert.equal((await bank.load(csvOf(valued))).items[0].imported, 0);
  const monday = { ...coffee, date: "2026-11-04", valueDate: coffee.date };
  assert.equal((await bank.load(csvOf([monday]))).items[0].imported, 1);
});

Deno.test("lines of another account or currency are never mixed in", async () => {
  await using bank = await openBank();
  const foreign = await bank.refused(mt940Of(LINES, { iban: OTHER }));
  assert.match(foreign.problems[0], /another account: 12030000\/0000202051/);
  assert.equal(foreign.statement.count, 4);
  const francs = camtOf([LINES[0], { ...coffee, currency: "EUR" }], { currency: "CHF" });
  assert.match((await bank.refused(francs)).problems[0], /its currency is EUR.*CHF/);
  assert.deepEqual(bank.stored(), []);

  const mixed = csvOf([LINES[0], { ...coffee, account: OTHER }, { ...coffee, currency: "USD" }]);
  const done = await bank.load(mixed);
  assert.deepEqual(done.leftOut, { otherAccount: 1, otherCurrency: 1 });
  assert.deepEqual([done.warnings.length, bank.stored().length], [2, 1]);

  const { id } = bank.sim.office.addBankAccount({ name: "Ohne IBAN", iban: null });
  const into = { bankAccount: "Ohne IBAN" };
  assert.match((await bank.refused(mixed, into)).problems[0], /several accounts.*statementAccount/);
  assert.match((await bank.refused(csvOf(LINES), into)).problems[0], /of the account Import/);
  await bank.load(mixed, { ...into, statementAccount: OTHER });
  assert.deepEqual(bank.stored().map((line) => line.accountId), [bank.id, id]);
});

Deno.test("a bank feed is refused, and the plan creates an import account instead", async () => {
  await using bank = await openBank({ account: { type: "bank_feed" } });
  bank.sim.office.addTransaction({ ...LINES[3], accountId: bank.id });
  const refusal = await bank.refused(camtOf(LINES), { createAccount: true });
  assert.match(refusal.problems[0], /bank feed.*createAccount/);
  assert.equal(refusal.statement.sum, "1103.00");
  assert.equal((await bank.refused(camtOf(LINES), { bankAccount: "Neu" })).statement.count, 4);

  const args = await bank.argsFor(camtOf(LINES), { bankAccount: "Neu", createAccount: true });
  bank.sim.inject({ match: "POST /CheckAccount/Factory/fileImportAccount", fault: "drop_after" });
  const [{ id, imported, duplicates }] = (await bank.call("transaction_import", args)).items;
  await bank.call("transaction_import", args);
  assert.deepEqual([imported, duplicates, bank.stored().length], [3, 1, 4]);
  const created = bank.sim.ledger.bankAccounts.filter(({ name }) => name === "Neu");
  assert.deepEqual(created.map((row) => [row.id, row.type, row.iban]), [[id, "file_import", IBAN]]);
});

Deno.test("a balance that does not fit is reported, and an unreadable file names its line", async () => {
  await using bank = await openBank();
  const done = await bank.load(mt940Of(LINES, { opening: 0, closing: 110_000 }));
  assert.equal(done.balanceCheck, "differs");
  assert.match(done.warnings[0], /1100.00 in the file.*1103.00: a difference of -3.00/);
  const args = await bank.argsFor("Date,Amount\n01/02/2026,-5.00");
  assert.match(await bank.fails("transaction_import", args), /read auszug 2: line 2 .*dateOrder/);
  await bank.call("transaction_import", { ...args, dateOrder: "dmy" });
  assert.equal(bank.stored()[0].date, "2026-02-01");
});

Deno.test("a lost answer is proved from the books, and an equal line is no proof", async () => {
  await using bank = await openBank();
  bank.sim.inject({ match: POST, count: 2, fault: "drop_after" });
  assert.equal((await bank.load(csvOf([coffee, coffee]))).status, "done");
  assert.equal(bank.stored().length, 2);

  const four = csvOf([coffee, coffee, coffee, coffee]);
  bank.sim.inject({ match: POST, nth: 2, fault: "drop_before" });
  const { status, items } = await bank.load(four);
  assert.deepEqual([status, items[0].imported, bank.stored().length], ["unknown", 1, 3]);
  await bank.load(four);
  assert.equal(bank.stored().length, 4);
});

Deno.test("an interrupted import goes on without a double, even after another one", async () => {
  await using bank = await openBank();
  const lines = manyLines(60);
  for (const [count, between] of [[30, false], [60, true]]) {
    const args = await bank.argsFor(csvOf(lines.slice(0, count)));
    bank.sim.inject({ match: POST, nth: 10, fault: "rate_limit", retryAfter: 0 });
    assert.equal((await bank.call("transaction_import", args)).status, "partial");
    assert.ok(bank.stored().length < count);
    if (between) await bank.load(mt940Of(lines));
    await bank.raw("transaction_import", args);
    assert.deepEqual(
      bank.stored().map(({ purpose }) => purpose).sort(),
      lines.slice(0, count).map(({ purpose }) => purpose),
    );
  }
});

Deno.test("an import survives a killed server without a double", async () => {
  await using folders = await makeFolders({ "in/a.csv": csvOf(Array(6).fill(coffee)) });
  await using served = await serveDemo({ invoices: 0 });
  const { sim } = served;
  sim.office.addBankAccount({ name: "Import" });
  const env = { ...served.env, ...folders.env, SEVDESK_STATE_DIR: folders.path("state") };
  const run = async (onStart = () => {}) => {
    await using server = await connectStdio(productCommand(), { ...env, SEVDESK_TIER: "write" }, {
      capabilities: { elicitation: { form: {} } },
    });
    server.client.setRequestHandler("elicitation/create", APPROVE);
    onStart(server.pid);
    const args = { bankAccount: "Import", file: "a.csv" };
    return await shorthands(server.client).call("transaction_import", args);
  };
  await assert.rejects(
    run((pid) => sim.inject({ match: POST, nth: 3, after: () => Deno.kill(pid, "SIGKILL") })),
    /closed/i,
  );
  assert.equal(sim.ledger.transactions.length, 3);
  const { status, items } = await run();
  assert.deepEqual([status, items[0].imported, sim.ledger.transactions.length], ["done", 6, 6]);
});

Deno.test("a large import is one small item; past 5,000 new lines it goes by period", async () => {
  await using bank = await openBank({ sim: { invoices: 0, delayMs: 2 } });
  const args = await bank.argsFor(csvOf(manyLines(5001)));
  assert.match(await bank.fails("transaction_import", args), /5001 .*2026-01-01\.\.2026-04-10/);
  const most = { ...args, period: "2026-01-01..2026-04-10", dryRun: true };
  const dry = await bank.call("transaction_import", most);
  assert.deepEqual([dry.preview.items[0].newLines, dry.leftOut], [5000, { outsidePeriod: 1 }]);
  assert.ok(JSON.stringify(dry).length < 2500);

  bank.sim.requests.length = bank.sim.peakInFlight = 0;
  await bank.call("transaction_import", { ...args, period: "2026-01-01..2026-01-04" });
  assert.deepEqual([bank.stored().length, bank.sim.peakInFlight], [200, 8]);
  assert.ok(bank.sim.requests.length < 215);
});

const SAMPLES = Deno.env.get("SAMPLES_DIR");

Deno.test("real banks' statements give their expected summary", { ignore: !SAMPLES }, async () => {
  const folder = join(SAMPLES, "bank");
  const expected = Object.entries(
    JSON.parse(await Deno.readTextFile(join(folder, "expected.json"))),
  );
  await using bank = await openBank({
    env: { SEVDESK_INPUT_DIR: folder },
    account: { iban: null },
  });
  for (const [file, statement] of expected) {
    const result = await bank.raw("transaction_import", {
      bankAccount: "Import",
      file,
      dryRun: true,
    });
    assert.deepEqual(result.structuredContent?.statement, statement, file);
  }
  assert.ok(expected.length > 0);
});

Deno.test("a card statement with positive charges is pointed out, and can be turned round", async () => {
  await using bank = await openBank();
  const charges = [13, 14, 15, 16].map((day) => `${day}/11/2026,LADEN,"${day},00"`);
  const card = ["Datum,Beschreibung,Betrag", ...charges, '20/11/2026,ZAHLUNG,"-58,00"'].join("\n");
  assert.match((await bank.load(card, { dryRun: true })).warnings.join(), /4 of 5.*invertSigns/);
  assert.deepEqual((await bank.load(card, { invertSigns: true })).warnings, []);
  const amounts = bank.sim.ledger.transactions.map(({ amount }) => amount);
  assert.deepEqual(amounts.sort((a, b) => a - b), [-1600, -1500, -1400, -1300, 5800]);
});
