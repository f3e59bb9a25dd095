/** The requests that save a voucher and its receipt. */
import * as z from "zod";
import { type Day, germanDay } from "../../core/day.ts";
import type { JsonObject } from "../../core/json.ts";
import { type Cents, scale, toDecimal } from "../../core/money.ts";
import { type ApiAnswer, type ApiRequest, ref } from "../request.ts";
import type { Document } from "../wire/document.ts";
import * as wire from "../wire/values.ts";
import { heldTax } from "./headers.ts";

const SAVE_PATH = "/Voucher/Factory/saveVoucher";
const UPLOAD_PATH = "/Voucher/Factory/uploadTempFile";

export type VoucherHeader = Pick<
  Document,
  | "side"
  | "number"
  | "date"
  | "deliveryDate"
  | "deliveryUntil"
  | "dueDate"
  | "contactId"
  | "contactName"
  | "currency"
  | "costCentreId"
  | "taxRule"
  | "taxType"
  | "taxSetId"
>;

export interface VoucherLine {
  accountId: string;
  /** The account is one of bookkeeping 1.0. */
  legacy: boolean;
  rate: number;
  /** In the voucher's currency. */
  gross: Cents;
  text: string | null;
  asset: boolean;
}

export interface VoucherSave {
  id?: string;
  final: boolean;
  header: VoucherHeader;
  /**
   * All positions or none, since totals come from those in the call. They are replaced and never
   * edited: with a rate, sevDesk would convert the stored ones a second time.
   */
  positions?: {
    lines: VoucherLine[];
    replaced: string[];
    /** EUR per unit of a foreign currency. Without it, sevDesk takes its rate of the day. */
    exchangeRate?: number;
  };
}

function lineBody({ accountId, legacy, rate, gross, text, asset }: VoucherLine): JsonObject {
  return {
    objectName: "VoucherPos",
    mapAll: true,
    ...legacy
      ? { accountingType: ref("AccountingType", accountId) }
      : { accountDatev: ref("AccountDatev", accountId) },
    taxRate: rate,
    // From the gross sum, the total is that of the receipt to the cent.
    net: false,
    sumGross: toDecimal(gross),
    sumNet: toDecimal(scale(gross, 100, 100 + rate)),
    comment: text,
    isAsset: asset,
  };
}

function headerBody({ id, final, header, positions }: VoucherSave): JsonObject {
  const { contactId, costCentreId, currency } = header;
  const day = (value: Day | null): string | undefined => value ? germanDay(value) : undefined;
  const rate = positions?.exchangeRate;
  return {
    id: id ? Number(id) : undefined,
    objectName: "Voucher",
    mapAll: true,
    status: final ? 100 : 50,
    voucherType: "VOU",
    creditDebit: header.side === "revenue" ? "D" : "C",
    description: header.number ?? undefined,
    voucherDate: day(header.date),
    deliveryDate: day(header.deliveryDate),
    deliveryDateUntil: day(header.deliveryUntil),
    paymentDeadline: day(header.dueDate),
    supplier: contactId ? ref("Contact", contactId) : null,
    supplierName: contactId ? null : header.contactName,
    costCentre: costCentreId ? ref("CostCentre", costCentreId) : undefined,
    ...heldTax(header),
    currency,
    ...positions && currency !== "EUR" &&
      (rate
        ? { propertyExchangeRate: rate }
        : { propertyForeignCurrencyDeadline: day(header.date) }),
  };
}

/** `filename` is what `uploadedName` gave. */
export function saveVoucherRequest(save: VoucherSave, filename?: string): ApiRequest {
  const { lines, replaced = [] } = save.positions ?? {};
  const body = {
    voucher: headerBody(save),
    // An empty list could be taken for the positions that the totals come from.
    voucherPosSave: lines?.map(lineBody) ?? null,
    voucherPosDelete: replaced.length > 0 ? replaced.map((id) => ref("VoucherPos", id)) : null,
    filename,
  };
  return { method: "POST", path: SAVE_PATH, body };
}

export function savedVoucherId({ objects }: ApiAnswer): string {
  const schema = z.object({ voucher: z.object({ id: wire.id }) });
  return wire.parseWire(schema, objects, SAVE_PATH).voucher.id;
}

export function uploadRequest(file: File): ApiRequest {
  return { method: "POST", path: UPLOAD_PATH, file };
}

export function uploadedName({ objects }: ApiAnswer): string {
  return wire.parseWire(z.object({ filename: z.string().min(1) }), objects, UPLOAD_PATH).filename;
}
