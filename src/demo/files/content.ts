/** What the simulator's files hold. */
import { germanDay } from "../../core/day.ts";
import { type Cents, formatMoney } from "../../core/money.ts";
import { decimalComma } from "../../core/notation.ts";
import type { Document, StoredFile } from "../ledger.ts";
import { drawPdf } from "./pdf.ts";

/** A grey square of 8 by 8 pixels: quantization, frame, two Huffman tables and one block. */
export const PHOTO: string = Uint8Array.fromHex(
  `ffd8ffe000104a46494600010100000100010000ffdb004300${"01".repeat(64)}` +
    `ffc0000b080008000801011100ffc400140001${"00".repeat(16)}ffc400141001${"00".repeat(16)}` +
    "ffda0008010100003f003fffd9",
).toBase64();

export function bytesOf({ content }: StoredFile): Uint8Array<ArrayBuffer> {
  return "text" in content ? drawPdf(content.text) : Uint8Array.fromBase64(content.base64);
}

/** The text of a printed document. */
export function printout(document: Document, sender: string, recipient: string): string {
  const money = (amount: Cents): string =>
    `${decimalComma(formatMoney(amount))} ${document.currency}`;
  const { net, tax, gross } = document.foreign ?? document;
  return [
    sender,
    "",
    recipient,
    "",
    document.header ?? "Rechnung",
    `Nummer: ${document.number ?? "Entwurf"}`,
    `Datum: ${germanDay(document.date ?? "")}`,
    "",
    ...document.positions.map(({ quantity, name, price, taxRate }) =>
      `${quantity} x ${name ?? "Leistung"} zu ${money(Math.round(price))} (${taxRate} % USt)`
    ),
    "",
    `Netto: ${money(net)}`,
    `Umsatzsteuer: ${money(tax)}`,
    `Gesamt: ${money(gross)}`,
  ].join("\n");
}
