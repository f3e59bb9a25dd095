/** What the books say about receipts that have been read: whether and how each would be booked. */
import { UserError } from "../../core/errors.ts";
import type { Parsed } from "../../files/files.ts";
import type { Receipt } from "../../files/receipt/parse.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import { expectKeptGuidance } from "../booking_accounts/read.ts";
import { type Books, early, once } from "../books.ts";
import { readCompany } from "../company.ts";
import { readMatching } from "../matching/read.ts";
import { isUnpaid } from "../open_items/amount.ts";
import { orRefusal } from "../problems.ts";
import type { TaxRule } from "../tax/rules.ts";
import { accountKey, accountName } from "./accounts.ts";
import { claimFor, findPaidBy, type PaidBy, type Payee } from "./bank_lines.ts";
import { readRegime } from "./cases.ts";
import { type Clues, cluesIn, supplierIn, voucherIn } from "./clues.ts";
import { type Case, taxCaseOf } from "./draft.ts";
import { type Duplicate, findDuplicate, identitiesOf, readFileHashes } from "./duplicates.ts";
import { factsOf, type Share, standingShares, type Surroundings, wantedShares } from "./facts.ts";
import {
  accountsOf,
  expectReceipts,
  type PositionsOf,
  precedentsOf,
  readHistory,
  readPositionsOf,
} from "./history.ts";
import { invoiceWarnings, isSelfBilled, roleIn } from "./invoice_facts.ts";
import { readDirectory, type Supplier } from "./supplier.ts";
import { checkRule, chooseRule, type Regime } from "./tax.ts";

type Standing =
  | "new"
  | "in_books"
  | "maybe_in_books"
  /** The same as a file before it. */
  | "copy"
  | "other_company"
  | "own_invoice";

export interface Review {
  standing: Standing;
  voucher?: Document;
  sameAs?: string;
  supplier: Supplier;
  account?: { key: string; name: string };
  rule?: TaxRule;
  paidBy?: PaidBy;
  /** The arguments that booking it still needs. */
  missing: string[];
  warnings: string[];
}

interface Read extends Case {
  receipt: Parsed<Receipt>;
  clues?: Clues;
  duplicate?: Duplicate;
}

function readOne(
  receipt: Parsed<Receipt>,
  around: Surroundings,
  hashes: ReadonlyMap<string, string | undefined>,
): Read {
  const { invoice, text } = receipt.result;
  const { vouchers } = around.history;
  const clues = text ? cluesIn(text) : undefined;
  const material = { wish: {}, receipt, supplier: clues && supplierIn(clues, around) };
  const facts = factsOf(material, around);
  const copied = vouchers.find(({ id }) => hashes.get(id) === receipt.sha256);
  const duplicate = copied
    ? { voucher: copied, certain: true }
    : invoice
    ? findDuplicate(material, facts, around.history, hashes)
    : clues && voucherIn(clues, vouchers);
  const precedents = precedentsOf(around.history, facts.supplier, facts.side);
  return { receipt, material, facts, clues, duplicate, precedents };
}

function standingOf(
  { receipt, duplicate }: Read,
  copy: boolean,
  { company }: Surroundings,
): Standing {
  const { invoice } = receipt.result;
  if (copy) return "copy";
  if (duplicate) return duplicate.certain ? "in_books" : "maybe_in_books";
  const role = invoice ? roleIn(invoice, company) : "received";
  if (role === "issued") return invoice && isSelfBilled(invoice) ? "new" : "own_invoice";
  return role === "received" ? "new" : "other_company";
}

/** Of a receipt that only the model can read, the rates are taken to be those of the last one. */
async function sharesOf(
  { receipt, material, facts, precedents }: Read,
  positionsOf: PositionsOf,
): Promise<Share[] | undefined> {
  const [last] = precedents;
  const shares = receipt.result.invoice
    ? await orRefusal(() => wantedShares(material, facts, []))
    : last && standingShares(last, positionsOf(last));
  return shares instanceof UserError ? undefined : shares;
}

