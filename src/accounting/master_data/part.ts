/** Plans and saves a part: a new one, or changes to one that exists. */
import type { Change } from "../../core/changes.ts";
import { formatPrice, scale, toCents } from "../../core/money.ts";
import { fold, type Phrase } from "../../core/text.ts";
import type { Part } from "../../sevdesk/wire/part.ts";
import type { Fields } from "../../sevdesk/writes/master_data.ts";
import { afresh, type Books } from "../books.ts";
import { readCompany, readSystemVersion } from "../company.ts";
import { findPart, readParts } from "../parts.ts";
import { Problems } from "../problems.ts";
import { findEntry, tableLookup } from "../reference.ts";
import type { BookSteps, Outcome } from "../steps.ts";
import { changesOf, differing, type RecordWrite, saveRecord } from "./record.ts";

interface PartWishes {
  name?: string;
  number?: string;
  text?: string;
  unit?: string;
  priceNet?: number;
  priceGross?: number;
  taxRate?: number;
  stock?: number;
  status?: "active" | "inactive";
}

interface PartPlan {
  write: RecordWrite;
  changes: Change[];
  warnings: Phrase[];
}

const RATES = [0, 7, 19];
const FIRST_NUMBER = 1001;
/** Four decimals keep a gross price whole when it is worked out again from the net one. */
const PRECISION = 10_000;

/** sevDesk derives neither price from the other. A new rate keeps the net price. */
function pricesOf(wishes: PartWishes, rate: number, held?: Part): Fields {
  const convert = (price: number, from: number, to: number): number =>
    scale(price, to * PRECISION, from) / PRECISION;
  const rateStays = rate === held?.taxRate;
  const { priceGross } = wishes;
  if (priceGross !== undefined) {
    if (rateStays && toCents(priceGross) === toCents(held?.priceGross ?? NaN)) return {};
    return { priceNet: convert(priceGross, 100 + rate, 100), priceGross };
  }
  const priceNet = wishes.priceNet ?? held?.priceNet ?? undefined;
  if (priceNet === undefined || (rateStays && priceNet === held?.priceNet)) return {};
  return { priceNet, priceGross: convert(priceNet, 100, 100 + rate) };
}

function nextNumber(parts: readonly Part[]): string {
  const numbers = parts.filter(({ number }) => /^\d{1,12}$/.test(number ?? ""));
  return String(
    numbers.reduce((next, row) => Math.max(next, Number(row.number) + 1), FIRST_NUMBER),
  );
}

function shown({ priceNet, priceGross, unitId: _, stockEnabled: __, ...rest }: Fields): Fields {
  const price = (value: Fields[string]): Fields[string] =>
    typeof value === "number" ? formatPrice(value) : value;
  return { ...rest, priceNet: price(priceNet), priceGross: price(priceGross) };
}

export async function planPart(books: Books, wishes: PartWishes, held?: Part): Promise<PartPlan> {
  const problems = new Problems(held ? `update the part ${held.name}` : "create the part");
  const [parts, company, version, unitOf, unit] = await Promise.all([
    readParts(books),
    readCompany(books),
    readSystemVersion(books),
    tableLookup(books, "units"),
    problems.lookUp(
      wishes.unit ?? (held ? undefined : "piece"),
      (said) => findEntry(books, "units", said),
    ),
  ]);
  const others = parts.filter(({ id }) => id !== held?.id);
  const same = (a: string | null, b?: string): boolean =>
    b !== undefined && fold(a ?? "") === fold(b);
  const taken = others.find((row) => same(row.number, wishes.number));
  if (taken) problems.add(`The number ${taken.number} belongs to ${taken.name}; choose another.`);
  const taxRate = wishes.taxRate ?? held?.taxRate ?? (company.smallBusiness ? 0 : undefined);
  if (!held && taxRate === undefined) problems.add("Pass its taxRate: 0, 7 or 19.");
  if (version === "2.0" && !RATES.includes(wishes.taxRate ?? 0)) {
    problems.add(`sevDesk takes no rate of ${wishes.taxRate} % on a part; pass 0, 7 or 19.`);
  }
  if (wishes.priceNet !== undefined && wishes.priceGross !== undefined) {
    problems.add("Pass either priceNet or priceGross; the other follows from the rate.");
  }
  problems.refuseIfAny();

  const wanted = {
    name: wishes.name,
    number: wishes.number ?? (held ? undefined : nextNumber(parts)),
    text: wishes.text === "" ? null : wishes.text,
    unitId: unit?.id,
    ...pricesOf(wishes, taxRate ?? 0, held),
    taxRate,
    stock: wishes.stock,
    stockEnabled: wishes.stock === undefined ? undefined : true,
    status: wishes.status ?? (held ? undefined : "active"),
  };
  const fields = differing(held ? wanted : { ...wanted, stock: wishes.stock ?? 0 }, held);
  const before = held &&
    {
      ...shown(held),
      unit: unitOf(held.unitId)?.name,
      stock: held.stockEnabled ? held.stock : null,
    };
  const twin = others.find((row) => same(row.name, wishes.name));
  return {
    write: { model: "Part", id: held?.id ?? null, fields },
    changes: changesOf({ ...shown(wanted), unit: unit?.name }, before),
    warnings: twin
      ? [{
        en: `Part ${twin.number} has the same name.`,
        de: `Artikel ${twin.number} hat denselben Namen.`,
      }]
      : [],
  };
}

export async function applyPart(write: RecordWrite, steps: BookSteps): Promise<Outcome> {
  const id = await saveRecord(steps, "part", write);
  steps.note({ id });
  const { name, number, priceNet, priceGross, taxRate } = await findPart(
    afresh(steps.call),
    `id:${id}`,
  );
  return { id, ...shown({ name, number, taxRate, priceNet, priceGross }) };
}
