import Big from "big.js";
import * as fc from "fast-check";
import { assert } from "../../tests/support/assert.ts";
import { check } from "../../tests/support/property.ts";
import { allocate, formatMoney, scale, sumOf, toCents } from "./money.ts";

const cents = fc.integer({ min: -99_999_999_999, max: 99_999_999_999 });

Deno.test("whole numbers and decimals are scaled alike", () =>
  check(fc.property(
    fc.integer({ min: -1e9, max: 1e9 }),
    fc.integer({ min: -1e4, max: 1e4 }),
    fc.oneof(fc.constantFrom(2, 100), fc.integer({ min: 1, max: 1e9 })),
    // Halving factor and divisor keeps the quotient, and leaves the whole numbers where one is odd.
    (amount, half, divisor) =>
      assert.equal(
        scale(amount, 2 * half + 1, divisor),
        scale(amount, half + 0.5, divisor / 2),
      ),
  )));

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
