/** Reads what the wishes of one call refer to, in bulk, and sets those aside that are in the books. */
import { UserError } from "../../core/errors.ts";
import { formatMoney } from "../../core/money.ts";
import type { Files } from "../../files/files.ts";
import { FEW_LOOKUPS } from "../../sevdesk/read_ahead.ts";
import type { Transaction } from "../../sevdesk/wire/banking.ts";
import { type Document, ownGross } from "../../sevdesk/wire/document.ts";
import { type Books, early } from "../books.ts";
import { readCompany, readSystemVersion } from "../company.ts";
import { documentFinder, nameOf } from "../documents/find.ts";
import { readMatches } from "../matching/read.ts";
import { sourceFinder } from "../payments/source.ts";
import { type Each, mapEach } from "../problems.ts";
import { findBookingAccount } from "./accounts.ts";
import type { Case } from "./draft.ts";
import { findDuplicate, identitiesOf, isSameBill } from "./duplicates.ts";
import { factsOf, isBareLine, type Material, type Surroundings } from "./facts.ts";
import { precedentsOf, readOwnPositions } from "./history.ts";
import { isSelfBilled, roleIn } from "./invoice_facts.ts";
import { findSupplier, readDirectory } from "./supplier.ts";
import type { Regime } from "./tax.ts";
import type { VoucherWish } from "./wish.ts";

export async function readRegime(books: Books): Promise<Regime> {
  const [company, version] = await Promise.all([readCompany(books), readSystemVersion(books)]);
  return { smallBusiness: company.smallBusiness, legacy: version === "1.0" };
}

/** Money that comes in on an account for expenses only lowers a cost, and is no revenue. */
async function isRefund(books: Books, wish: VoucherWish, line?: Transaction): Promise<boolean> {
  const said = wish.account ?? wish.positions?.[0]?.account;
  if (!said || !line || line.amount < 0) return false;
  const { uses } = await findBookingAccount(books, said);
  return uses.includes("expense") && !uses.includes("revenue");
}

export async function readMaterials(
  books: Books & { files: Files },
  wishes: VoucherWish[],
): Promise<Each<Material>> {
  const findSource = sourceFinder(books, wishes);
  const named = wishes.flatMap((wish) => wish.voucher ?? []);
  const findVoucher = documentFinder(books, "voucher", named);
  // The positions of a few are read while the history is. Many come from a list.
  const readNamed = async (said: string): Promise<unknown> => {
    const voucher = await findVoucher(said);
    return named.length <= FEW_LOOKUPS && readOwnPositions(books, voucher);
  };
  const [sources, receipts, directory] = await Promise.all([
    mapEach(wishes, (wish) => wish.transaction || wish.bankAccount ? findSource(wish) : undefined),
    mapEach(
      wishes,
      ({ file }) => file ? books.files.parse("receipt", file, { text: false }) : undefined,
    ),
    readDirectory(books),
    early(...named.map(readNamed)),
  ]);
  return mapEach(wishes, async (wish, index) => {
    const [source, receipt] = [sources[index], receipts[index]];
    if (receipt instanceof UserError) throw receipt;
    if (source instanceof UserError) throw source;
    if (receipt?.result.extension === "heic") {
      throw new UserError("sevDesk does not take HEIC photos. Save it as JPEG.");
    }
    const [existing, supplier, refund] = await Promise.all([
      wish.voucher ? findVoucher(wish.voucher) : undefined,
      wish.supplier ? findSupplier(books, directory, wish.supplier) : undefined,
      isRefund(books, wish, source?.line),
    ]);
    if (existing?.type === "template") throw new UserError("It is a template. Edit it in sevDesk.");
    return { wish, receipt, source, existing, supplier, refund };
  });
}

function describe(voucher: Document): string {
  const { id, number, contactName, date, currency, status } = voucher;
  const total = `${formatMoney(ownGross(voucher))} ${currency}`;
  return `voucher ${id} (${[number, contactName, date, total, status].filter(Boolean).join(", ")})`;
}

function refuseForeignReceipt(
  { receipt, wish, existing }: Material,
  { company }: Surroundings,
): void {
  const invoice = receipt?.result.invoice;
  if (!invoice || existing || wish.force) return;
  const role = roleIn(invoice, company);
  if (role === "other") {
    throw new UserError(
      `It is addressed to "${invoice.buyer.name}" (${invoice.buyer.vatId}), another company. ` +
        "Leave it out, or pass force if it does belong in these books.",
    );
  }
  if (role === "issued" && !isSelfBilled(invoice)) {
    throw new UserError(
      "It is this company's own invoice. Pass force only if it was not written in sevDesk.",
    );
  }
}

