import { assert } from "../../../tests/support/assert.ts";
import { interestOn } from "./interest.ts";

const parts = ({ runs }) => runs.map(({ days, rate, amount }) => [days, rate, amount]);

Deno.test("1,190.00 for 30 days bears 10.29 between businesses and 6.38 from a consumer", () => {
  const period = { from: "2026-11-01", to: "2026-11-30" };
  assert.deepEqual(parts(interestOn(119000, period, "business")), [[30, 10.52, 1029]]);
  assert.deepEqual(parts(interestOn(119000, period, "consumer")), [[30, 6.52, 638]]);
});

Deno.test("each half-year has its own rate", () => {
  const interest = interestOn(365000, { from: "2025-06-21", to: "2026-07-10" }, "business");
  assert.deepEqual(parts(interest), [
    [10, 11.27, 1127],
    [184, 10.27, 18897],
    [181, 10.27, 18589],
    [10, 10.52, 1052],
  ]);
});

Deno.test("an unknown base rate is never guessed, and a given one covers only the last half-year", () => {
  const period = { from: "2026-12-22", to: "2027-07-05" };
  const without = interestOn(365000, period, "business");
  assert.deepEqual(parts(without), [[10, 10.52, 1052]]);
  assert.equal(without.unknown.length, 2);
  const given = interestOn(365000, period, "business", 0);
  assert.deepEqual(parts(given), [[10, 10.52, 1052], [5, 9, 450]]);
  assert.deepEqual(given.unknown, [{ from: "2027-01-01", to: "2027-06-30" }]);
});
