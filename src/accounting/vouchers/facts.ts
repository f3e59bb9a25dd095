/**
 * Gathers what a voucher is to say. What the person names comes first, then the voucher as it
 * stands, then the e-invoice, then the bank line.
 */
import { UserError } from "../../core/errors.ts";
import { allocate, type Cents, formatMoney, scale, sumOf } from "../../core/money.ts";
import { truncate } from "../../core/text.ts";
import type { Parsed } from "../../files/files.ts";
import type { Receipt } from "../../files/receipt/parse.ts";
import { type Document, ownGross } from "../../sevdesk/wire/document.ts";
import type { BookingAccount, CompanyRecord } from "../../sevdesk/wire/reference.ts";
import { leftOn } from "../open_items/amount.ts";
import type { Source } from "../payments/source.ts";
import type { BookedPosition, History } from "./history.ts";
import { roleIn, sharesOf, totalsOf } from "./invoice_facts.ts";
import { type Directory, recognizeSupplier, type Supplier } from "./supplier.ts";
import type { PositionWish, VoucherWish } from "./wish.ts";

/** A wish with the records that it names. */
export interface Material {
  wish: VoucherWish;
  receipt?: Parsed<Receipt>;
  existing?: Document;
  source?: Source;
  supplier?: Supplier;
  /** The bank line brings money in, and the named account is one for expenses. */
  refund?: boolean;
}

export interface Surroundings {
  company: CompanyRecord;
  directory: Directory;
  history: History;
}

export interface Facts extends
  Pick<
    Document,
    "side" | "number" | "date" | "deliveryDate" | "deliveryUntil" | "dueDate" | "currency"
  > {
  supplier: Supplier;
  /** In `currency`; negative for a refund. */
  total: Cents;
}

/** A position before its tax rule is known. */
export interface Share {
  gross: Cents;
  rate: number;
  text: string | null;
  asset: boolean;
  account?: BookingAccount;
}

/** Whether the bank line itself is all there is to book. */
export function isBareLine({ receipt, existing, source }: Material): boolean {
  return !receipt && !existing && source?.line !== undefined;
}

function statedGross({ gross, net, taxRate }: PositionWish): Cents | undefined {
  const fromNet = net === undefined ? undefined : net + scale(net, taxRate, 100);
  if (gross === undefined || fromNet === undefined || Math.abs(gross - fromNet) <= 1) {
    return gross ?? fromNet;
  }
  throw new UserError(
    `A position's net plus ${taxRate} % is ${formatMoney(fromNet)}, not its gross of ` +
      `${formatMoney(gross)}. Pass one position per VAT rate.`,
  );
}

function statedTotal({ positions = [] }: VoucherWish): Cents | undefined {
  const amounts = positions.map(statedGross);
  if (amounts.length > 1 && amounts.includes(undefined)) {
    throw new UserError("Each of several positions needs gross or net.");
  }
  return amounts[0] === undefined ? undefined : sumOf(amounts, (amount) => amount ?? 0);
}

function lineTotal({ wish, source }: Material, side: Document["side"]): Cents {
  if (!source?.line) return 0;
  const moved = wish.paidAmount ?? Math.abs(leftOn(source.line, source.log));
  return Math.sign(source.line.amount) * (side === "revenue" ? moved : -moved);
}

function supplierOf(material: Material, around: Surroundings, issued: boolean): Supplier {
  const { supplier, existing, receipt, source } = material;
  if (supplier) return supplier;
  if (existing?.contactId || existing?.contactName) {
    const contact = around.directory.contacts.find(({ id }) => id === existing.contactId);
    return { contact, name: existing.contactName ?? contact?.name ?? null };
  }
  const party = receipt?.result.invoice?.[issued ? "buyer" : "seller"] ?? {
    // The bank's own fees come without a name.
    name: source?.line ? source.line.name ?? source.account.name : null,
    vatId: null,
  };
  return recognizeSupplier(around.directory, party, around.history.vouchers);
}

