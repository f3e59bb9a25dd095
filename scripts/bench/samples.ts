/** The files that the tools under test are given. */
import { join } from "node:path";
import { facturX } from "../support/samples/receipts.js";
import { csvOf, manyLines } from "../support/samples/statements.js";

export const RECEIPT = "receipt.pdf";
export const STATEMENT = "statement.csv";
/** Of no account in the sample company. */
export const STATEMENT_ACCOUNT = { iban: "DE02120300000000202051" };

export async function writeSamples(folder: string): Promise<void> {
  await Deno.writeFile(join(folder, RECEIPT), facturX());
  await Deno.writeTextFile(join(folder, STATEMENT), csvOf(manyLines(6), STATEMENT_ACCOUNT));
}
