import { Buffer } from "node:buffer";
import { assert } from "../../../tests/support/assert.ts";
import { parse } from "./parse.ts";

const read = (text, spelling) => parse(new TextEncoder().encode(`\ufeff${text}`), spelling);
const linesOf = (statement) => statement.sections.flatMap(({ lines }) => lines);
const brief = (statement) =>
  linesOf(statement).map(({ date, amount, name, purpose }) => [date, amount, name, purpose]);
const amounts = (text, spelling) => linesOf(read(text, spelling)).map(({ amount }) => amount);
const dates = (text, spelling) => linesOf(read(text, spelling)).map(({ date }) => date);

const BOTH = [
  ["2026-03-13", -123450, "Müller Bau", "RE-7"],
  ["2026-03-02", 9900, "Beispiel AG", "Miete"],
];

/** The same two payments in the layouts of different banks, with the own account and what is left out. */
const LAYOUTS = {
  "title rows, debit and credit columns, balance rows": [
    `Umsätze
Konto;Filial-/Kontonummer;IBAN;Währung
Giro;100 6820101 00;DE02 1001 0010 0006 8201 01;EUR

Letzter Kontostand;;;;2.000,00;EUR
Buchungstag;Wert;Begünstigter / Auftraggeber;Verwendungszweck;Betrag;Soll;Haben;Währung
13.3.2026;13.3.2026;Müller Bau;RE-7;;-1.234,5;;EUR
2.3.2026;2.3.2026;Beispiel AG;Miete;;;99;EUR
Kontostand;13.3.2026;;;864,50;EUR`,
    "DE02100100100006820101",
    { balance: 1 },
  ],
  "a nameless column of S and H, dated balance rows": [
    `"BLZ:";"10010010"
"Konto:";"6820101"
"Buchungstag";"Auftraggeber/Zahlungsempfänger";"Empfänger/Zahlungspflichtiger";"Vorgang/Verwendungszweck";"Kundenreferenz";"Umsatz";" "
"13.03.2026";"Wir selbst";"Müller Bau";"RE-7
";;"1.234,50";"S"
"02.03.2026";"Wir selbst";"Beispiel AG";"Miete";;"99,00";"H"
"01.03.2026";;;;"Anfangssaldo";"100,00";"H"
"13.03.2026";;;;"Endsaldo";"1.035,50";"S"`,
    "6820101",
    { balance: 2 },
  ],
  "the own number first, the name in two columns": [
    `Kontonummer;Buchungsdatum;Valuta;Empfaenger 1;Empfaenger 2;Verwendungszweck;Betrag;Waehrung
6820101;13.03.2026;13.03.2026;Müller;Bau;RE-7;1.234,50-;EUR
6820101;02.03.2026;02.03.2026;Beispiel AG;;Miete;99,00+;EUR`,
    "6820101",
    {},
  ],
  "payer and payee, a status, a bare thousand": [
    `"Kontostand vom 14.03.2026:";"864,50 €"
"Buchungsdatum";"Status";"Zahlungspflichtige*r";"Zahlungsempfänger*in";"Verwendungszweck";"Betrag (€)"
"14.03.26";"Vorgemerkt";"Wir";"Bald";"";"-1.000"
"13.03.26";"Gebucht";"Wir";"Müller Bau";"RE-7";"-1.234,5"
"02.03.26";"Gebucht";"Beispiel AG";"Wir";"Miete";"99"`,
    null,
    { pending: 1 },
  ],
  "everything in one text": [
    `"Buchungstag";"Wertstellung (Valuta)";"Vorgang";"Buchungstext";"Umsatz in EUR";
"offen";"--";"Karte";"Buchungstext: Bald";"-5,00";
"13.03.2026 Neu";"13.03.2026";"Übertrag";"Empfänger: Müller BauKto/IBAN: DE02120300000000202051 BLZ/BIC: X Buchungstext: RE-7";"-1.234,50";
"02.03.2026";"02.03.2026";"Übertrag";"Auftraggeber: Beispiel AG Buchungstext: Miete";"99,00";`,
    null,
    { pending: 1 },
  ],
  "pending in the value date, placeholders": [
    `Saldo;Währung für Saldo;Datum
864,50;EUR;14.03.2026
Buchung ;Valuta;Sender / Empfänger;IBAN;Verwendungszweck;Kategorie;Betrag;Währung
14.03.2026;vorgemerkt;Bald;n/a;n/a;n/a;-5,00;EUR
13.03.2026;13.03.2026;Müller Bau;n/a;RE-7;n/a;-1.234,50;EUR
02.03.2026;02.03.2026;Beispiel AG;n/a;Miete;n/a;99,00;EUR`,
    null,
    { pending: 1 },
  ],
  "English, a fee on top, a running balance": [
    `Type,Completed Date,Payee,Description,Amount,Fee,Currency,State,Balance
TRANSFER,2026-03-13 09:00:00,Müller Bau,RE-7,-1234.00,0.50,EUR,COMPLETED,864.50
CARD,,Shop,,-7.00,0.00,EUR,REVERTED,
TOPUP,2026-03-02 23:59:00,Beispiel AG,Miete,99.00,0.00,EUR,COMPLETED,2099.00`,
    null,
    { cancelled: 1 },
  ],
  "a total beside the amount, dashed dates": [
    `Status,Settlement date (UTC),Counterparty name,Reference,Amount,Total amount,Fee,VAT amount
settled,13-03-2026 10:00:00,Müller Bau,RE-7,-1234.00,-1234.50,-0.50,19.00
settled,02-03-2026 10:00:00,Beispiel AG,Miete,99.00,99.00,0,`,
    null,
    {},
  ],
  "gross, fee and net, with a hold and its release": [
    `Datum,Name,Typ,Status,Brutto,Gebühr,Netto,Betreff,Guthaben,Auswirkung auf Guthaben
13.03.2026,Müller Bau,Zahlung,Abgeschlossen,"-1.234,50","0,00","-1.234,50",RE-7,"854,50",Soll
13.03.2026,Dienst,Rückbuchung allgemeiner Einbehaltung,Abgeschlossen,"10,00","0,00","10,00",,"864,50",Haben
13.03.2026,Shop,Autorisierung,Abgeschlossen,"-8,00","0,00","-8,00",,"864,50",Memo
02.03.2026,Beispiel AG,Zahlung,Abgeschlossen,"101,00","-2,00","99,00",Miete,"2.099,00",Haben
03.03.2026,Dienst,Einbehaltung für offene Autorisierung,Ausstehend,"-10,00","0,00","-10,00",,"2.089,00",Soll`,
    null,
    { pending: 3 },
  ],
  "the counterparty as an account, instants": [
    `"Date","Amount","Account","Counterparty","Name","Description"
"2026-03-12T23:30:00Z","-1,234.50","NL91ABNA0417164300","DE02120300000000202051","Müller Bau","RE-7"
"2026-03-02T08:00:00+01:00","99.00","NL91ABNA0417164300","","Beispiel AG","Miete"`,
    "NL91ABNA0417164300",
    {},
  ],
  "a spreadsheet's save: tabs, capitals, empty rows, a total": [
    `sep=\t
DATUM\tNAME\tZWECK\tAUSGABEN\tEINNAHMEN\t
\t\t\t\t\t
13. März 2026\t Müller Bau \tRE-7\t1 234,50 €\t\t

46083\tBeispiel AG\tMiete\t\t99,00 €\t
Summe\t\t\t1 234,50 €\t99,00 €\t`,
    null,
    { balance: 1 },
  ],
};

