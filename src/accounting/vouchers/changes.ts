/** How a voucher reads to a person, and what saving a draft would change in it. */
import type { Change } from "../../core/changes.ts";
import { canonicalJson, type JsonObject } from "../../core/json.ts";
import { formatMoney, scale } from "../../core/money.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { VoucherHeader } from "../../sevdesk/writes/vouchers.ts";
import { taxRuleName } from "../tax/rules.ts";
import { accountName } from "./accounts.ts";
import type { Draft } from "./draft.ts";
import type { Share } from "./facts.ts";

export function positionRows(shares: readonly Share[]): JsonObject[] {
  return shares.map(({ account, text, rate, gross, asset }) => ({
    account: account && accountName(account),
    text,
    net: formatMoney(scale(gross, 100, 100 + rate)),
    taxRate: rate,
    gross: formatMoney(gross),
    asset: asset || undefined,
  }));
}

function fieldsOf(header: VoucherHeader): JsonObject {
  const { side, number, date, deliveryDate, dueDate, currency, costCentreId } = header;
  return {
    side,
    number,
    date,
    deliveryDate,
    dueDate,
    currency,
    costCentre: costCentreId,
    supplier: header.contactId ?? header.contactName,
    taxRule: taxRuleName(header),
  };
}

/** The fields of the header in which `wanted` differs from `voucher`. */
export function headerChanges(voucher: VoucherHeader, wanted: VoucherHeader): Change[] {
  const [old, now] = [fieldsOf(voucher), fieldsOf(wanted)];
  return Object.keys(now).filter((field) => old[field] !== now[field]).map((field) =>
    field === "supplier"
      ? { field, old: voucher.contactName, new: wanted.contactName }
      : { field, old: old[field], new: now[field] }
  );
}

export function changesOf(voucher: Document, { save, shares, standing, euros }: Draft): Change[] {
  const [old, wanted] = [positionRows(standing), positionRows(shares)];
  const changes = headerChanges(voucher, save.header);
  if (canonicalJson(old) !== canonicalJson(wanted)) {
    changes.push({ field: "positions", old, new: wanted });
  }
  // A rate read back from the sums may miss them by a cent per position.
  if (voucher.foreign && euros !== undefined && Math.abs(euros - voucher.gross) > shares.length) {
    changes.push({
      field: "grossInEuro",
      old: formatMoney(voucher.gross),
      new: formatMoney(euros),
    });
  }
  return changes;
}
