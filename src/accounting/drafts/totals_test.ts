import * as fc from "fast-check";
import { assert } from "../../../tests/support/assert.ts";
import { check } from "../../../tests/support/property.ts";
import { lineAmount, totalsOf } from "./totals.ts";

const line = (price, more) => (
  { price, quantity: 1, taxRate: 19, discount: 0, discountIsPercent: true, ...more }
);

Deno.test("a line is rounded once, in exact decimals", () => {
  assert.equal(lineAmount(line(1.005)), 101);
  assert.equal(lineAmount(line(-1.005)), -101);
  assert.equal(lineAmount(line(0.335, { quantity: 3, discount: 50 })), 50);
  assert.equal(lineAmount(line(10, { discount: 2.5, discountIsPercent: false })), 750);
});

Deno.test("a fixed discount or share loses no cent, however the rates are mixed", () => {
  const lines = fc.array(
    fc.tuple(fc.integer({ min: 100, max: 1e7 }), fc.constantFrom(0, 7, 19))
      .map(([cents, taxRate]) => line(cents / 100, { taxRate })),
    { minLength: 1 },
  );
  check(
    fc.property(lines, fc.boolean(), fc.integer({ min: 1, max: 99 }), (lines, netPrices, cents) => {
      const side = netPrices ? "net" : "gross";
      const amount = cents / 100;
      const whole = totalsOf({ lines, netPrices });
      const less = totalsOf({ lines, netPrices, discount: { value: amount, isPercent: false } });
      assert.equal(less[side], whole[side] - cents);
      assert.equal(less.net + less.tax, less.gross);
      assert.equal(totalsOf({ lines, netPrices, share: { of: side, amount } })[side], cents);
    }),
  );
});