for (const [name, [text, account, leftOut]] of Object.entries(LAYOUTS)) {
  Deno.test(`CSV with ${name}`, () => {
    const statement = read(text);
    assert.deepEqual(brief(statement), BOTH);
    assert.deepEqual(statement.sections.map((section) => section.account), [account]);
    assert.deepEqual([statement.leftOut, statement.differences], [leftOut, []]);
    assert.equal(statement.balancesChecked > 0, /Anfangs|Letzter|Guthaben|Balance/.test(text));
  });
}

Deno.test("CSV without a header is read by its content, unless that leaves doubt", () => {
  const own = "'DE02100100100006820101'";
  const statement = read(`13.03.2026;Müller  RE-7;-5,00;;;${own}\n14.03.2026;Miete;;99,00;;${own}`);
  assert.deepEqual(brief(statement), [
    ["2026-03-13", -500, null, "Müller RE-7"],
    ["2026-03-14", 9900, null, "Miete"],
  ]);
  assert.equal(statement.sections[0].account, "DE02100100100006820101");
  assert.throws(() => read("13.03.2026;A;-5,00;95,00\n14.03.2026;B;9,00;104,00"), /"Buchungstag"/);
  assert.throws(
    () => read("Wann;Wer;Wieviel\n13.03.2026;A;5,00"),
    /Line 1 has: Wann, Wer, Wieviel/,
  );
});

