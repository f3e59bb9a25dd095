/** What the tests of the reports share. It works on the simulator's ledger and on no product code. */
import { createDemo, openDemo } from "./demo.ts";

/** The companies on whose books every figure is checked. */
const COMPANIES = [
  { seed: 1 },
  { seed: 2, invoices: 700, embedPositions: { invoice: false } },
  { seed: 3, invoices: 50, system: "1.0" },
  {
    seed: 4,
    invoices: 450,
    system: "migrated",
    embedPositions: { voucher: true, credit_note: true },
  },
  { seed: 5, smallBusiness: true },
  {
    seed: 6,
    total: null,
    ignoreFilters: ["status", "startDate", "endDate", "creditDebit", "contact"],
  },
  { invoices: 0 },
];

/** One test for each company. */
export function forEachCompany(name, check) {
  for (const options of COMPANIES) {
    Deno.test(`${name}: ${JSON.stringify(options)}`, async () => {
      await using demo = await openDemo({ sim: options });
      await check(demo, demo.sim.ledger);
    });
  }
}

/** A company whose books hold only what `fill(office)` puts there. */
export function openBooks(fill, { sim = {}, ...options } = {}) {
  const empty = createDemo({ invoices: 0, ...sim });
  fill(empty.office, empty.office.addContact({ name: "Beispiel GmbH" }));
  return openDemo({ sim: empty, ...options });
}

export const cents = (money) => Number(money.replace(".", "")) + 0;
export const sum = (rows, amount) => rows.reduce((total, row) => total + amount(row), 0);
export const within = (day, [from, to]) => day !== null && day >= from && day <= to;
export const rounded = (amount) => Math.sign(amount) * Math.round(Math.abs(amount) + 1e-7) + 0;

/** The invoices, credit notes and vouchers that count, each with the sign of its sums. */
export function booked({ documents }) {
  return [...documents.invoice, ...documents.credit_note, ...documents.voucher]
    .filter(({ kind, type, status }) =>
      status > (kind === "voucher" ? 50 : 100) && !["MA", "WKR", "RV"].includes(type)
    ).map((row) => ({
      ...row,
      sign: row.kind === "credit_note" && row.side === "revenue" ? -1 : 1,
    }));
}

/** Tells the payments of a booked document, signed like its gross sum. */
export function paymentsIn({ payments }) {
  const log = Map.groupBy(payments.filter((row) => row.amount), (row) => row.kind + row.documentId);
  return ({ kind, id, side }) =>
    (log.get(kind + id) ?? []).map((row) => (
      { ...row, amount: side === "revenue" && kind !== "credit_note" ? row.amount : -row.amount }
    ));
}

/** Sums `[key, amount]` pairs by key, and leaves out what comes to zero. */
export function tally(pairs) {
  const sums = {};
  for (const [key, amount] of pairs) sums[key] = (sums[key] ?? 0) + amount;
  return Object.fromEntries(Object.entries(sums).filter(([, amount]) => amount !== 0));
}

/** `total` in proportion to `weights`, with the running sum rounded. */
export function spread(total, weights) {
  const weighed = (count) => sum(weights.slice(0, count), (weight) => weight);
  const upTo = (count) => total && rounded(total * weighed(count) / weighed(weights.length));
  return weights.map((_, index) => upTo(index + 1) - upTo(index));
}

/** The boxes of a VAT return in cents, as the books have them: `{ "81 base": 100, … }`. */
export function booksOf({ boxes }) {
  return tally(
    boxes.filter(({ kz }) => kz !== "83").flatMap((box) => [
      [`${box.kz} base`, cents(box.booksBase ?? box.base ?? "0")],
      [`${box.kz} tax`, cents(box.booksTax ?? box.tax ?? "0")],
    ]),
  );
}
