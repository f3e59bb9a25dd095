import { join } from "node:path";
import { csvOf, manyLines } from "../../../scripts/support/samples/statements.js";

export const examples = {
  async transaction_import({ inputDir }) {
    await Deno.writeTextFile(join(inputDir, "auszug.csv"), csvOf(manyLines(2)));
    return { bankAccount: "Zweitkonto Import", createAccount: true, file: "auszug.csv" };
  },
  export_create: [
    () => ({ type: "datev", period: "2026-Q3", clientNumber: 4711 }),
    () => ({ type: "documents", period: "2026-12-01..2026-12-04" }),
    () => ({ type: "contacts" }),
  ],
};
