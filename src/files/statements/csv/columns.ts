/** What a column means, by its name. There is no list of banks: any mix of these names will do. */
import { fold } from "../../../core/text.ts";
import { readCurrency } from "../amounts.ts";

/** Folded names without spaces and punctuation, the more telling ones first. */
const NAMES = {
  date: `buchungstag buchungsdatum buchung buchungsdat buchdatum buchtag gebuchtam gebucht
    bookingdate bookedat bookedon booked postingdate posteddate entrydate datumdesabschlusses
    abschlussdatum completeddate datecompleted completedat settlementdatelocal settlementdate
    settledat abrechnungstaglokal abrechnungstag abrechnungsdatum datumderabwicklung datum date
    transaktionsdatum transactiondate zahlungsdatum paymentdate ausfuehrungsdatum operationdate
    umsatzdatum umsatztag eingangstag belegdatum tag datumdertransaktion
    datumdertransaktionserstellung datumuhrzeit datetime createddate created`,
  valueDate: `wertstellung wertstellungvaluta wertstellungsdatum wertstellungstag valuta valutadatum
    valutatag wert wertdatum valuedate valutadate`,
  amount: `abrechnungsbetrag settlementamount billingamount buchungsbetrag betragabzueglkosten
    totalamountinclvat totalamount gesamtbetraginklmwst gesamtbetrag betrag umsatz amount
    umsatzbetrag zahlungsbetrag transaktionsbetrag paymentamount transactionamount`,
  /** The amount only where no other column holds it. */
  total: "brutto gross summe value gesamt total",
  fee: "gebuehr entgelt fee fremdegebuehren",
  net: "netto net",
  debit: `soll sollbetrag betragsoll umsatzsoll belastung belastungen lastschrift ausgang ausgaenge
    zahlungsausgang ausgabe ausgaben abgang auszahlung debit debitamount paidout moneyout
    rechnungsbetragausgehend betragausgehend`,
  credit: `haben habenbetrag betraghaben umsatzhaben gutschrift gutschriften eingang eingaenge
    zahlungseingang einnahme einnahmen zugang einzahlung credit creditamount paidin moneyin
    rechnungsbetrageingehend betrageingehend`,
  direction: `sollhaben sollhabenkennzeichen sollhabenkz sh shkennzeichen shkz vorzeichen
    debitcredit creditdebit creditdebitindicator cdtdbtind dc cd richtung direction side
    auswirkungaufguthaben balanceimpact`,
  balance: `saldonachbuchung saldo kontostand kontostandnachbuchung guthaben balance runningbalance
    accountbalance walletsaldonachtransaktion walletbalanceaftertransaction zwischensumme
    verfuegbaresguthaben`,
  currency: `abrechnungswaehrung settlementcurrency billingcurrency buchungswaehrung
    rechnungswaehrung auszahlungswaehrung zahlungswaehrung paymentcurrency waehrung wahrung whrung
    whg wkz btgwaehr currency ccy`,
  status: "status state buchungsstatus umsatzstatus transaktionsstatus info",
  pendingFlag: "vormerkbuchung vorgemerkt pending",
  ownAccount: `ibanauftragskonto ibanauftraggeberkonto ibankontoinhaber eigeneiban kontoiban
    walletiban accountiban auftragskonto auftraggeberkonto eigeneskonto inhaberkonto referenzkonto
    accountname kontoname produkt product`,
  name: `namezahlungsbeteiligter zahlungsbeteiligter beguenstigterzahlungspflichtiger
    empfaengerzahlungspflichtiger auftraggeberbeguenstigter beguenstigterauftraggeber
    auftraggeberempfaenger empfaengerauftraggeber senderempfaenger absenderempfaenger
    empfaengerabsender zahlungspartner partnername counterpartyname namedergegenpartei
    namegegenkonto gegenkontoinhaber gegenkontoname senderorrecipient name gegenpartei gegenseite
    geschaeftspartner partner counterparty merchant haendler auftraggeberzahlungsempfaenger
    empfaengerauftraggebername agname customername consumername namedeskaeufers`,
  payer: `zahlungspflichtiger zahlungspflichtige auftraggeber auftraggebername absender sender
    zahler sendername payername payer`,
  payee: `zahlungsempfaengerin zahlungsempfaenger empfaenger empfaengername beguenstigter payeename
    payee recipient beneficiaryname beneficiary`,
  iban: `ibanzahlungsbeteiligter partneriban counterpartyiban ibandergegenpartei ibangegenkonto
    gegenkontoiban gegeniban gegenkonto beneficiaryiban payeeaccountnumber kontonummeriban
    ibankontonummer ibankontonr empfaengerauftraggeberiban ibanbeguenstigterauftraggeber
    consumerbankaccount agkto iban kontonummer kontonr accountnumber counterparty`,
  bareNumber: "kontonummer kontonr accountnumber",
  card: "kartennummer cardnumber",
  account: "konto account",
  purpose: `verwendungszweck vorgangverwendungszweck textverwendungszweck weitereverwendungszwecke
    vwz zweck zahlungsreferenz paymentreference zahlungsgrund purpose beschreibung description
    umsatztext umsatzinformation buchungsdetails details betreff subject mitteilung nachricht
    message memo rechnungsnummer invoicenumber transaktionsbeschreibung
    transaktionsbeschreibungzusatz`,
  bookingText: "buchungstext text postingtext",
  reference: "referenz reference bestellnummer order",
  type: `umsatzart vorgang buchungsart transaktionstyp transaktionsart transactiontype typ type art
    umsatztyp artdertransaktion`,
};