async function classify(
  books: Books,
  read: Read,
  regime: Regime,
  positionsOf: PositionsOf,
): Promise<Pick<Review, "account" | "rule" | "missing" | "warnings">> {
  const { facts, precedents, receipt: { result: { invoice } } } = read;
  const [account, ...others] = accountsOf(precedents, positionsOf);
  const shares = await sharesOf(read, positionsOf);
  const taxCase = shares && taxCaseOf(read, shares.map((share) => ({ ...share, account })), regime);
  const rule = taxCase && chooseRule(taxCase);
  const misfit = taxCase && rule && await orRefusal(() => checkRule(taxCase, rule));
  const known = {
    supplier: facts.supplier.name,
    number: facts.number,
    date: facts.date,
    positions: invoice && shares,
    account: !misfit && account,
    taxRule: rule || !invoice,
  };
  return {
    account: account && !misfit
      ? { key: await accountKey(books, account), name: account.name }
      : undefined,
    rule,
    missing: Object.entries(known).filter(([, value]) => !value).map(([name]) => name),
    warnings: [
      ...misfit ? [misfit.message] : [],
      ...others.length > 0
        ? [`Earlier vouchers also went to ${others.map(accountName).join(", ")}.`]
        : [],
    ],
  };
}

function payeeOf(
  { receipt, facts, clues, duplicate }: Read,
  standing: Standing,
  { history }: Surroundings,
): Payee {
  const { invoice } = receipt.result;
  if (standing === "copy" || standing === "own_invoice") return undefined;
  if (duplicate?.certain && duplicate.voucher.status !== "draft") {
    return isUnpaid(duplicate.voucher) ? { voucher: duplicate.voucher } : undefined;
  }
  return invoice ? { claim: claimFor(invoice, facts, history.vouchers) } : clues && { clues };
}

type Setting = [Surroundings["company"], Regime, Surroundings["directory"], Matching];
type Matching = Awaited<ReturnType<typeof readMatching>>;

/** What a review needs whatever the receipts are. */
function readSetting(books: Books, withBank: boolean): Promise<Setting> {
  return once(books, `review setting:${withBank}`, () =>
    Promise.all([
      readCompany(books),
      readRegime(books),
      readDirectory(books),
      withBank ? readMatching(books) : { lines: [], claims: [] },
    ]));
}

/** Starts those reads, so that they run while the files are parsed. */
export function expectReview(books: Books, withBank: boolean): void {
  expectKeptGuidance(books);
  expectReceipts(books);
  early(readSetting(books, withBank));
}

/** One review per receipt, in their order. */
export async function reviewReceipts(
  books: Books,
  receipts: readonly Parsed<Receipt>[],
  withBank: boolean,
): Promise<Review[]> {
  const [[company, regime, directory, matching], history] = await Promise.all([
    readSetting(books, withBank),
    readHistory(books, receipts.map(({ result }) => result.invoice?.issueDate)),
  ]);
  const around = { company, directory, history };
  const hashes = await readFileHashes(books, history, receipts);
  // The first file of each identity. Further pages inherit it, and so know a copy of an earlier one.
  const seen = await once(books, "receipts seen", () => Promise.resolve(new Map<string, string>()));
  const judged = receipts.map((receipt) => {
    const read = readOne(receipt, around, hashes);
    const original = identitiesOf(read.material, read.facts)
      .map((identity) => seen.getOrInsert(identity, receipt.file))
      .find((first) => first !== receipt.file);
    return { read, original, standing: standingOf(read, original !== undefined, around) };
  });
  const positionsOf = await readPositionsOf(books, judged.flatMap(({ read }) => read.precedents));
  const paidBy = findPaidBy(
    judged.map(({ read, standing }) => payeeOf(read, standing, around)),
    matching,
  );
  return Promise.all(judged.map(async ({ read, original, standing }, index) => {
    const { invoice } = read.receipt.result;
    const { supplier } = read.facts;
    const { warnings, ...choice } = await classify(books, read, regime, positionsOf);
    const noted = invoice
      ? invoiceWarnings(invoice, roleIn(invoice, company), supplier.contact)
      : [];
    return {
      standing,
      voucher: read.duplicate?.voucher,
      sameAs: original,
      supplier,
      paidBy: paidBy[index],
      ...choice,
      warnings: [...noted.map(({ en }) => en), ...warnings],
    };
  }));
}
