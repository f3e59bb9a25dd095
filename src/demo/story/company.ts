/** An account as it is on its first day. */
import type { Books } from "../books/books.ts";
import { addBankAccount } from "../books/payments.ts";
import type { BankAccount, Ledger } from "../ledger.ts";
import type { SimulatorOptions } from "../options.ts";
import { ibanOf, personName } from "./names.ts";

export function emptyLedger(options: SimulatorOptions, year: string): Ledger {
  const { smallBusiness = false, lockOnFinalize = false, system = "2.0" } = options;
  return {
    company: {
      id: "1184907",
      name: options.name ?? "Studio Elbfeder",
      street: "Am Speicherfleet 12",
      zip: "20457",
      city: "Hamburg",
      email: "post@elbfeder.example.com",
      phone: "+49 40 66969 100",
      vatId: "DE999999901",
      taxNumber: "99/999/99901",
      iban: ibanOf(4_100_001),
      bic: "DEMODEHHXXX",
      timeToPay: 14,
      system: system === "1.0" ? "1.0" : "2.0",
      smallBusiness,
      lockOnFinalize,
      accountantNumber: "29098",
      accountantClientNumber: "55003",
      accountingYearBegin: `${year}-01-01`,
    },
    users: Array.from({ length: options.users ?? 1 }, (_, index) => {
      const { firstName, lastName } = personName(4000 + index);
      const email = `team${index + 1}@elbfeder.example.com`;
      return { id: String(1_530_871 + 17 * index), name: `${firstName} ${lastName}`, email };
    }),
    costCentres: ["Web", "Print", "Verwaltung"].map((name, index) => (
      { id: String(264_118 + index), number: String(100 * (index + 1)), name }
    )),
    contacts: [],
    parts: [],
    documents: { invoice: [], credit_note: [], order: [], voucher: [] },
    bankAccounts: [],
    transactions: [],
    payments: [],
    tags: [],
    tagRelations: [],
    mails: [],
    files: [],
    uploads: [],
    vatReturns: [],
    exportJobs: [],
    counters: { RE: 1000, GU: 1000, AN: 1000, AB: 1000, LI: 1000, contact: 1000 },
    lastIds: { CheckAccount: 5_862_300 },
    truth: { matches: [], findings: [] },
  };
}

export function openBankAccounts(books: Books): void {
  const { iban } = books.ledger.company;
  addBankAccount(books, { name: "Geschäftskonto", type: "bank_feed", iban });
  addBankAccount(books, { name: "Zweitkonto", type: "file_import", iban: ibanOf(4_100_002) });
  addBankAccount(books, { name: "Verrechnungskonto", type: "clearing" });
  addBankAccount(books, { name: "Kasse", type: "cash" });
}

export function accountOf({ ledger }: Books, type: BankAccount["type"]): string {
  return ledger.bankAccounts.find((account) => account.type === type)?.id ?? "";
}
