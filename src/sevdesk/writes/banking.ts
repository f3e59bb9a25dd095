/** The requests that bring a bank statement into sevDesk. */
import { type Day, unixAt } from "../../core/day.ts";
import { type Cents, toDecimal } from "../../core/money.ts";
import { type ApiRequest, ref } from "../request.ts";

export interface NewTransaction {
  date: Day;
  valueDate: Day;
  amount: Cents;
  name: string | null;
  iban: string | null;
  purpose: string;
}

/** sevDesk refuses the import type MT940, whatever the statements are. */
export function importAccountRequest(name: string, iban: string | undefined): ApiRequest {
  const body = { name, importType: "CSV", iban };
  return { method: "POST", path: "/CheckAccount/Factory/fileImportAccount", body };
}

/** Noon stays on its day in whichever time zone sevDesk reads it. */
function noonOf(day: Day): string {
  const ahead = (Date.parse(`${day}T12:00:00Z`) / 1000 - unixAt(day, "12:00:00")) / 3600;
  return `${day}T12:00:00+0${ahead}:00`;
}

export function transactionRequest(bankAccountId: string, line: NewTransaction): ApiRequest {
  return {
    method: "POST",
    path: "/CheckAccountTransaction",
    body: {
      checkAccount: ref("CheckAccount", bankAccountId),
      entryDate: noonOf(line.date),
      valueDate: noonOf(line.valueDate),
      amount: toDecimal(line.amount),
      payeePayerName: line.name ?? "",
      payeePayerAcctNo: line.iban ?? undefined,
      paymtPurpose: line.purpose,
      status: 100,
    },
  };
}