const utf16 = (text) => Buffer.from(text, "utf16le");
const ENCODINGS = {
  "UTF-8": (text) => Buffer.from(text),
  "UTF-8 with BOM": (text) => Buffer.from(`\ufeff${text}`),
  "Windows-1252": (text) => Buffer.from(text.replaceAll("€", "\x80"), "latin1"),
  "UTF-16LE with BOM": (text) => utf16(`\ufeff${text}`),
  "UTF-16BE with BOM": (text) => utf16(`\ufeff${text}`).swap16(),
};
const statementOf = (name, before = 0) =>
  "Buchungstag;Name;Verwendungszweck;Betrag\r\n" +
  "01.12.2026;Stadtwerke Bremen;Rechnung der Lieferung und die Kosten;-80,00\r\n".repeat(before) +
  `02.12.2026;${name};Miete;-5,00\r\n`;

Deno.test("one umlaut is enough in every encoding, wherever it stands", () => {
  const cases = [["Müller", 1000], ["MÜLLER"], ["Straße"], ["Café", 1], ["Nur 5 €"], ["Meier"]];
  for (const [encoding, write] of Object.entries(ENCODINGS)) {
    for (const [name, before] of cases) {
      const last = brief(parse(write(statementOf(name, before)))).at(-1);
      assert.deepEqual(last, ["2026-12-02", -500, name, "Miete"], encoding);
    }
  }
});

Deno.test("UTF-16 without a BOM is refused with its cause", () => {
  assert.throws(() => parse(utf16(statementOf("Müller"))), /UTF-16 without a byte order mark/);
});

Deno.test("lists of several accounts in one CSV stay apart", () => {
  const { sections } = read(`"Umsätze Girokonto";"Zeitraum: 30 Tage"
"Neuer Kontostand";"95,00 EUR"
Buchungstag;Buchungstext;Umsatz in EUR
13.03.2026;Strom;-5,00
"Alter Kontostand";"100,00 EUR"
"Umsätze Visa-Karte";"Zeitraum: 30 Tage"
"Neuer Kontostand";"-7,00 EUR"
Buchungstag;Umsatztag;Buchungstext;Umsatz in USD
14.03.2026;12.03.2026;Hotel;-7,00`);
  assert.deepEqual(
    sections.map((part) => [part.account, part.currency, part.opening, part.closing]),
    [["Umsätze Girokonto", "EUR", 10000, 9500], ["Umsätze Visa-Karte", "USD", undefined, -700]],
  );
});

