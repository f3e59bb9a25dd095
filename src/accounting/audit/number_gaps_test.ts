import { assert } from "../../../tests/support/assert.ts";
import { numberGaps } from "./number_gaps.ts";

const invoice = (number, date = "2026-12-10", rest = {}) => ({
  kind: "invoice",
  type: "invoice",
  status: "open",
  id: number,
  number,
  date,
  ...rest,
});
const gaps = (...rows) =>
  numberGaps(rows.map((row) => typeof row === "string" ? invoice(row) : row)).map((gap) =>
    gap.number
  );
const JANUARY = "2027-01-04";

Deno.test("a skipped number is named in the format of its neighbours", () => {
  assert.deepEqual(gaps("RE-1001", "RE-1003", "RE-1004", "RE-1008"), [
    "RE-1002",
    "RE-1005..RE-1007",
  ]);
  assert.deepEqual(gaps("RE-2026-0098", "RE-2026-0100"), ["RE-2026-0099"]);
  assert.deepEqual(gaps("7/2026", "9/2026"), ["8/2026"]);
  assert.deepEqual(gaps("20260041", "20260043"), ["20260042"]);
  assert.deepEqual(gaps("RE-2026-1099", invoice("RE-2027-1101", JANUARY)), ["RE-2027-1100"]);
  assert.deepEqual(gaps("RE-1099", invoice("RE-1101", JANUARY)), ["RE-1100"]);
});

Deno.test("a new year, month or range is no gap", () => {
  for (
    const [before, after] of [
      ["RE-2026-0042", "RE-2027-0001"],
      ["RE-2026-0042", "RE-2027-0043"],
      ["42/2026", "1/2027"],
      ["20260042", "20270001"],
      ["2642", "2701"],
      ["RE-202612-007", "RE-202701-001"],
      ["RE-1042", "RE-2000"],
      ["RE-1042", "2027-1050"],
    ]
  ) assert.deepEqual(gaps(before, invoice(after, JANUARY)), [], after);
  assert.deepEqual(gaps(invoice("261134", "2026-11-30"), "261201"), []);
  assert.deepEqual(gaps("RE-2026-2025", "RE-2026-2026", "RE-2026-2027"), []);
  assert.deepEqual(gaps("RE-10017-501", "RE-10003-502", "RE-10017-503"), []);
});

Deno.test("whatever draws on the same counter fills a gap, and a range of its own does not", () => {
  const around = ["RE-1001", "RE-1003"];
  for (const rest of [{ status: "draft" }, { type: "cancellation" }, { type: "reminder" }]) {
    assert.deepEqual(gaps(...around, invoice("RE-1002", undefined, rest)), []);
  }
  const credit = (number, date) => invoice(number, date, { kind: "credit_note" });
  assert.deepEqual(gaps(...around, credit("GU-1002")), []);
  assert.deepEqual(gaps(...around, credit("GU-1001"), credit("GU-1002")), ["RE-1002"]);
  assert.deepEqual(gaps(...around, credit("GU-1002", "2025-01-01")), ["RE-1002"]);
  assert.deepEqual(gaps("RE-1001", invoice("RE-1009", undefined, { status: "draft" })), []);
});
