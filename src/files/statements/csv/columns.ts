/** What a column means, by its name. There is no list of banks: any mix of these names will do. */
import { fold } from "../../../core/text.ts";
import { readCurrency } from "../amounts.ts";

/** Folded names without spaces and punctuation, the more telling ones first. */
const NAMES = {
  date: `buchungstag buchungsdatum buchung buchungsdat gebuchtam gebucht bookingdate bookedat
    bookedon booked postingdate posteddate entrydate datumdesabschlusses abschlussdatum
    completeddate datecompleted completedat settlementdatelocal settlementdate settledat
    abrechnungstag abrechnungsdatum datumderabwicklung datum date transaktionsdatum
    transactiondate zahlungsdatum paymentdate ausfuehrungsdatum operationdate umsatzdatum
    umsatztag belegdatum tag`,
  valueDate: `wertstellung wertstellungvaluta wertstellungsdatum wertstellungstag valuta valutadatum
    valutatag wert wertdatum valuedate valutadate`,
  amount: `totalamountinclvat totalamount gesamtbetraginklmwst gesamtbetrag betrag umsatz amount
    buchungsbetrag umsatzbetrag zahlungsbetrag transaktionsbetrag paymentamount transactionamount
    brutto gross summe value`,
  fee: "gebuehr entgelt fee",
  net: "netto net",
  debit: `soll sollbetrag betragsoll umsatzsoll belastung belastungen lastschrift ausgang ausgaenge
    zahlungsausgang ausgabe ausgaben abgang auszahlung debit debitamount paidout moneyout`,
  credit: `haben habenbetrag betraghaben umsatzhaben gutschrift gutschriften eingang eingaenge
    zahlungseingang einnahme einnahmen zugang einzahlung credit creditamount paidin moneyin`,
  direction: `sollhaben sollhabenkennzeichen sollhabenkz sh shkennzeichen shkz vorzeichen
    debitcredit creditdebit creditdebitindicator cdtdbtind dc cd richtung direction side
    auswirkungaufguthaben balanceimpact`,
  balance: `saldonachbuchung saldo kontostand kontostandnachbuchung guthaben balance runningbalance
    accountbalance walletsaldonachtransaktion walletbalanceaftertransaction zwischensumme`,
  currency: "zahlungswaehrung paymentcurrency waehrung wahrung whrung whg wkz currency ccy",
  status: "status state buchungsstatus umsatzstatus transaktionsstatus info",
  pendingFlag: "vormerkbuchung vorgemerkt pending",
  ownAccount: `ibanauftragskonto ibanauftraggeberkonto ibankontoinhaber eigeneiban kontoiban
    walletiban accountiban auftragskonto auftraggeberkonto eigeneskonto accountname kontoname
    produkt product`,
  name: `namezahlungsbeteiligter zahlungsbeteiligter beguenstigterzahlungspflichtiger
    empfaengerzahlungspflichtiger auftraggeberbeguenstigter beguenstigterauftraggeber
    auftraggeberempfaenger empfaengerauftraggeber senderempfaenger absenderempfaenger
    empfaengerabsender zahlungspartner partnername counterpartyname namedergegenpartei
    namegegenkonto gegenkontoinhaber gegenkontoname senderorrecipient name gegenpartei gegenseite
    geschaeftspartner partner counterparty merchant haendler auftraggeberzahlungsempfaenger`,
  payer: `zahlungspflichtiger zahlungspflichtige auftraggeber auftraggebername absender sender
    zahler payername payer`,
  payee: `zahlungsempfaengerin zahlungsempfaenger empfaenger empfaengername beguenstigter payeename
    payee recipient beneficiary`,
  iban: `ibanzahlungsbeteiligter partneriban counterpartyiban ibandergegenpartei ibangegenkonto
    gegenkontoiban gegeniban gegenkonto beneficiaryiban payeeaccountnumber kontonummeriban
    ibankontonummer ibankontonr iban kontonummer kontonr accountnumber counterparty`,
  account: "konto account",
  purpose: `verwendungszweck vorgangverwendungszweck textverwendungszweck weitereverwendungszwecke
    vwz zweck zahlungsreferenz paymentreference zahlungsgrund purpose beschreibung description
    umsatztext buchungsdetails details betreff subject mitteilung nachricht message memo
    rechnungsnummer invoicenumber`,
  bookingText: "buchungstext text postingtext",
  reference: "referenz reference",
  type: `umsatzart vorgang buchungsart transaktionstyp transaktionsart transactiontype typ type art
    umsatztyp`,
};

type Role = keyof typeof NAMES;

/** The columns of each role, the best first. */
export type Columns = Partial<Record<Role, number[]>> & {
  /** The currency in the name of the amount's column. */
  unit?: string;
};

const MEANINGS = Map.groupBy(
  Object.entries(NAMES).flatMap(([role, names]) =>
    names.split(/\s+/).map((name, rank) => ({ name, role: role as Role, rank }))
  ),
  ({ name }) => name,
);
const MAX_NAME = 60;

/** `Betrag (€)`, `Umsatz in EUR` and `Verwendungszweck 2` are known by their first word. */
function readName(cell: string): { name: string; unit?: string } {
  const words = cell.length > MAX_NAME ? [] : fold(cell).match(/[a-z]+|[€$£]/g) ?? [];
  const last = words.length > 1 ? words.at(-1) ?? "" : "";
  const unit = readCurrency(last);
  if (unit || last === "utc") words.splice(words.at(-2) === "in" ? -2 : -1);
  return { name: words.join(""), unit };
}

/** The meaning of each column, if these cells are the header of a list of transactions. */
export function readHeader(cells: readonly string[]): Columns | undefined {
  const names = cells.map(readName);
  const found = names.flatMap(({ name, unit }, index) =>
    (MEANINGS.get(name) ?? []).map((meaning) => ({ ...meaning, index, inEuros: unit === "EUR" }))
  ).sort((a, b) => a.rank - b.rank || Number(b.inEuros) - Number(a.inEuros));
  const columns: Columns = {};
  for (const { role, index } of found) (columns[role] ??= []).push(index);
  columns.date ??= columns.valueDate;
  const money = columns.amount ?? (columns.debit && columns.credit);
  if (!columns.date || !money) return undefined;
  const [amount = 0] = money;
  // An original amount or a balance can have a currency column of its own.
  const currency = columns.currency?.includes(amount + 1) ? [amount + 1] : columns.currency;
  return { ...columns, currency, unit: names[amount]?.unit };
}
