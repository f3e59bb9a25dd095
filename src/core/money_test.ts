import Big from "big.js";
import * as fc from "fast-check";
import { assert } from "../../tests/support/assert.ts";
import { check } from "../../tests/support/property.ts";
import { allocate, formatMoney, scale, sumOf, toCents } from "./money.ts";

const cents = fc.integer({ min: -99_999_999_999, max: 99_999_999_999 });

Deno.test("decimals round half away from zero, as exact arithmetic does", () => {
  assert.deepEqual([1.005, -1.005, 0.004, -1e-9, 8.165].map(toCents), [101, -101, 0, 0, 817]);
  check(fc.property(cents, (thousandths) => {
    const exact = new Big(thousandths).div(1000);
    const expected = exact.times(100).round(0, Big.roundHalfUp).toNumber() + 0;
    assert.equal(toCents(Number(exact.toString())), expected);
  }));
});

Deno.test("formatting and reading an amount gives it back", () => {
  assert.deepEqual([0, 5, -5, 123450].map(formatMoney), ["0.00", "0.05", "-0.05", "1234.50"]);
  check(fc.property(cents, (amount) => toCents(Number(formatMoney(amount))) === amount));
});

Deno.test("scaling rounds once", () => {
  assert.deepEqual([scale(150, 19, 100), scale(-150, 19, 100), scale(-1, 1, 100)], [29, -29, 0]);
});

Deno.test("shares add up, and each is within a cent of its proportion", () => {
  const weights = fc.array(fc.integer({ min: 1, max: 9_999_999 }), { minLength: 1, maxLength: 8 });
  check(fc.property(cents, weights, (total, parts) => {
    const shares = allocate(total, parts);
    assert.equal(sumOf(shares, (share) => share), total);
    const whole = sumOf(parts, (part) => part);
    shares.forEach((share, i) => assert.ok(Math.abs(share - total * parts[i] / whole) <= 1.001));
  }));
});
