import * as fc from "fast-check";
import { assert } from "../../../tests/support/assert.ts";
import { check } from "../../../tests/support/property.ts";
import { addDays } from "../../core/day.ts";
import { matchLines } from "./match.ts";

const MUELLER = "Müller Gartenbau GmbH";
const IBAN = "DE02120300000000202051";

const claim = (number, cents, { name = MUELLER, iban, customerNumber, ...rest } = {}) => ({
  number,
  date: "2026-11-02",
  dueDate: "2026-11-16",
  party: { name, ibans: [iban], customerNumber },
  due: { EUR: cents },
  skonto: null,
  ...rest,
});

let lastId = 0;
const line = (purpose, left, { currency = "EUR", ...rest } = {}) => ({
  transaction: {
    id: String(++lastId),
    date: "2026-11-12",
    name: "MUELLER GARTENBAU",
    iban: null,
    purpose,
    ...rest,
  },
  left,
  currency,
});

/** `certain RE-1=100 RE-2=98~`, where `~` marks Skonto and `…` a part payment. */
const summary = ({ confidence = "none", shares }) =>
  [
    confidence,
    ...shares.map(({ claim, amount, settles, difference }) =>
      `${claim.number}=${amount}${difference ? "~" : settles ? "" : "…"}`
    ),
  ].join(" ");
const all = (lines, claims) => matchLines(lines, claims).map(summary);
const one = (paid, claims) => all([paid], claims)[0];

Deno.test("a number is found however the payer writes it", () => {
  const claims = ["RE-104", "RE-1041", "RE-1042", "RE-10421"].map((n) => claim(n, 11900));
  for (
    const purpose of [
      "RE-1042",
      "re1042",
      "RE 1042",
      "Rg.-Nr. 1042 vom 02.11.2026",
      "Rechnungsnummer:1042",
      "RechnungRE-1042danke",
      "RE-10\n42",
      "R E-1042",
      "RE-1O42",
      "RE-104202.11.2026",
      "Kd-Nr. 1041 Re-Nr. 1042",
      "Auftrag 1041, Rechnung 001042",
      "RE-1042 11/2026",
      "EREF+NOTPROVIDED SVWZ+RE-1042 119,00 EUR",
    ]
  ) assert.equal(one(line(purpose, 11900), claims), "certain RE-1042=11900", purpose);
});

Deno.test("bare digits are certain only if the payer owes that amount once", () => {
  const claims = [claim("RE-1042", 11900), claim("RE-1077", 11900)];
  assert.equal(one(line("1077", 11900), claims), "likely RE-1077=11900");
  assert.equal(one(line("1077", 11900), claims.slice(1)), "certain RE-1077=11900");
  assert.equal(
    one(line("1077", 11900, { name: "Jemand" }), claims.slice(1)),
    "likely RE-1077=11900",
  );
});

Deno.test("the IBAN tells namesakes apart", () => {
  const claims = [claim("RE-1", 11900), claim("RE-2", 11900, { iban: IBAN })];
  assert.match(one(line("", 11900, { iban: IBAN }), claims), /RE-2/);
});

Deno.test("a direct debit that came back pays nothing, and the next one does", () => {
  const lines = [
    line("RE-1042", 11900),
    line("Rücklastschrift RE-1042", -12200, { date: "2026-11-16" }),
    line("RE-1042", 11900, { date: "2026-11-25" }),
  ];
  assert.deepEqual(all(lines, [claim("RE-1042", 11900)]), [
    "none",
    "none",
    "certain RE-1042=11900",
  ]);
});

Deno.test("a number that is the start of another is not taken for it", () => {
  const claims = [claim("RE-104", 11900), claim("RE-1042", 11900)];
  assert.equal(one(line("RE-104", 11900), claims), "certain RE-104=11900");
  assert.equal(one(line("RE-104 2", 11900), claims), "likely RE-1042=11900");
  assert.equal(one(line("RE-104 2. Rate", 5000), claims.slice(0, 1)).split(" ")[1], "RE-104=5000…");
  for (const purpose of ["RE-1042", "RE-104 2", "RE-104-2"]) {
    assert.doesNotMatch(one(line(purpose, 11900), claims.slice(0, 1)), /certain/, purpose);
  }
});

Deno.test("dates, years, amounts and customer numbers are no document numbers", () => {
  for (
    const [number, purpose] of [
      ["RE-1211", "Zahlung vom 12.11."],
      ["121126", "Zahlung vom 12.11.26"],
      ["RE-2026", "Beitrag 2026"],
      ["RE-1190", "Betrag 11,90"],
      ["RE-1042", "Kundennummer 1042"],
      ["RE-1042", "Angebot AN-1042"],
      ["RE-2026-0042", "RE-2025-0042"],
    ]
  ) {
    const [match] = matchLines([line(purpose, 11900)], [claim(number, 11900)]);
    assert.ok(!match.reasons.some((reason) => /^(number|digits)/.test(reason)), purpose);
    assert.notEqual(match.confidence, "certain", purpose);
  }
});

