/** Mutated receipts, read by the real workers under their limits on time and memory. */
import * as fc from "fast-check";
import { assert } from "./support/assert.ts";
import { check } from "./support/property.ts";
import { openDesk } from "./support/receipt_desk.ts";
import { cii, facturX, pdf, photo, ubl, zugferd1 } from "../scripts/support/samples/receipts.js";

const asText = (file) => typeof file === "string" ? file : String.fromCharCode(...file);
const terms = "#SKONTO#TAGE=14#PROZENT=2.00#";
const FIXTURES = [
  ...[ubl, cii, zugferd1, facturX].map((write) => write({ terms })),
  pdf({ text: "Rechnung R-1 vom 01.12.2026\nGesamt 119,00 EUR" }),
  photo(),
].map(asText);

const VALUES = [
  "",
  "-",
  "0",
  "-0",
  "1e999",
  "1e-999",
  "9".repeat(400),
  "99999999",
  "2026-02-30",
  "9999-12-31",
  "0000-01-01",
  "1,5",
  "NaN",
  "&#0;",
  "<a/>",
  "__proto__",
  "#SKONTO#TAGE=9999999999#PROZENT=2.00#",
  "2 % Skonto bis 31.02.2026",
];

/** Replaces a stretch of bytes, or one value, which leaves XML well-formed and gets further. */
const mutation = fc.oneof(
  fc.tuple(fc.nat(), fc.nat(30), fc.string({ unit: "binary-ascii", maxLength: 4 }))
    .map(([at, length, put]) => (text) => {
      const start = at % text.length;
      return text.slice(0, start) + put + text.slice(start + length);
    }),
  {
    weight: 4,
    arbitrary: fc.tuple(fc.nat(), fc.constantFrom(...VALUES)).map(([at, put]) => (text) => {
      const values = [...text.matchAll(/(?<=>)[^<>\n]+(?=<\/)|(?<= )\d+(?= )/g)];
      const { index, 0: old } = values[at % values.length] ?? { index: 0, 0: "" };
      return text.slice(0, index) + put + text.slice(index + old.length);
    }),
  },
);

const mutant = fc.tuple(
  fc.constantFrom(...FIXTURES),
  fc.array(mutation, { minLength: 1, maxLength: 3 }),
)
  .map(([fixture, mutations]) => mutations.reduce((text, mutate) => mutate(text), fixture));

Deno.test("a mutated receipt is read or refused, within the limits", async () => {
  await using desk = await openDesk();
  const property = fc.asyncProperty(mutant, async (text) => {
    const isXml = text.startsWith("<");
    await desk.put({ "a.pdf": isXml ? text : Uint8Array.from(text, (char) => char.charCodeAt(0)) });
    const vouchers = [{ file: "a.pdf", account: "4930" }];
    const answers = [
      await desk.raw("receipt_parse", { files: ["a.pdf"] }),
      await desk.raw("voucher_create", { vouchers, dryRun: true }),
    ];
    for (const { content: [{ text: said }] } of answers) {
      assert.doesNotMatch(said, /Internal error|Infinity|NaN\.|than the limit of/);
    }
  });
  await check(property, 40);
});
