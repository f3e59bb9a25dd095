import * as fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { assert } from "../../../tests/support/assert.ts";
import { check } from "../../../tests/support/property.ts";
import {
  camtOf,
  csvOf,
  IBAN,
  manyLines,
  mt940Of,
} from "../../../scripts/support/samples/statements.js";
import { addDays, germanDay } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import { splitAmount, valueOf } from "./amounts.ts";
import { daysOf, splitDate } from "./dates.ts";
import { parse } from "./parse.ts";

const read = (text) => parse(strToU8(text));
const linesOf = (statement) => statement.sections.flatMap(({ lines }) => lines);
const brief = ({ date, valueDate, amount, name, iban, purpose }) => (
  { date, valueDate, amount, name, iban, purpose }
);

const day = fc.integer({ min: 0, max: 9000 }).map((days) => addDays("2005-01-01", days));
const cents = fc.integer({ min: -99_999_999_999, max: 99_999_999_999 });
const words = (most) =>
  fc.array(fc.stringMatching(/^[A-Z][a-z\d&;,"<]{2,7}$/), { minLength: 1, maxLength: most })
    .map((list) => list.join(" "));
const line = fc.record({
  date: day,
  lag: fc.integer({ min: -5, max: 5 }),
  amount: cents,
  name: words(5),
  iban: fc.constantFrom(null, "DE02120300000000202051"),
  purpose: words(15),
}).map(({ lag, ...rest }) => brief({ ...rest, valueDate: addDays(rest.date, lag) }));

Deno.test("an amount comes back from every spelling", () => {
  const negatives = ["-#", "#-", "−#", "(#)", "# S", "- # €", "EUR -#", "-€#", "# DR"];
  const positives = ["#", "+#", "# H", "#\u00a0EUR", " # "];
  const marks = [[",", "."], [",", "\u00a0"], [",", ""], [".", ","], [".", "’"], [".", ""]];
  check(
    fc.property(cents, fc.constantFrom(...marks), fc.nat(), (amount, [point, group], pick) => {
      const [whole, part] = (Math.abs(amount) / 100).toFixed(2).split(".");
      const forms = amount < 0 ? negatives : positives;
      const digits = whole.replace(/\B(?=(\d{3})+$)/g, group) + point + part;
      assert.equal(valueOf(splitAmount(forms[pick % forms.length].replace("#", digits))), amount);
    }),
    1000,
  );
  assert.equal(valueOf(splitAmount("-1.299E+01")), -1299);
  for (const text of ["", "-", "1,2,3", "1.23.456", "--5", "-5-", "5 kg", "ca. 5", "13.03.2026"]) {
    assert.equal(splitAmount(text), undefined, text);
  }
});

Deno.test("a date comes back from every spelling", () => {
  check(
    fc.property(day, (date) => {
      const [y, m, d] = date.split("-");
      const named = (locale, month) =>
        new Date(date).toLocaleDateString(locale, { dateStyle: month, timeZone: "UTC" });
      const spellings = [
        date,
        `${date} 23:59:59`,
        `${addDays(date, -1)}T23:00:00Z`,
        `${y}/${m}/${d}`,
        y + m + d,
        germanDay(date),
        `${+d}.${+m}.${y.slice(2)}`,
        `${d}/${m}/${y}, 08:15`,
        named("de", "long"),
        named("en-US", "medium"),
      ];
      for (const text of spellings) {
        assert.deepEqual(daysOf(splitDate(text), ["dmy"]), [date], text);
      }
    }),
    100,
  );
  for (
    const text of ["", "29.02.2026", "13/13/2026", "2026-02-30T10:00:00Z", "1.2.202", "Mai 26"]
  ) {
    assert.equal(splitDate(text), undefined, text);
  }
});

for (const [format, write] of Object.entries({ csv: csvOf, mt940: mt940Of, camt: camtOf })) {
  Deno.test(`${format} gives back the lines that were written`, () => {
    check(
      fc.property(fc.array(line, { minLength: 1, maxLength: 6 }), (lines) => {
        const statement = read(write(lines));
        assert.deepEqual(linesOf(statement).map(brief), lines);
        assert.deepEqual([statement.format, statement.differences], [format, []]);
      }),
      60,
    );
  });

  Deno.test(`a mutated ${format} file ends in a result or a clear error`, () => {
    const whole = strToU8(write(manyLines(4)));
    const insert = fc.constantFrom("", "\n", '"', ";", "<", ":61:", "9", "-", ",", "\0", "ÿ");
    check(
      fc.property(fc.nat(whole.length), fc.nat(30), insert, (at, cut, text) => {
        const tail = cut === 30 ? [] : whole.slice(at + cut);
        try {
          const bytes = Uint8Array.from([...whole.slice(0, at), ...strToU8(text), ...tail]);
          for (const { date, amount } of linesOf(parse(bytes))) {
            assert.ok(Number.isSafeInteger(amount) && !Number.isNaN(Date.parse(date)));
          }
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
        }
      }),
      200,
    );
  });
}

Deno.test("MT940: reversals, New Year, 30 February, an envelope and plain text", () => {
  const statement = read(`{1:F01BANKDEFFXXXX}{4:
:20:1
:25:${IBAN}
:60F:D251230EUR10,
:61:2601021231RCR5,NRTINONREF
:86:Rueckgabe um 12
:20:15 Uhr
:61:260230RD7,5NMSCNONREF//B1
:62F:D260228EUR7,50
:86:Hinweis der Bank
-}`);
  assert.deepEqual(
    linesOf(statement).map((
      { date, valueDate, amount, purpose },
    ) => [date, valueDate, amount, purpose]),
    [
      ["2025-12-31", "2026-01-02", -500, "Rueckgabe um 12 :20:15 Uhr"],
      ["2026-02-28", "2026-02-28", 750, ""],
    ],
  );
  assert.deepEqual([statement.balancesChecked, statement.differences], [1, []]);
  const whole = mt940Of(manyLines(2));
  assert.throws(() => read(whole.replace("CR2,00", "CR2,0O")), /line 5 is no valid field 61/);
  assert.throws(() => read(whole.replace(/:60F:.*/, ":34F:EUR0,")), /MT942/);
  assert.match(read(whole.split(":62F")[0]).notes[0].en, /cut off/);
});

Deno.test("CAMT: pending stays out, a batch is one line, a return names the other party", () => {
  const lines = [
    { date: "2026-03-02", amount: -600, purpose: "Lohn A" },
    { date: "2026-03-03", amount: -300, name: "Wir", iban: IBAN },
    { date: "2026-03-04", amount: -900, status: "PDNG" },
  ];
  const statement = read(
    camtOf(lines, { report: true })
      .replace("</TxDtls>", "</TxDtls><TxDtls><RmtInf><Ustrd>Lohn B</Ustrd></RmtInf></TxDtls>")
      .replace("</RltdPties>", "<Dbtr><Nm>Kunde</Nm></Dbtr></RltdPties><RtrInf/>")
      .replace(/<(\/?)(?=[A-Z])/g, "<$1c:"),
  );
  assert.deepEqual(
    linesOf(statement).map(({ amount, name, purpose }) => [amount, name, purpose]),
    [[-600, null, "Lohn A; Lohn B"], [-300, "Kunde", ""]],
  );
  assert.deepEqual([statement.leftOut, statement.differences], [{ pending: 1 }, []]);
  assert.throws(() => read(camtOf(lines).replace(">3.00", ">3,00")), /entry 2 .*"3,00"/);
  assert.throws(() => read(camtOf(lines).replace("?>", "?><!DOCTYPE x>")), /DOCTYPE/);
  assert.throws(() => read("<Invoice/>"), /no bank statement/);
});

Deno.test("statements in one file: an overlap counts once, a page break twice, a gap shows", () => {
  const [a, b, c] = manyLines(3, { perDay: 1 });
  const zipped = parse(zipSync({
    "2.xml": strToU8(camtOf([a, b])),
    "1.xml": strToU8(camtOf([a])),
    "__MACOSX/._1.xml": strToU8("x"),
  }));
  assert.deepEqual([linesOf(zipped).length, zipped.leftOut, zipped.differences], [2, {
    repeated: 1,
  }, []]);
  const paged = read(mt940Of([a], { opening: 0 }) + mt940Of([a], { opening: a.amount }));
  assert.equal(linesOf(paged).length, 2);
  const gap = read(mt940Of([a], { opening: 0 }) + mt940Of([c], { opening: a.amount + b.amount }));
  assert.deepEqual(gap.differences.map(({ stated, computed }) => stated - computed), [b.amount]);
});

Deno.test("what is no statement, or past a limit, is refused with its cause", () => {
  const crowd = Array.from({ length: 2001 }, (_, n) => [`${n}.xml`, new Uint8Array()]);
  const files = [
    [new Uint8Array(), /empty/],
    [strToU8("%PDF-1.7"), /PDF/],
    [strToU8("PK\x03\x04 and no more"), /broken/],
    [zipSync({ "[Content_Types].xml": strToU8("<a/>") }), /Save it as CSV/],
    [zipSync({ "notes.txt": strToU8("Hallo") }), /in notes.txt, it is no CAMT/],
    [zipSync(Object.fromEntries(crowd), { level: 0 }), /limit of 2000 files/],
  ];
  for (const [bytes, cause] of files) assert.throws(() => parse(bytes), cause);
});