Deno.test("a number with a year is found by its serial, in the right year", () => {
  const claims = [claim("RE-2025-0042", 11900), claim("RE-2026-0042", 11900)];
  assert.equal(one(line("Rechnung 42/2026", 11900), claims), "certain RE-2026-0042=11900");
  assert.equal(one(line("2025-0042", 11900), claims), "certain RE-2025-0042=11900");
  assert.match(one(line("Rechnung 42", 11900), claims), /^likely/);
});

Deno.test("swapped digits lose to payer and amount, even where they spell another invoice", () => {
  const claims = [claim("RE-1024", 50000, { name: "Kranich AG" }), claim("RE-1042", 11900)];
  assert.equal(one(line("RE-1024", 11900), claims), "likely RE-1042=11900");
});

Deno.test("without a number, name, IBAN or customer number and the amount make it likely", () => {
  const claims = [
    claim("RE-1", 11900, { iban: IBAN, customerNumber: "10017" }),
    claim("RE-2", 11900, { name: "Kranich Logistik AG" }),
  ];
  for (
    const [purpose, rest] of [
      ["Danke", { name: "Gartenbau Muller" }],
      ["Danke", { name: "MUELLER GARTENB" }],
      ["Danke", { name: "H. M.", iban: "de02 1203 0000 0000 2020 51" }],
      ["KdNr 10017", { name: null }],
      ["Ihr Verkauf an Müller Gartenbau", { name: "PayPal Europe" }],
    ]
  ) assert.equal(one(line(purpose, 11900, rest), claims), "likely RE-1=11900", rest.name);
  assert.equal(one(line("Danke", 11900, { name: "Jemand" }), claims), "none");
  assert.equal(one(line("", 11900, { name: "Jemand" }), [claims[0]]), "possible RE-1=11900");
  assert.equal(
    one(line("", 11900, { name: "Kranich Logistik" }), [
      claims[0],
      claim("RE-2", 5, { name: "Kranich Logistik" }),
    ]),
    "none",
  );
});

Deno.test("a line that names some other invoice is only possible", () => {
  assert.equal(one(line("RE-1077", 11900), [claim("RE-1042", 11900)]), "possible RE-1042=11900");
});

Deno.test("Skonto is certain on its terms, and never assumed for a customer", () => {
  const terms = [claim("RE-1042", 119000, { skonto: { percent: 2, days: 10 } })];
  const none = [claim("RE-1042", 119000)];
  assert.equal(one(line("RE-1042", 116620), terms), "certain RE-1042=116620~");
  assert.equal(one(line("RE-1042", 116621), terms), "certain RE-1042=116621~");
  assert.equal(
    one(line("RE-1042", 116620, { date: "2026-12-20" }), terms),
    "likely RE-1042=116620~",
  );
  assert.equal(one(line("RE-1042", 116620), none), "likely RE-1042=116620…");
  assert.equal(one(line("RE-1042 abzgl. Skonto", 116025), none), "likely RE-1042=116025~");
  assert.equal(one(line("RE-1042 abzgl. Skonto", 50000), terms), "likely RE-1042=50000…");
  assert.equal(
    one(line("A-77123", -115430), [claim("A-77123", -119000)]),
    "likely A-77123=115430~",
  );
});

Deno.test("part payments share a claim up to what it asks, and a surplus stays on the line", () => {
  const claims = [claim("RE-1042", 100000)];
  assert.deepEqual(
    all([40000, 60000, 30000].map((cents) => line("Teilzahlung RE-1042", cents)), claims),
    ["likely RE-1042=40000…", "likely RE-1042=60000…", "none"],
  );
  assert.equal(one(line("RE-1042", 120000), claims), "likely RE-1042=100000");
});

Deno.test("one transfer pays several invoices", () => {
  const skonto = { percent: 2, days: 14 };
  const claims = [10000, 25000, 4700, 35000].map((c, i) => claim(`RE-${1042 + i}`, c, { skonto }));
  const both = "RE-1042=10000 RE-1043=25000";
  assert.equal(one(line("Rg.-Nr. 1042/1043", 35000), claims), `certain ${both}`);
  assert.equal(one(line("RE-1042,RE-1043", 34300), claims), "certain RE-1042=9800~ RE-1043=24500~");
  assert.equal(one(line("RE 1042/43", 35000), claims), `likely ${both}`);
  assert.equal(one(line("RE-1042 bis 1044", 39700), claims), `likely ${both} RE-1044=4700`);
  assert.equal(one(line("offene Posten", 29700), claims), "likely RE-1043=25000 RE-1044=4700");
  assert.match(one(line("offene Posten", 35000), claims), /^possible/);
});

