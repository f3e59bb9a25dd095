export interface TaxRule {
  id: number;
  code: string;
  name: string;
  side: "revenue" | "expense" | "either";
  /** `null`: any, as under OSS. */
  rates: readonly number[] | null;
  /** How bookkeeping 1.0 stores such a document. `custom` goes with a tax set. */
  taxType: string;
}

type Row = [number, string, string, string, TaxRule["rates"]?];

const GERMAN = [0, 7, 19];

function rules(side: TaxRule["side"], rows: Row[]): TaxRule[] {
  return rows.map(([id, code, name, taxType, rates = [0]]) => (
    { id, code, name, side, rates, taxType }
  ));
}

/** A 1.0 type is read as the first rule of its side that has it. */
export const TAX_RULES: readonly TaxRule[] = [
  ...rules("revenue", [
    [1, "USTPFL_UMS_EINN", "Steuerpflichtige Umsätze", "default", GERMAN],
    [17, "NICHT_IM_INLAND_STEUERBAR", "Nicht im Inland steuerbar", "noteu"],
    [2, "AUSFUHREN", "Ausfuhren", "noteu"],
    [3, "INNERGEM_LIEF", "Innergemeinschaftliche Lieferungen", "eu", GERMAN],
    [4, "STFREIE_UMS_P4", "Steuerfrei nach § 4 UStG", "custom"],
    [5, "REV_CHARGE_13B_1", "Reverse Charge nach § 13b UStG", "custom"],
    [11, "KLEINUNTERNEHMER_P19", "Kleinunternehmer nach § 19 UStG", "ss"],
    [18, "OSS_GOODS", "One Stop Shop (Waren)", "custom", null],
    [19, "OSS_SERVICES", "One Stop Shop (elektronische Leistungen)", "custom", null],
    [20, "OSS_OTHER", "One Stop Shop (sonstige Leistungen)", "custom", null],
    [21, "REV_CHARGE_13B_1_USTG", "Leistung an ein Unternehmen in der EU", "eu"],
    [22, "NICHT_STEUERBAR_REVENUE", "Nicht steuerbare Einnahme", "custom"],
  ]),
  ...rules("expense", [
    [9, "VORST_ABZUGSF_AUFW", "Aufwand mit Vorsteuerabzug", "default", GERMAN],
    [8, "INNERGEM_ERWERB", "Innergemeinschaftliche Erwerbe", "eu"],
    [10, "NICHT_VORST_ABZUGSF_AUFW", "Aufwand ohne Vorsteuerabzug", "ss"],
    [12, "REV_CHARGE_13B_MIT_VORST_ABZUG_0", "§ 13b Abs. 2 mit Vorsteuerabzug", "noteu"],
    [13, "REV_CHARGE_13B_OHNE_VORST_ABZUG_0", "§ 13b ohne Vorsteuerabzug", "custom"],
    [14, "REV_CHARGE_13B_EU_0", "§ 13b Abs. 1, Leistung aus der EU", "eu"],
    [16, "NICHT_STEUERBAR_EXPENSE", "Nicht steuerbare Ausgabe", "custom"],
  ]),
  ...rules("either", [[15, "NICHT_STEUERBAR_TAX", "Umsatzsteuer an das Finanzamt", "custom"]]),
];

export function taxRule(id: number): TaxRule | undefined {
  return TAX_RULES.find((rule) => rule.id === id);
}

/** The box of the VAT return that takes a rule's net amount, for the rules that have just one. */
export const NET_BOXES: Readonly<Record<number, string>> = {
  2: "43",
  3: "41",
  4: "48",
  5: "60",
  8: "89",
  12: "84",
  13: "84",
  14: "46",
  17: "45",
  18: "45",
  19: "45",
  20: "45",
  21: "21",
};

/** The account has one tax set for each `custom` rule. */
export function taxSetId(rule: number): string {
  return String(88_300 + rule);
}
