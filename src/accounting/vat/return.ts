/** The VAT return (UStVA) of a period. */
import { UserError } from "../../core/errors.ts";
import type { Cents } from "../../core/money.ts";
import type { Period } from "../../core/period.ts";
import type { FiledReturn } from "../../sevdesk/wire/vat.ts";
import { type Books, early } from "../books.ts";
import { readCompany } from "../company.ts";
import { expectPositions, readHistory } from "../ledger/history.ts";
import { readCases, sliceLookup } from "./cases.ts";
import { type Evidence, formFor } from "./entries.ts";
import { type Change, changesSince, readFiled } from "./filed.ts";
import type { VatForm } from "./form.ts";
import { ossLister, type OssRow, zmLister, type ZmRow } from "./listings.ts";
import type { Basis } from "./timing.ts";
import { vatWarnings, zmWarnings } from "./warnings.ts";

export interface VatReturn {
  /** One for each basis that was asked for or that the tax profile leaves open, if it matters. */
  forms: Map<Basis, VatForm>;
  zm: ZmRow[];
  oss: OssRow[];
  filed?: FiledReturn & { changes: Change[] };
  warnings: string[];
}

function basesOf({ tax }: Books, basis = tax.vatBasis): Basis[] {
  return basis ? [basis] : ["accrual", "cash"];
}

async function readFacts(books: Books, period: Period): Promise<Omit<Evidence, "slicesOf">> {
  const [{ settlements, strays }, company] = await Promise.all([
    readHistory(books, period),
    readCompany(books),
    expectPositions(books, period),
  ]);
  const cases = await readCases(books, settlements, period);
  const showsVat = cases.some(({ rule, document }) => rule === "standard" && document.tax !== 0);
  return { period, cases, strays, isExempt: company.smallBusiness && !showsVat };
}

function readSlices(
  books: Books,
  { cases }: Pick<Evidence, "cases">,
  bases: readonly Basis[],
): Promise<Evidence["slicesOf"]> {
  return sliceLookup(books, cases.filter(({ shares }) => bases.some((one) => shares[one].length)));
}

function filedOf(found: FiledReturn | UserError | undefined): FiledReturn | undefined {
  return found instanceof UserError ? undefined : found;
}

export async function readVatReturn(
  books: Books,
  period: Period,
  basis?: Basis,
): Promise<VatReturn> {
  const bases = basesOf(books, basis);
  const [reading, filing] = [readFacts(books, period), readFiled(books, period)];
  early(filing);
  const facts = await reading;
  const filedOn = async (): Promise<Basis> => filedOf(await filing)?.basis ?? "accrual";
  // The ZM and the OSS return know no cash basis.
  const [slicesOf, listZm, listOss, found] = await Promise.all([
    readSlices(books, facts, ["accrual", bases.includes("cash") ? "cash" : await filedOn()]),
    zmLister(books, facts.cases),
    ossLister(books, facts.cases),
    filing,
  ]);
  const filed = filedOf(found);
  const evidence = { ...facts, slicesOf };
  const forms = new Map(bases.map((one) => [one, formFor(evidence, one)]));
  const formOn = (one: Basis): VatForm => forms.get(one) ?? formFor(evidence, one);
  const zm = listZm(formOn("accrual").entries);
  const warnings = [...vatWarnings(evidence, forms, books.tax), ...zmWarnings(zm, period)];
  if (found instanceof UserError) warnings.push("sevDesk did not tell which returns were filed.");
  // The basis only moves the tax on sales, of which a Kleinunternehmer has none.
  const isAlike = (await readCompany(books)).smallBusiness &&
    forms.values().every((form) => form.outputVat === 0);
  return {
    forms: isAlike ? new Map(forms.entries().take(1)) : forms,
    zm,
    oss: listOss(slicesOf),
    filed: filed && { ...filed, changes: changesSince(filed, formOn(filed.basis)) },
    warnings,
  };
}

/** What the books owe for `period`, on each basis that the tax profile leaves possible. */
export async function readVatPayable(
  books: Books,
  period: Period,
): Promise<{ basis: Basis; payable: Cents }[]> {
  const facts = await readFacts(books, period);
  const bases = basesOf(books);
  const evidence = { ...facts, slicesOf: await readSlices(books, facts, bases) };
  return bases.map((basis) => ({ basis, payable: formFor(evidence, basis).payable }));
}
