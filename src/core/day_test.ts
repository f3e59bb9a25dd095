import * as fc from "fast-check";
import { assert } from "../../tests/support/assert.ts";
import { check } from "../../tests/support/property.ts";
import { addDays, dayAt, daysBetween, germanDay, readDay, unixAt } from "./day.ts";

const offsets = fc.integer({ min: 0, max: 15_000 });

Deno.test("a Berlin day starts before the UTC one", () => {
  assert.equal(dayAt(Date.parse("2026-12-31T23:00:00Z")), "2027-01-01");
  assert.equal(unixAt("2026-07-01", "00:00:00"), Date.parse("2026-06-30T22:00:00Z") / 1000);
});

Deno.test("days tile time without gap or overlap, across changes of the clock", () => {
  check(fc.property(offsets, (offset) => {
    const day = addDays("2000-01-01", offset);
    const end = unixAt(day, "23:59:59");
    assert.equal(end + 1, unixAt(addDays(day, 1), "00:00:00"));
    assert.equal(dayAt(end * 1000), day);
    assert.equal(daysBetween("2000-01-01", day), offset);
    assert.equal(readDay(germanDay(day)), day);
  }));
});
