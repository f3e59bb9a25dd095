import { addSums, allocate, type Cents, NO_SUMS, sumOf, type Sums } from "../../core/money.ts";
import type { Document, Position } from "../ledger.ts";

/** Half away from zero. The nudge repairs products such as 1.005 × 100. */
export function round(cents: number): Cents {
  return Math.sign(cents) * Math.round(Math.abs(cents) + 1e-6) + 0;
}

function split(amount: Cents, rate: number, isNet: boolean): Sums {
  const net = isNet ? amount : round(amount / (1 + rate / 100));
  const tax = isNet ? round(amount * rate / 100) : amount - net;
  return { net, tax, gross: net + tax };
}

function positionSums(position: Position, isNet: boolean, exchangeRate: number): Sums {
  const amount = round(position.quantity * position.price * (1 - position.discount / 100));
  return split(round(amount * exchangeRate), position.taxRate, isNet);
}

function sumsByRate(document: Document, exchangeRate: number): Document["byRate"] {
  const { discount, showNet } = document;
  const groups: Document["byRate"] = [];
  for (const position of document.positions) {
    if (position.optional) continue;
    const sums = positionSums(position, showNet, exchangeRate);
    const group = groups.find(({ rate }) => rate === position.taxRate);
    if (group) Object.assign(group, addSums(group, sums));
    else groups.push({ rate: position.taxRate, ...sums });
  }
  if (!discount) return groups;
  const amounts = groups.map((group) => showNet ? group.net : group.gross);
  const whole = sumOf(amounts, (amount) => amount);
  const off = round(discount.value * (discount.percentage ? whole / 100 : exchangeRate));
  const shares = allocate(whole - off, amounts);
  return groups.map(({ rate }, index) => ({ rate, ...split(shares[index] ?? 0, rate, showNet) }));
}

function total(groups: Sums[]): Sums {
  return groups.reduce((sums, group) => addSums(sums, group), NO_SUMS);
}

/** Works out every sum of a document from its positions, discount and exchange rate. */
export function recalculate(document: Document): void {
  const { positions, showNet, exchangeRate, currency } = document;
  for (const position of positions) {
    Object.assign(position, positionSums(position, showNet, exchangeRate));
  }
  document.byRate = sumsByRate(document, exchangeRate);
  document.foreign = currency === "EUR" ? null : total(sumsByRate(document, 1));
  Object.assign(document, total(document.byRate));
}