Deno.test("a credit that was set off is named, and not written off as Skonto", () => {
  const claims = [claim("RE-1042", 100000), claim("GU-7", -2000)];
  const [match] = matchLines([line("RE-1042 abzgl. Gutschrift", 98000)], claims);
  assert.equal(summary(match), "likely RE-1042=98000…");
  assert.ok(match.reasons.includes("less credit GU-7"));
});

Deno.test("direction, currency and dates must fit", () => {
  const claims = [claim("RE-1042", 11900)];
  assert.equal(one(line("RE-1042", -11900), claims), "none");
  assert.equal(one(line("RE-1042", 11900, { currency: "USD" }), claims), "none");
  assert.equal(one(line("", 11900, { date: "2026-10-01" }), claims), "none");
  assert.equal(one(line("RE-1042", 11900, { date: "2026-10-01" }), claims), "likely RE-1042=11900");
  const dollars = [claim("RE-1042", 0, { due: { EUR: 9200, USD: 10000 } })];
  assert.equal(one(line("RE-1042", 10000, { currency: "USD" }), dollars), "certain RE-1042=10000");
  assert.equal(one(line("RE-1042", 9016), dollars), "likely RE-1042=9016…");
});

Deno.test("an invoice that was paid twice is claimed once, and not for certain", () => {
  const matches = matchLines([line("RE-1042", 11900), line("RE-1042", 11900)], [
    claim("RE-1042", 11900),
  ]);
  assert.deepEqual(matches.map(summary), ["likely RE-1042=11900", "none"]);
  assert.match(matches[1].reasons[0], /fits RE-1042, which line \d+ pays/);
});

Deno.test("a rival that another line clearly pays is no rival", () => {
  assert.deepEqual(
    all([line("Danke", 11900), line("RE-1042", 11900)], [
      claim("RE-1042", 11900),
      claim("RE-1077", 11900),
    ]),
    ["likely RE-1077=11900", "certain RE-1042=11900"],
  );
});

Deno.test("payments that name none of several equal invoices pay the oldest first", () => {
  const claims = ["09", "10", "11"].map((m) => claim(`RE-7${m}`, 11900, { date: `2026-${m}-01` }));
  const lines = ["2026-11-20", "2026-10-20"].map((date) => line("Danke", 11900, { date }));
  assert.deepEqual(all(lines, claims), ["possible RE-710=11900", "possible RE-709=11900"]);
});

Deno.test("vouchers that share a template's number go by date, and never for certain", () => {
  const claims = ["09", "10", "11"].map((m) => claim("MV-2291", -80000, { date: `2026-${m}-01` }));
  const [match] = matchLines([line("MV-2291", -80000, { date: "2026-10-03" })], claims);
  assert.equal(match.confidence, "likely");
  assert.deepEqual(match.shares.map((share) => share.claim.date), ["2026-10-01"]);
});

Deno.test("the work grows with the lines, even for one customer and one price", () => {
  const looks = (size) => {
    let count = 0;
    const day = (index) => addDays("2020-01-01", index);
    const claims = Array.from({ length: size }, (_, index) => ({
      ...claim(`RE-${5000 + index}`, 0, { date: day(index) }),
      get due() {
        count++;
        return { EUR: 4900 };
      },
    }));
    const lines = claims.map(({ number }, index) => line(number, 4900, { date: day(index + 40) }));
    assert.deepEqual(all(lines, claims), claims.map(({ number }) => `certain ${number}=4900`));
    return count;
  };
  assert.ok(looks(800) < 4.5 * looks(200));
});

Deno.test("no line gives and no claim takes more than it has, in any order", () => {
  const cents = fc.constantFrom(4900, 5000, 9800, 10000, 15000, -5000);
  const number = fc.integer({ min: 1040, max: 1046 }).map((n) => `RE-${n}`);
  const name = fc.constantFrom(MUELLER, "Kranich AG", null);
  const claims = fc.uniqueArray(fc.tuple(number, cents, name), { selector: ([n]) => n });
  const lines = fc.array(fc.tuple(fc.array(number, { maxLength: 3 }), cents, name));
  check(
    fc.property(claims, lines, (owed, paid) => {
      const open = owed.map(([n, due, name]) => claim(n, due, { name }));
      const bank = paid.map(([numbers, left, name]) => line(numbers.join(" "), left, { name }));
      const matches = matchLines(bank, open);
      const taken = new Map();
      for (const { line, shares } of matches) {
        assert.ok(shares.reduce((sum, { amount }) => sum + amount, 0) <= Math.abs(line.left));
        for (const { claim, amount, settles } of shares) {
          const due = claim.due.EUR * Math.sign(line.left);
          taken.set(claim, (taken.get(claim) ?? 0) + (settles ? due : amount));
          assert.ok(amount > 0 && taken.get(claim) <= due);
        }
      }
      assert.deepEqual(all(bank.toReversed(), open.toReversed()).reverse(), matches.map(summary));
    }),
    300,
  );
});