Deno.test("an ambiguous date or amount is settled by the file or an argument, never guessed", () => {
  const slashes = "Date,Amount\n01/02/2026,-5\n";
  assert.throws(() => read(slashes), /line 2 .*"01\/02\/2026".*ambiguous.*dateOrder/);
  assert.deepEqual(dates(slashes, { dateOrder: "mdy" }), ["2026-01-02"]);
  assert.deepEqual(dates(`${slashes}13/02/2026,1`), ["2026-02-01", "2026-02-13"]);
  assert.deepEqual(dates(`${slashes}02/13/2026,1`), ["2026-01-02", "2026-02-13"]);
  assert.throws(() => read(`${slashes}02/13/2026,1\n13/02/2026,1`), /mixes day-first/);
  assert.throws(() => read(`${slashes}02/13/2026,1`, { dateOrder: "dmy" }), /line 3 .*dateOrder/);

  const thousand = "Datum;Betrag\n1.2.2026;-1.200\n";
  assert.throws(() => read(thousand), /line 2 .*"-1.200".*ambiguous.*decimalMark/);
  assert.deepEqual(amounts(thousand, { decimalMark: "comma" }), [-120000]);
  assert.deepEqual(amounts(thousand, { decimalMark: "point" }), [-120]);
  assert.deepEqual(amounts(`${thousand}2.2.2026;0,5`), [-120000, 50]);
  assert.throws(() => read(`${thousand}2.2.2026;0.5`), /line 2 .*ambiguous/);
  assert.throws(() => read(`${thousand}2.2.2026;0,5`, { decimalMark: "point" }), /line 3/);
});

Deno.test("a damaged row is an error that names its line", () => {
  const head = 'Datum;Zweck;Betrag;S/H;Notiz\n1.2.2026;"zwei\nZeilen";5,00;S;\n\n';
  const rows = {
    "31.2.2026;x;5,00;S;": /"31.2.2026" where its date belongs/,
    "2.2.2026;x;;S;": /no amount/,
    "2.2.2026;x;#WERT!;S;": /"#WERT!"/,
    "2.2.2026;x;0,125;S;": /at most two decimals/,
    "2.2.2026;x;5,00;;": /debit or credit mark/,
    "2.2.2026;x;-5,00;H;": /debit or credit mark/,
    "2.2.2026;Nr;7;5,00;S;": /more cells/,
    "2.2.2026,x,5.00,S": /where its date belongs/,
    '2.2.2026;"x;5,00;S;\n3.2.2026;"y";6,00;S;': /quote/,
    "2.2.2026;x;12": /breaks off/,
  };
  for (const [row, cause] of Object.entries(rows)) {
    assert.throws(() => read(head + row), new RegExp(`line 5 .*${cause.source}`), row);
  }
});

Deno.test("a payment stays one though its text sounds like a balance or a status", () => {
  const text = `Datum;Name;Verwendungszweck;Betrag
1.2.2026;Total;;-50,00
2.2.2026;Bank;Saldo;-3,00
3.2.2026;Kunde;offen;7,00
;Wer;ohne Datum;-1,00`;
  const { leftOut, notes } = read(text);
  assert.deepEqual([amounts(text), leftOut], [[-5000, -300, 700], { undated: 1 }]);
  assert.match(notes[0].en, /line 5/);
});

Deno.test("of several amounts, currencies and flags, those of the account count", () => {
  const twice = read(`Datum;Originalbetrag;Währung;Betrag;Währung;Gebühr;Vormerkbuchung
1.2.2026;-6,00;USD;-5,00;EUR;0,10;nein
2.2.2026;;;-9,00;EUR;;ja`);
  assert.deepEqual([twice.sections[0].currency, twice.leftOut], ["EUR", { pending: 1 }]);
  assert.deepEqual([linesOf(twice)[0].amount, twice.notes.length], [-500, 1]);
  assert.deepEqual(amounts("Datum;Betrag (USD);Betrag (EUR)\n1.2.2026;-6,00;-5,00"), [-500]);
});

Deno.test("a running balance shows a missing row, in either order", () => {
  const rows = ["1.2.2026;-10,00;90,00", "2.2.2026;-5,00;85,00", "4.2.2026;-1,00;64,00"];
  for (const ordered of [rows, rows.toReversed()]) {
    assert.deepEqual(read(["Datum;Betrag;Saldo", ...ordered].join("\n")).differences, [
      { account: null, date: "2026-02-04", stated: 6400, computed: 8400 },
    ]);
  }
});

