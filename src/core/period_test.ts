import { assert } from "../../tests/support/assert.ts";
import { formatPeriod, parsePeriod } from "./period.ts";

Deno.test("periods mean what they say", () => {
  const spellings = {
    "2026-01-01..2026-12-31": ["2026", " 2026 ", "Jahr 2026", "Q1 bis Q4 2026"],
    "2026-07-01..2026-09-30": [
      "2026-Q3",
      "2026-q3",
      "Q3 2026",
      "Q3/2026",
      "1.7.2026..30.9.2026",
      "01.07.2026 - 30.09.2026",
      "2026-07..2026-09",
      "July 2026 to Sept 2026",
      "1.7.2026 bis 30.9.2026",
      "3. Quartal 2026",
      "3.Quartal 2026",
      "Quartal 3/2026",
      "drittes Quartal 2026",
      "third quarter of 2026",
      "3Q 2026",
      "Juli bis September 2026",
      "Jul-Sep 2026",
      "1.7.-30.9.2026",
      "01.07.2026-30.09.2026",
      "1. Juli bis 30. September 2026",
    ],
    "2026-07-01..2026-07-31": ["2026-07", "07/2026", "7.2026", "2026/7", "Juli 2026", "Jul. 2026"],
    "2028-02-01..2028-02-29": ["2028-02"],
    "2026-07-01..2026-12-31": ["2026-H2", "2. Halbjahr 2026", "2. HJ 2026", "second half of 2026"],
    "2026-07-15..2026-07-15": ["2026-07-15", "15.07.2026", "15. Juli 2026"],
  };
  for (const [meant, typed] of Object.entries(spellings)) {
    for (const text of typed) assert.equal(formatPeriod(parsePeriod(text)), meant, text);
  }
});

Deno.test("a reversed, impossible or ambiguous period shows the accepted forms", () => {
  const bad = [
    "",
    "all",
    "2026-13",
    "2026-00",
    "2026-Q5",
    "2026-02-30",
    "01/02/2026",
    "07/26",
    "Q3",
  ]
    .concat("2026-09..2026-07", "2026..", "..2026", "2025..2026..2027", "1.7.26", "0000")
    .concat("Marketing 2026", "Ju 2026", "November", "5. Quartal 2026", "3. Halbjahr 2026")
    .concat("November bis Februar 2026", "Juli - 2026", "1. bis 15. Juli 2026", "Quartal 2026")
    .concat("1 bis 15.7.2026", "3. Foo 2026");
  for (const text of bad) assert.throws(() => parsePeriod(text), /2026-Q3, 2026-07/, text);
});
