/** The booking accounts. The company uses SKR03. */

export interface BookingAccount {
  /** As `accountDatev`, and as the `accountingType` of bookkeeping 1.0. */
  id: string;
  legacyId: string;
  number: string;
  skr04: string;
  name: string;
  use: "EXPENSE" | "REVENUE" | "ASSET";
  taxRules: readonly number[];
}

const PURCHASE = [9, 10, 8, 12, 13, 14];
const DOMESTIC = [9, 10];
const UNTAXED = [10, 16];

type Row = [string, string, string, number[], BookingAccount["use"]?];

const ROWS: Row[] = [
  ["4930", "6815", "Bürobedarf", PURCHASE],
  ["0027", "0135", "EDV-Software", PURCHASE, "ASSET"],
  ["0420", "0650", "Büroeinrichtung", PURCHASE, "ASSET"],
  ["0480", "0670", "Geringwertige Wirtschaftsgüter", PURCHASE, "ASSET"],
  ["0490", "0690", "Sonstige Betriebs- und Geschäftsausstattung", PURCHASE, "ASSET"],
  ["1360", "1460", "Geldtransit", [16, 22]],
  ["1588", "1433", "Entstandene Einfuhrumsatzsteuer", [9, 16]],
  ["1590", "1370", "Durchlaufende Posten", [16, 22]],
  ["1780", "3820", "Umsatzsteuer-Vorauszahlungen", [15]],
  ["1781", "3830", "Umsatzsteuer-Vorauszahlungen 1/11", [15]],
  ["1800", "2100", "Privatentnahmen allgemein", [16]],
  ["1810", "2150", "Privatsteuern", [16]],
  ["1890", "2180", "Privateinlagen", [22], "REVENUE"],
  ["3100", "5900", "Fremdleistungen", PURCHASE],
  ["3200", "5200", "Wareneingang", PURCHASE],
  ["3425", "5425", "Innergemeinschaftlicher Erwerb", [8, 13]],
  ["4110", "6010", "Löhne", UNTAXED],
  ["4120", "6020", "Gehälter", UNTAXED],
  ["4130", "6110", "Gesetzliche soziale Aufwendungen", UNTAXED],
  ["4210", "6310", "Miete", DOMESTIC],
  ["4240", "6325", "Gas, Strom, Wasser", DOMESTIC],
  ["4250", "6330", "Reinigung", DOMESTIC],
  ["4360", "6400", "Versicherungen", UNTAXED],
  ["4380", "6420", "Beiträge", UNTAXED],
  ["4530", "6530", "Laufende Fahrzeug-Betriebskosten", DOMESTIC],
  ["4600", "6600", "Werbekosten", PURCHASE],
  ["4630", "6610", "Geschenke abzugsfähig", DOMESTIC],
  ["4650", "6640", "Bewirtungskosten", DOMESTIC],
  ["4653", "6643", "Aufmerksamkeiten", DOMESTIC],
  ["4670", "6670", "Reisekosten Unternehmer", DOMESTIC],
  ["4760", "6770", "Verkaufsprovisionen", PURCHASE],
  ["4806", "6495", "Wartungskosten für Hard- und Software", PURCHASE],
  ["4900", "6300", "Sonstige betriebliche Aufwendungen", PURCHASE],
  ["4910", "6800", "Porto", DOMESTIC],
  ["4920", "6805", "Telefon", DOMESTIC],
  ["4925", "6810", "Internetkosten", PURCHASE],
  ["4940", "6820", "Zeitschriften, Bücher", PURCHASE],
  ["4945", "6821", "Fortbildungskosten", PURCHASE],
  ["4950", "6825", "Rechts- und Beratungskosten", PURCHASE],
  ["4955", "6830", "Buchführungskosten", DOMESTIC],
  ["4964", "6837", "Lizenzen und Konzessionen", PURCHASE],
  ["4970", "6855", "Nebenkosten des Geldverkehrs", [10, 9, 16]],
  ["8100", "4100", "Steuerfreie Umsätze § 4 UStG", [4], "REVENUE"],
  ["8120", "4120", "Steuerfreie Ausfuhren", [2], "REVENUE"],
  ["8125", "4125", "Steuerfreie innergemeinschaftliche Lieferungen", [3], "REVENUE"],
  ["8195", "4185", "Erlöse als Kleinunternehmer", [11], "REVENUE"],
  ["8300", "4300", "Erlöse 7 % USt", [1], "REVENUE"],
  ["8337", "4337", "Erlöse aus Leistungen nach § 13b UStG", [5], "REVENUE"],
  ["8338", "4338", "Erlöse aus im Drittland steuerbaren Leistungen", [17], "REVENUE"],
  ["8400", "4400", "Erlöse 19 % USt", [1], "REVENUE"],
];

/** sevDesk offers about 650 accounts. The free class 6 makes up the number. */
const SPARE = Array.from({ length: 600 }, (_, index): Row => {
  const number = String(6000 + index);
  return [number, String(8000 + index), `Individuelles Konto ${number}`, DOMESTIC];
});

export const BOOKING_ACCOUNTS: readonly BookingAccount[] = [...ROWS, ...SPARE].map((
  [number, skr04, name, taxRules, use = "EXPENSE"],
  index,
) => ({
  id: String(4266 + 3 * index),
  legacyId: String(710_400 + index),
  number,
  skr04,
  name,
  use,
  taxRules,
}));

const BY_NUMBER = new Map(BOOKING_ACCOUNTS.map((account) => [account.number, account]));

export function bookingAccount(number: string | null): BookingAccount | undefined {
  return BY_NUMBER.get(number ?? "");
}
