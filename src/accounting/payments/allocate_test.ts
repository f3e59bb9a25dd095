import * as fc from "fast-check";
import { assert } from "../../../tests/support/assert.ts";
import { check } from "../../../tests/support/property.ts";
import { UserError } from "../../core/errors.ts";
import { sumOf } from "../../core/money.ts";
import { allocator } from "./allocate.ts";

const cents = fc.integer({ min: 1, max: 500 });
const three = fc.tuple(cents, cents, cents);
const wish = fc.record({
  document: fc.nat(2),
  line: fc.nat(2),
  amount: fc.option(cents, { nil: undefined }),
  difference: fc.constantFrom(undefined, undefined, "skonto", "bank_fee", "none"),
});

Deno.test("no plan books more than is open on a document or left on a line", () => {
  let booked = 0;
  check(fc.property(three, three, fc.array(wish, { maxLength: 8 }), (opens, lefts, wishes) => {
    const plan = wishes.map(({ document, line, ...rest }) => ({
      ...rest,
      payable: { key: `${document}`, name: "it", sign: 1, open: opens[document] },
      source: {
        account: {},
        log: [],
        line: { id: `${line}`, status: "open", amount: lefts[line] },
      },
    }));
    const allocate = allocator(plan, "2026-12-15");
    const bookings = plan.flatMap((one) => {
      try {
        return [allocate(one)];
      } catch (error) {
        if (error instanceof UserError) return [];
        throw error;
      }
    });
    booked += bookings.length;
    const total = (test) => sumOf(bookings.filter(test), ({ amount }) => amount);
    for (const index of [0, 1, 2]) {
      assert.ok(total(({ payable }) => payable.key === `${index}`) <= opens[index]);
      assert.ok(total(({ line }) => line.id === `${index}`) <= lefts[index]);
    }
    // A row that shares its document may lose its neighbours, so it must close nothing by decree.
    assert.ok(
      bookings.every(({ amount, shared, type }) => amount > 0 && (!shared || type === "none")),
    );
  }));
  assert.ok(booked > 50);
});