type Role = keyof typeof NAMES;

/** The columns of each role, the best first. */
export type Columns = Partial<Record<Role, number[]>> & {
  /** The currency in the name of the amount's column. */
  unit?: string;
  /** A further column that is named like the amount's, with nothing to tell them apart. */
  rival?: number[];
  /** The columns whose times are in UTC. */
  utc?: number[];
};

const MEANINGS = Map.groupBy(
  Object.entries(NAMES).flatMap(([role, names]) =>
    names.split(/\s+/).map((name, rank) => ({ name, role: role as Role, rank }))
  ),
  ({ name }) => name,
);
const MAX_NAME = 60;

interface Heading {
  name: string;
  unit?: string;
  inUtc: boolean;
}

/** `Betrag (€)`, `Umsatz in EUR` and `Verwendungszweck 2` are known by their first word. */
function readName(cell: string): Heading {
  const words = cell.length > MAX_NAME ? [] : fold(cell).match(/[a-z]+|[€$£]/g) ?? [];
  const last = words.length > 1 ? words.at(-1) ?? "" : "";
  const [unit, inUtc] = [readCurrency(last), last === "utc"];
  if (unit || inUtc) words.splice(words.at(-2) === "in" ? -2 : -1);
  return { name: words.join(""), unit, inUtc };
}

/** A card lists what the shop charged beside what was booked, often under much the same name. */
function bookedAmount(headings: readonly Heading[], amounts: readonly number[]): Columns {
  const inEuros = (index: number): number => Number(headings[index]?.unit === "EUR");
  const sorted = amounts.toSorted((a, b) => inEuros(b) - inEuros(a));
  const best = headings[sorted[0] ?? -1];
  const alike = sorted.filter((at) =>
    headings[at]?.name === best?.name && headings[at]?.unit === best?.unit
  );
  const priced = alike.filter((index) => headings[index + 1]?.name === "waehrung");
  const [booked = 0, ...rival] = priced.length === 1 ? priced : alike;
  return { amount: [booked, ...sorted.filter((index) => index !== booked)], rival };
}

/** The meaning of each column, if these cells are the header of a list of transactions. */
export function readHeader(cells: readonly string[]): Columns | undefined {
  const headings = cells.map(readName);
  const found = headings.flatMap(({ name, unit }, index) =>
    (MEANINGS.get(name) ?? []).map((meaning) => ({ ...meaning, index, inEuros: unit === "EUR" }))
  ).sort((a, b) => a.rank - b.rank || Number(b.inEuros) - Number(a.inEuros));
  const columns: Columns = {};
  for (const { role, index } of found) (columns[role] ??= []).push(index);
  columns.date ??= columns.valueDate;
  const pair = columns.debit && columns.credit;
  if (!pair) columns.amount ??= columns.total;
  // Without another column for the money, "Soll/Haben" holds the signed amount.
  const signedAt = headings.findIndex(({ name }) => name === "sollhaben");
  if (!columns.amount && !pair && signedAt >= 0) {
    [columns.amount, columns.direction] = [[signedAt], undefined];
  }
  if (columns.amount) Object.assign(columns, bookedAmount(headings, columns.amount));
  const [amount] = columns.amount ?? pair ?? [];
  if (!columns.date || amount === undefined) return undefined;
  // An original amount or a balance can have a currency column of its own.
  const currency = columns.currency?.includes(amount + 1) ? [amount + 1] : columns.currency;
  const utc = headings.flatMap(({ inUtc }, index) => inUtc ? [index] : []);
  return { ...columns, currency, unit: headings[amount]?.unit, utc };
}
