/** Turns the positions that a person named into complete lines. */
import { UserError } from "../../core/errors.ts";
import { fold } from "../../core/text.ts";
import type { Line } from "../../sevdesk/draft.ts";
import type { Part } from "../../sevdesk/wire/part.ts";
import type { Books } from "../books.ts";
import { findPart } from "../parts.ts";
import type { Problems } from "../problems.ts";
import { findEntry } from "../reference.ts";
import type { TaxRule } from "../tax/rules.ts";
import { isUntaxed } from "./tax.ts";
import type { LineWish } from "./wishes.ts";

/** A line whose rate still depends on the tax rule. */
export interface OpenLine extends Omit<Line, "taxRate"> {
  namedRate?: number;
  /** The one that it had so far. */
  heldRate?: number;
  partRate?: number;
}

export interface Pricing {
  currency: string;
  netPrices: boolean;
}

export function openLine({ taxRate, ...line }: Line): OpenLine {
  return { ...line, heldRate: taxRate };
}

function fromPart(part: Part, { currency, netPrices }: Pricing): Partial<OpenLine> {
  const price = netPrices ? part.priceNet : part.priceGross;
  return {
    name: part.name,
    text: part.text,
    partId: part.id,
    unitId: part.unitId ?? undefined,
    price: currency === "EUR" ? price ?? undefined : undefined,
    partRate: part.taxRate ?? undefined,
  };
}

async function resolveLine(
  books: Books,
  wish: LineWish,
  earlier: Partial<OpenLine> | undefined,
  pricing: Pricing,
): Promise<OpenLine> {
  const part = wish.part ? await findPart(books, wish.part) : undefined;
  if (part?.status === "inactive") {
    throw new UserError(`The part ${part.name} is inactive; activate it with sevdesk_part_update.`);
  }
  const base = part ? fromPart(part, pricing) : earlier ?? {};
  const unitId = !wish.unit && base.unitId ||
    (await findEntry(books, "units", wish.unit ?? "piece")).id;
  const [name, price] = [wish.name ?? base.name, wish.price ?? base.price];
  if (!name) throw new UserError("Pass its name, or a part.");
  if (price === undefined) {
    throw new UserError(
      `Pass its ${pricing.netPrices ? "net" : "gross"} price in ${pricing.currency}${
        part ? "" : ", or a part that has one"
      }.`,
    );
  }
  const discount = wish.discount ?? base.discount ?? 0;
  return {
    name,
    text: (wish.text ?? base.text) || null,
    quantity: wish.quantity ?? base.quantity ?? 1,
    unitId,
    price,
    discount,
    discountIsPercent: wish.discount !== undefined || (base.discountIsPercent ?? true),
    partId: base.partId ?? null,
    optional: wish.optional ?? base.optional ?? false,
    namedRate: wish.taxRate,
    heldRate: base.heldRate,
    partRate: base.partRate,
  };
}

/**
 * A position keeps what was not said from the one in `earlier` that has its name or, if it names
 * nothing, its place. One that is refused leaves a gap, so that the others keep their numbers.
 */
export function resolveLines(
  books: Books,
  wishes: readonly LineWish[],
  earlier: readonly Partial<OpenLine>[],
  pricing: Pricing,
  problems: Problems,
): Promise<(OpenLine | undefined)[]> {
  const byName = Map.groupBy(earlier, (line) => fold(line.name ?? ""));
  return Promise.all(wishes.map((wish, index) => {
    const namesake = wish.name ? byName.get(fold(wish.name))?.shift() : earlier[index];
    const resolve = (): Promise<OpenLine> => resolveLine(books, wish, namesake, pricing);
    return problems.attempt(resolve, `Position ${index + 1}: `);
  }));
}

/** The rule that lines are to follow, and the one that their held rates were for. */
interface Rules {
  rule: TaxRule | undefined;
  earlier: TaxRule | undefined;
  /** The same rule for the same customer. */
  unchanged: boolean;
}

function hasGermanRates(rule: TaxRule | undefined): boolean {
  return !isUntaxed(rule) && rule?.rates !== "destination";
}

function rateOf(line: OpenLine, { rule, earlier, unchanged }: Rules): number | undefined {
  const { namedRate, heldRate, partRate } = line;
  const known = namedRate ?? (unchanged ? heldRate : undefined);
  if (known !== undefined) return known;
  if (isUntaxed(rule)) return 0;
  if (hasGermanRates(rule)) return partRate ?? (hasGermanRates(earlier) ? heldRate : undefined);
}

export function rateLines(
  lines: readonly (OpenLine | undefined)[],
  rules: Rules,
  problems: Problems,
): Line[] {
  const rates = rules.rule?.rates === "destination" ? undefined : rules.rule?.rates;
  const allowed = rates?.join(", ") ?? "the rate in percent that applies";
  return lines.flatMap((open, index) => {
    if (!open) return [];
    const taxRate = rateOf(open, rules);
    const position = `Position ${index + 1}`;
    if (taxRate === undefined) problems.add(`${position}: Pass its taxRate: ${allowed}.`);
    else if (rates && !rates.includes(taxRate)) {
      const cause = `The tax rule ${rules.rule?.name} forbids ${taxRate} %`;
      problems.add(`${position}: ${cause}; pass as taxRate: ${allowed}.`);
    }
    const { namedRate: _named, heldRate: _held, partRate: _part, ...line } = open;
    return [{ ...line, taxRate: taxRate ?? 0 }];
  });
}