export function factsOf(material: Material, around: Surroundings): Facts {
  const { wish, existing, receipt, source } = material;
  const invoice = receipt?.result.invoice;
  const line = isBareLine(material) ? source?.line : undefined;
  const stated = statedTotal(wish);
  const issued = invoice !== undefined && roleIn(invoice, around.company) === "issued";
  const incoming = (source?.line?.amount ?? 0) > 0;
  const earned = invoice ? issued : incoming && !material.refund && (stated ?? 1) > 0;
  const side = wish.side ?? existing?.side ?? (earned ? "revenue" : "expense");
  if (incoming && side === "expense" && (stated ?? 0) > 0) {
    throw new UserError(
      "Its bank line is money that came in, and that of an expense must go out. Name another " +
        "line or, for a refund, pass negative amounts.",
    );
  }
  const date = wish.date ?? existing?.date ?? invoice?.issueDate ?? line?.date ?? null;
  // A delivery date that merely repeated the voucher's date moves with it.
  const delivered = existing?.deliveryDate === existing?.date ? null : existing?.deliveryDate;
  const currency = wish.currency ?? (existing?.gross ? existing : invoice ?? existing)?.currency ??
    "EUR";
  return {
    side,
    number: wish.number ?? existing?.number ?? invoice?.number ??
      (line ? `Umsatz ${line.id}` : null),
    date,
    deliveryDate: wish.deliveryDate ?? delivered ?? (existing ? null : invoice?.deliveryDate) ??
      (existing && !wish.date ? existing.deliveryDate : date),
    deliveryUntil: existing?.deliveryUntil ??
      (existing || wish.deliveryDate ? null : invoice?.deliveryUntil) ?? null,
    dueDate: wish.dueDate ?? existing?.dueDate ?? invoice?.dueDate ?? null,
    currency,
    supplier: supplierOf(material, around, issued),
    total: stated ?? ((existing && ownGross(existing)) || (invoice && totalsOf(invoice).gross) ||
      (currency === "EUR" ? lineTotal(material, side) : 0)),
  };
}

/** The positions of a voucher as it stands, in its own currency: sevDesk gives them in EUR. */
export function standingShares(voucher: Document, positions: readonly BookedPosition[]): Share[] {
  const amounts = allocate(ownGross(voucher), positions.map(({ gross }) => gross));
  return positions.map(({ taxRate, name, isAsset, account }, index) => ({
    gross: amounts[index] ?? 0,
    rate: taxRate,
    text: name,
    asset: isAsset,
    account,
  }));
}

/** The positions that the voucher is to have, with the accounts that it already had. */
export function wantedShares(material: Material, { total }: Facts, standing: Share[]): Share[] {
  const { wish, receipt, source } = material;
  const invoice = receipt?.result.invoice;
  const purpose = isBareLine(material) && source?.line?.purpose;
  const text = invoice?.subject ?? (purpose ? truncate(purpose, 200) : null);
  if (wish.positions) {
    const single = new Set(standing.map(({ account }) => account)).size === 1;
    return wish.positions.map((position, index, all) => {
      const old = all.length === standing.length ? standing[index] : undefined;
      return {
        gross: statedGross(position) ?? total,
        rate: position.taxRate,
        text: position.text ?? old?.text ?? text,
        asset: position.asset ?? old?.asset ?? false,
        account: single
          ? standing[0]?.account
          : old?.rate === position.taxRate
          ? old.account
          : undefined,
      };
    });
  }
  if (standing.some(({ gross }) => gross !== 0)) return standing;
  if (invoice) return sharesOf(invoice).map((share) => ({ ...share, text, asset: false }));
  // Without a receipt there is no VAT to deduct.
  if (isBareLine(material)) return [{ gross: total, rate: 0, text, asset: false }];
  throw new UserError("Pass positions: the amount at each VAT rate.");
}
