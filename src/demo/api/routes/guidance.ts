/** `/ReceiptGuidance`: which tax rules and rates each booking account takes. It ignores `limit`. */
import { BOOKING_ACCOUNTS, type BookingAccount, bookingAccount } from "../../tables/accounts.ts";
import { TAX_RULES, type TaxRule } from "../../tables/tax_rules.ts";
import { type Answer, type Context, found, type Routes, type Row } from "../exchange.ts";
import { fitsRegime } from "../validation.ts";

const RATE_WORDS: Readonly<Record<number, string>> = { 0: "ZERO", 7: "SEVEN", 19: "NINETEEN" };

function rulesOf({ books }: Context, account: BookingAccount): TaxRule[] {
  const { company } = books.ledger;
  return TAX_RULES.filter(({ id }) => account.taxRules.includes(id) && fitsRegime(company, id));
}

function guidance(context: Context, account: BookingAccount): Row {
  const rules = rulesOf(context, account);
  const sides = rules.flatMap(({ side }) => side === "either" ? ["expense", "revenue"] : side);
  return {
    accountDatevId: Number(account.id),
    accountNumber: account.number,
    accountName: account.name,
    description: "",
    allowedTaxRules: rules.map(({ id, code, name, rates }) => (
      { id, name: code, description: name, taxRates: rates?.map((rate) => RATE_WORDS[rate]) }
    )),
    allowedReceiptTypes: [...new Set([account.use, ...sides.map((side) => side.toUpperCase())])],
  };
}

function accountsWith(context: Context, test: (rule: TaxRule) => boolean): Answer {
  const accounts = BOOKING_ACCOUNTS.filter((account) => rulesOf(context, account).some(test));
  return { objects: accounts.map((account) => guidance(context, account)) };
}

export const GUIDANCE_ROUTES: Routes = {
  "GET /ReceiptGuidance/forAllAccounts": (context) => accountsWith(context, () => true),
  "GET /ReceiptGuidance/forExpense": (context) =>
    accountsWith(context, ({ side }) => side !== "revenue"),
  "GET /ReceiptGuidance/forRevenue": (context) =>
    accountsWith(context, ({ side }) => side !== "expense"),
  "GET /ReceiptGuidance/forTaxRule": (context) =>
    accountsWith(context, ({ code }) => code === context.query.taxRule),
  // One object, where the others give an array.
  "GET /ReceiptGuidance/forAccountNumber": (context) => {
    const account = bookingAccount(context.query.accountNumber?.padStart(4, "0") ?? null);
    return { objects: guidance(context, found(account, "AccountDatev")) };
  },
};
