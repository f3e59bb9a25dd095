/** Mutated receipts, read by the real workers under their limits on time and memory. */
import * as fc from "fast-check";
import { assertReadOrRefused, mutantOf, mutationOf } from "./support/mutants.ts";
import { check } from "./support/property.ts";
import { openDesk } from "./support/receipt_desk.ts";
import { cii, facturX, pdf, photo, ubl, zugferd1 } from "../scripts/support/samples/receipts.js";

const terms = "#SKONTO#TAGE=14#PROZENT=2.00#";
const FIXTURES = [
  ...[ubl, cii, zugferd1, facturX].map((write) => write({ terms })),
  pdf({ text: "Rechnung R-1 vom 01.12.2026\nGesamt 119,00 EUR" }),
  photo(),
];

const mutation = mutationOf(/(?<=>)[^<>\n]+(?=<\/)|(?<= )\d+(?= )/g, [
  "#SKONTO#TAGE=9999999999#PROZENT=2.00#",
  "2 % Skonto bis 31.02.2026",
]);

Deno.test("a mutated receipt is read or refused, within the limits", async () => {
  await using desk = await openDesk();
  const property = fc.asyncProperty(mutantOf(FIXTURES, mutation), async (bytes) => {
    await desk.put({ "a.pdf": bytes });
    const vouchers = [{ file: "a.pdf", account: "4930" }];
    assertReadOrRefused(await desk.raw("receipt_parse", { files: ["a.pdf"] }));
    assertReadOrRefused(await desk.raw("voucher_create", { vouchers, dryRun: true }));
  });
  await check(property, 40);
});
