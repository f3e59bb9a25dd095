/** ISO codes of the member states. */
const MEMBERS = new Set(
  "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK".split(" "),
);

export function isInEu(countryCode: string | null | undefined): boolean {
  return MEMBERS.has(countryCode ?? "");
}

/** The ISO code of the country that issued a VAT ID. Greece writes `EL`. */
export function countryOfVatId(vatId: string | null | undefined): string | undefined {
  return /^[A-Z]{2}(?=.*\d)/.exec(vatId?.trim().toUpperCase() ?? "")?.[0].replace("EL", "GR");
}

const FOREIGN_FORM =
  /\b(?:inc|llc|ltd|limited|corp|pty|pte|b\.v|s\.?[aà]\.? ?r\.?l|sp\. z o\.o)\b/i;

/** Whether a company's name holds a legal form that Germany does not have. */
export function hasForeignForm(name: string | null | undefined): boolean {
  return FOREIGN_FORM.test(name ?? "");
}