/** One payment of 90 EUR on 2 March, each time beside other days, amounts, names or accounts. */
const DECOYS = {
  "two amounts of one name":
    `Belegdatum;Eingangstag;Verwendungszweck;Fremdwährung;Betrag;Kurs;Betrag;Währung
1.3.2026;2.3.2026;Abo;USD;-99,00;1,1;-90,00;EUR`,
  "a settled amount": `Buchungsdatum;Zweck;Betrag;Währung;Abrechnungswährung;Abrechnungsbetrag
2.3.2026;Abo;-99,00;USD;EUR;-90,00`,
  "an amount headed in euros": `Datum;Zweck;Betrag;Fremdwährung;Umsatz in EUR
2.3.2026;Abo;-99,00;USD;-90,00`,
  "two pairs of amounts":
    `Datum der Transaktion,Zahlungsreferenz,Rechnungsbetrag ausgehend,Rechnungsbetrag eingehend,Rechnungswährung,Transaktionsbetrag ausgehend,Transaktionsbetrag eingehend,Transaktionswährung
"02.03.26, 10:00",Abo,90.00,0.00,EUR,99.00,0.00,USD`,
  "an amount before another bank's fee":
    `Buchungstag;Zweck;Fremde Gebühren;Betrag;Soll;Haben;Währung
2.3.2026;Abo;3,00;87,00;-90,00;;EUR`,
  "a signed Soll/Haben": "Buchungstag;Soll/Haben;Vwz.0;Währung\n02.03.2026;-90,00;Abo;EUR",
  "a direction in words": "Datum;Typ;Zweck;Betrag\n2.3.2026;Ausgehend;Abo;90,00 €",
  "a local day": `Abrechnungstag (UTC);Abrechnungstag (lokal);Gesamtbetrag;Referenz
01-03-2026 23:30:00;02-03-2026 00:30:00;-90,00 €;Abo`,
  "a time headed UTC": `Amount,Fee,Net,Currency,Created (UTC),Available On (UTC),Description
-89.00,1.00,-90.00,eur,2026-03-01 23:30,2026-03-08 00:00,Abo`,
  "a time marked UTC": `Datum/Uhrzeit;Beschreibung;Umsätze;Gesamt
01.03.2026 23:30:00 UTC;Abo;0;-90,00 €`,
  "a value day": "Betrag;BtgWaehr;VWZ1;BuchDatum;WertDatum\n-90,00;EUR;Abo;2.3.2026;28.2.2026",
  "a payment still open": `Date,Currency,Amount,Status,Description
2026-03-02,EUR,-90.00,paid,Abo
2026-03-03,EUR,50.00,open,Kauf`,
  "a cardholder": `Date completed (UTC),Description,Payer,Card number,Payment currency,Amount
2026-03-02,Abo,Max Muster,4165,EUR,-90.00`,
  "the own account's number": `Buchungsdatum,Betrag,IBAN,Verwendungszweck,Kontonummer,Kontoname
02.03.2026,"-90,00 €",,Abo,1234567001,Giro`,
};

for (const [name, text] of Object.entries(DECOYS)) {
  Deno.test(`CSV gives what was booked, in spite of ${name}`, () => {
    const statement = read(text);
    assert.deepEqual(brief(statement), [["2026-03-02", -9000, null, "Abo"]]);
    assert.deepEqual(
      [statement.sections[0].currency, linesOf(statement)[0].iban, statement.notes],
      ["EUR", null, []],
    );
  });
}

Deno.test("amounts that contradict each other are refused", () => {
  const files = {
    "Datum;Betrag;Kurs;Betrag\n2.3.2026;-99,00;1,1;-90,00": /two columns.*"Originalbetrag"/,
    "Datum;Brutto;Netto;Gebühr\n2.3.2026;119,00;100,00;1,00": /not its amount less the fee/,
    "Datum;Gebühr;Betrag;Soll;Haben\n2.3.2026;1,00;87,00;-90,00;": /differs from its debit/,
  };
  for (const [text, cause] of Object.entries(files)) assert.throws(() => read(text), cause);
});
