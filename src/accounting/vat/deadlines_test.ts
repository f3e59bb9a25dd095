import { assert } from "../../../tests/support/assert.ts";
import { parsePeriod } from "../../core/period.ts";
import { nextWorkingDay, ossDeadline, vatDeadline, zmDeadline } from "./deadlines.ts";

const QUARTERS = ["2026-Q4", "2027-Q1", "2027-Q2", "2027-Q3"].map(parsePeriod);

Deno.test("the deadlines of 2027", () => {
  const days = (deadline) => QUARTERS.map((period) => deadline(period, false).slice(5)).join(" ");
  assert.equal(days(vatDeadline), "01-11 04-12 07-12 10-11");
  assert.equal(days(zmDeadline), "01-25 04-26 07-26 10-25");
  assert.equal(days(ossDeadline), "01-31 04-30 07-31 10-31");
});

Deno.test("holidays move a deadline, also those that go with Easter", () => {
  const moves = {
    "2020-04-10": "2020-04-14",
    "2023-04-10": "2023-04-11",
    "2018-05-10": "2018-05-11",
    "2026-05-25": "2026-05-26",
    "2026-12-25": "2026-12-28",
    "2038-04-23": "2038-04-27",
    "2026-11-10": "2026-11-10",
  };
  for (const [day, moved] of Object.entries(moves)) assert.equal(nextWorkingDay(day), moved);
});
