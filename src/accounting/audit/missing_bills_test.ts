import { assert } from "../../../tests/support/assert.ts";
import { missingBills } from "./missing_bills.ts";

const bill = (day, gross = 4999, rest = {}) => ({
  id: day,
  side: "expense",
  contactName: "Funknetz AG",
  date: `2026-${day}`,
  gross,
  ...rest,
});
const monthly = (months, rest) => months.split(" ").map((month) => bill(`${month}-05`, 4999, rest));
const missing = (bills, today = "2026-12-10") => missingBills(bills, today).map(({ date }) => date);

Deno.test("a month without the usual bill is found, within a run and at its end", () => {
  assert.deepEqual(missing(monthly("06 07 08 10 11")), ["2026-09-05"]);
  assert.deepEqual(missing(monthly("06 07 08")), ["2026-09-05"]);
  assert.deepEqual(missing(monthly("09 10 11"), "2026-12-16"), ["2026-12-05"]);
  const varying = [
    bill("06-30", 5210),
    bill("07-31", 4870),
    bill("08-29", 6100),
    bill("10-30", 5000),
    bill("11-30", 5555),
  ];
  assert.deepEqual(missing(varying), ["2026-09-29"]);
  assert.deepEqual(missing([...monthly("06 07 08 10 11"), bill("07-19", 89900)]), ["2026-09-05"]);
});

Deno.test("nothing is missing while it may still come, or where there is no rhythm", () => {
  assert.deepEqual(missing(monthly("09 10 11")), []);
  assert.deepEqual(missing(monthly("01 04 07 10")), []);
  assert.deepEqual(missing(monthly("06 07")), []);
  assert.deepEqual(missing([...monthly("06 07 08 10 11"), bill("09-07", 31000)]), []);
  assert.deepEqual(
    missing(monthly("06 07 08", { origin: { id: "9", objectName: "Voucher" } })),
    [],
  );
  assert.deepEqual(
    missing(["03-02", "03-20", "04-19", "05-20", "05-28"].map((day) => bill(day))),
    [],
  );
});