export interface KnownCase extends Case {
  /** The receipt turned out to be `material.existing`, which nobody had named. */
  recognized: boolean;
}

/** Whether earlier vouchers must say which account or rule this one gets. */
function needsPrecedents({ wish, existing }: Material): boolean {
  const named = wish.account || wish.positions?.every(({ account }) => account);
  return !(named && wish.taxRule) && (existing?.status ?? "draft") === "draft";
}

export function caseOf(
  given: Material,
  around: Surroundings,
  hashes: ReadonlyMap<string, string | undefined>,
): KnownCase {
  refuseForeignReceipt(given, around);
  const first = factsOf(given, around);
  const found = given.existing ? undefined : findDuplicate(given, first, around.history, hashes);
  const twin = found?.certain ? found : undefined;
  if (found && !twin && !given.wish.force) {
    throw new UserError(
      `It may be in the books as ${describe(found.voucher)}. Name that as voucher in ` +
        "sevdesk_voucher_book to complete or pay it, or pass force if this is another.",
    );
  }
  const material = twin ? { ...given, existing: twin.voucher } : given;
  const facts = twin ? factsOf(material, around) : first;
  return {
    material,
    facts,
    recognized: twin !== undefined,
    precedents: needsPrecedents(material)
      ? precedentsOf(around.history, facts.supplier, facts.side)
      : [],
  };
}

/** A voucher for money that pays an open document would put that sale or cost in the books twice. */
export async function refuseClaimedLine(books: Books, { material }: Case): Promise<void> {
  const { wish, source } = material;
  const line = isBareLine(material) && !wish.force ? source?.line : undefined;
  // A supplier's number stands for a receipt of its own, which `findDuplicate` has looked for.
  if (!line || (wish.number && line.amount < 0)) return;
  const match = (await readMatches(books)).find((row) => row.line.transaction.id === line.id);
  if (!match?.explained) return;
  const names = match.shares.map(({ claim }) => nameOf(claim.document)).join(", ");
  throw new UserError(
    `It seems to pay ${names}, and a voucher would count that twice. Book it with ` +
      "sevdesk_payment_book, or pass force if it is something else.",
  );
}

/** A draft may hold the XML of an invoice whose PDF is booked already. */
export function refuseBookedTwin({ material, facts }: Case, { history }: Surroundings): void {
  if (material.existing?.status !== "draft" || material.wish.force) return;
  const twin = history.vouchers.find((row) =>
    row.status !== "draft" && ownGross(row) === facts.total &&
    isSameBill(facts, { ...row, total: ownGross(row), supplier: { name: row.contactName } })
  );
  if (!twin) return;
  throw new UserError(
    `It may be in the books as ${describe(twin)}. Delete this draft with ` +
      "sevdesk_record_delete, or pass force if it is another.",
  );
}

/** Whether the two would put one bill into the books twice. `final`: drafts get booked. */
function mayDouble(one: Case, other: Case, final: boolean): boolean {
  const both = [one.material, other.material];
  return isSameBill(one.facts, other.facts) &&
    both.some(({ existing }) => !existing || (final && existing.status === "draft")) &&
    !both.some(({ wish }) => wish.force) && !both.every(isBareLine);
}

/** Refuses each case that an earlier one of the call already covers, or seems to. */
export function withoutRepeats(cases: Each<KnownCase>, final: boolean): Each<KnownCase> {
  const seen = new Map<string, number>();
  return cases.map((voucher, index) => {
    if (voucher instanceof UserError) return voucher;
    const { material, facts } = voucher;
    const identities = material.existing
      ? [`id ${material.existing.id}`]
      : identitiesOf(material, facts);
    const first = Math.min(...identities.map((identity) => seen.getOrInsert(identity, index)));
    if (first !== index) {
      return new UserError(
        `It is the same as item ${first + 1}. Leave one out, or pass force and its own number.`,
      );
    }
    const like = cases.slice(0, index).findIndex((earlier) =>
      !(earlier instanceof UserError) && mayDouble(earlier, voucher, final)
    );
    return like < 0 ? voucher : new UserError(
      `It has the number and total of item ${like + 1}. Leave one out, or pass force if it is ` +
        "another.",
    );
  });
}
