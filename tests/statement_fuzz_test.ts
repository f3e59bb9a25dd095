/** Mutated bank statements, read by the real workers under their limits on time and memory. */
import * as fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import { assert } from "./support/assert.ts";
import { assertReadOrRefused, mutantOf, mutationOf, splice } from "./support/mutants.ts";
import { check } from "./support/property.ts";
import { openDesk } from "./support/receipt_desk.ts";
import { camtOf, csvOf, manyLines, mt940Of } from "../scripts/support/samples/statements.js";

const lines = manyLines(4, { perDay: 2 });
const STATEMENTS = [csvOf, mt940Of, camtOf].map((write) => write(lines));

/** The text of an XML element, a CSV cell, or a date or an amount of MT940. */
const VALUE = /(?<=>)[^<>\n]+(?=<\/)|(?<=[;\n]")[^"]+(?=")|(?<=^:6\w+:.*)\d[\d,]+/gm;
const statement = mutantOf(STATEMENTS, mutationOf(VALUE, ["31.02.2026", "260230", '"', "\n:61:"]));

const zipOf = (files, level = 6) =>
  zipSync({ ...files.map((bytes) => [bytes, { level, mtime: "2026-01-03T12:00:00" }]) });
const DAYS = [lines.slice(0, 2), lines.slice(2)].map((day) => strToU8(camtOf(day)));

/** Overwrites a size, a count or an offset in a ZIP's headers, and moves nothing. */
const field = fc
  .tuple(fc.nat(), fc.nat(21), fc.constantFrom("\0\0", "\x01\0", "\xff\x01", "\xff\xff\xff\xff"))
  .map(([at, place, put]) => (text) => {
    const headers = [...text.matchAll(/PK/g)];
    const start = (headers[at % headers.length]?.index ?? 0) + 4 + 2 * place;
    return text.slice(0, start) + put + text.slice(start + put.length);
  });

const MUTANTS = {
  "a mutated statement": statement,
  "a mutated statement in a ZIP": statement.map((file) => zipOf([file])),
  "a mutated ZIP": mutantOf(
    [zipOf(DAYS), zipOf(DAYS, 0)],
    fc.oneof(splice, { weight: 4, arbitrary: field }),
  ),
};

Deno.test("bank files are read or refused, within the limits", async (test) => {
  await using desk = await openDesk();
  const args = { bankAccount: "Import", createAccount: true, file: "auszug", dryRun: true };
  for (const [name, mutant] of Object.entries(MUTANTS)) {
    await test.step(name, async () => {
      const outcomes = new Set();
      const property = fc.asyncProperty(mutant, async (bytes) => {
        await desk.put({ auszug: bytes });
        const result = await desk.raw("transaction_import", args);
        assertReadOrRefused(result);
        outcomes.add(result.isError ? "refused" : "read");
      });
      await check(property, 60);
      assert.deepEqual(outcomes, new Set(["read", "refused"]));
    });
  }
});
