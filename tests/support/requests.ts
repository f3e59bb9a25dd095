/** Model-labelled requests, as people put them, under the tool that each needs. */

/** Descriptions were tuned with these in view. */
export const TUNED = {
  "account_get": [
    "Bin ich in sevDesk als Kleinunternehmer eingestellt?",
    "Which company are you connected to, and what are you allowed to do?",
    "Welche Steuernummer ist bei uns hinterlegt?",
  ],
  "reference_lookup": [
    "Auf welches Buchungskonto kommt Büromaterial?",
    "What cost centres and payment methods do we have?",
    "Which account number do I use for travel expenses in SKR04?",
  ],
  "coverage_get": [
    "Which parts of the sevDesk API does this server support?",
    "Welche API-Endpunkte werden nicht unterstützt und warum?",
  ],
  "contact_list": [
    "Such mir alle Kunden aus Hamburg raus",
    "Do we already have a supplier called Hetzner?",
    "Gibt's die Firma Lindenufer schon als Kontakt?",
  ],
  "contact_get": [
    "Wie lautet die Adresse und Telefonnummer von Frau Berger?",
    "What's the email address and VAT ID of Nordlicht GmbH?",
    "I need the IBAN of our landlord",
  ],
  "invoice_list": [
    "Zeig mir alle Rechnungen vom November",
    "Welche Rechnungsentwürfe liegen noch rum?",
    "Find the last invoice we wrote to Nordlicht",
    "Hab ich Müller im Oktober eigentlich was in Rechnung gestellt?",
    "Any invoices over 5,000 euros this year?",
  ],
  "credit_note_list": [
    "Welche Gutschriften haben wir dieses Jahr ausgestellt?",
    "Show me all credit notes from last quarter",
    "Hat Stadtwerke Musterhafen schon mal eine Gutschrift bekommen?",
  ],
  "order_list": [
    "Welche Angebote sind noch nicht beantwortet?",
    "List the quotes we sent in October",
    "Which of our proposals got rejected?",
  ],
  "voucher_list": [
    "Zeig mir die Belege von der Telekom",
    "Welche Eingangsrechnungen kamen im Oktober?",
    "Show me all bills from Adobe this year",
    "Ist die Hotelrechnung aus Berlin schon drin?",
  ],
  "part_list": [
    "Was kostet bei uns der Artikel Workshop-Tag?",
    "Which products do we sell and how many are in stock?",
    "What's our hourly rate for web development?",
  ],
  "document_get": [
    "Welche Positionen stehen auf der Rechnung RE-1042?",
    "Show me the line items and payments of invoice RE-1042",
    "Wann ist RE-1230 fällig und was wurde da schon gezahlt?",
  ],
  "document_render": [
    "Gib mir die Rechnung RE-1042 als PDF",
    "Download the XRechnung XML for that invoice",
    "Can I get a printable copy of the offer?",
  ],
  "receipt_parse": [
    "Lies mal die Belege im Ordner Dezember aus",
    "I want to upload a photo of a receipt",
    "Was steht in dieser ZUGFeRD-Datei?",
    "Ich hab hier ein paar eingescannte Kassenbons, kannst du die auslesen?",
  ],
  "transaction_list": [
    "Zeig mir die Kontoumsätze der letzten Woche",
    "What came into the bank account yesterday?",
    "Wurde die Miete diesen Monat schon abgebucht?",
  ],
  "transaction_match": [
    "Ordne die Zahlungseingänge den offenen Rechnungen zu",
    "Reconcile my bank transactions",
    "Mach mal den Bankabgleich",
    "Which invoices do these incoming payments belong to?",
  ],
  "ledger_summarize": [
    "Wie viel Umsatz habe ich pro Monat gemacht?",
    "Who were my best customers this year?",
    "Wofür geben wir am meisten Geld aus? Ausgaben nach Lieferant bitte",
    "Wie lief das dritte Quartal im Vergleich zum Vorjahr?",
    "How much did we spend on advertising?",
  ],
  "open_item_list": [
    "Wer schuldet mir noch Geld?",
    "Who owes me money?",
    "Offene Posten zum 31.12. für den Jahresabschluss",
    "Which bills do I still have to pay?",
    "Welche Kunden haben noch nicht bezahlt?",
    "Give me an aged receivables report",
  ],
  "cash_forecast": [
    "Reicht das Geld auf dem Konto für die nächsten acht Wochen?",
    "What does my cash flow look like until March?",
    "Wie ist mein Kontostand?",
    "Can we afford a new hire, how's liquidity over the coming weeks?",
  ],
  "vat_summarize": [
    "Mach mir die UStVA für das dritte Quartal",
    "Wie viel Umsatzsteuer muss ich ans Finanzamt zahlen?",
    "What goes into the VAT return for November?",
    "Bis wann muss die Umsatzsteuer-Voranmeldung raus?",
  ],
  "profit_summarize": [
    "Wie hoch ist mein Gewinn dieses Jahr?",
    "Give me a profit and loss for 2026",
    "Ich brauche die EÜR für die Steuererklärung",
    "Bin ich noch unter der Kleinunternehmergrenze?",
  ],
  "books_audit": [
    "Prüf mal meine Buchhaltung auf Fehler",
    "Are there duplicates or missing receipts before I close the month?",
    "Fehlt noch irgendwas, bevor ich alles dem Steuerberater gebe?",
  ],
  "api_get": [
    "Make a raw GET request to /TextTemplate",
    "Frag die API direkt nach dem Endpunkt /Task ab",
  ],
  "contact_create": [
    "Leg einen neuen Kunden an: Müller Bau GmbH in Köln",
    "Add a new client, Acme Ltd in Dublin",
    "Nimm bitte Jana Vogt als neue Kundin auf",
  ],
  "contact_update": [
    "Nordlicht ist umgezogen, bitte die Anschrift ändern",
    "Change the email address of customer Berger",
    "Acme has a new billing address",
  ],
  "part_create": [
    "Leg ein neues Produkt an: Wartungspaket für 99 Euro",
    "Add a new service to the price list",
  ],
  "part_update": [
    "Erhöhe den Preis vom Artikel Beratung auf 120 Euro",
    "Set the stock of the product Poster to 40",
    "Der Stundensatz für Grafikdesign soll ab jetzt 110 Euro sein",
  ],
  "invoice_create": [
    "Schreib eine Rechnung an Nordlicht über 12 Stunden Beratung",
    "Invoice Nordlicht GmbH for 12 hours like last month",
    "Mach aus dem Angebot eine Abschlagsrechnung über 30 Prozent",
    "Bill Tulpenveld 2,400 euros for the logo redesign",
    "Ich brauch ne Rechnung für Frau Goldkötter, 3 Tage Workshop",
  ],
  "reminder_create": [
    "Mahne alle an, die mehr als 14 Tage überfällig sind",
    "Remind everyone who is more than 14 days late",
    "Erstell eine Zahlungserinnerung für RE-1042",
    "Reiherbauer zahlt nicht, schick ihm die zweite Mahnung",
  ],
  "credit_note_create": [
    "Schreib dem Kunden eine Gutschrift über 200 Euro",
    "Give the customer a partial refund on RE-1042",
    "Wir erstatten dem Kunden die Versandkosten",
  ],
  "order_create": [
    "Erstelle ein Angebot für den Website-Relaunch",
    "Ich brauche einen Lieferschein zum Auftrag",
    "Draft a quote for Acme for three workshop days",
    "Mach mir ein Angebot für Gipfelblick über 20 Stunden",
  ],
  "voucher_create": [
    "Leg die Tankquittung erst mal als Belegentwurf an",
    "Save this supplier bill as a draft for my accountant to review",
  ],
  "voucher_update": [
    "Im Belegentwurf stimmt das Datum nicht, bitte ändern",
    "Attach the missing file to the draft voucher",
  ],
  "transaction_import": [
    "Importier den Kontoauszug von der Sparkasse",
    "Load this bank CSV into sevDesk",
    "Here's the MT940 from my bank, please import it",
  ],
  "export_create": [
    "Mein Steuerberater braucht den DATEV-Export für November",
    "Give me all invoices of Q3 as a spreadsheet for Excel",
    "Pack mir alle Belege von 2026 in ein ZIP",
  ],
  "document_update": [
    "Ändere im Rechnungsentwurf die Menge auf 14 Stunden",
    "The customer accepted our offer, mark it as accepted",
    "Add another line to the draft invoice",
  ],
  "document_finalize": [
    "Stell die Rechnungsentwürfe fertig",
    "Finalize all draft invoices",
  ],
  "document_reset": [
    "Setz die Rechnung wieder auf Entwurf zurück",
    "Undo the payment on RE-1042, it was the wrong invoice",
  ],
  "document_enshrine": [
    "Schreib den November fest",
    "Lock November",
    "Das Jahr 2025 bitte GoBD-konform festschreiben",
  ],
  "payment_book": [
    "Markiere die Rechnung RE-1042 als bezahlt",
    "The customer paid 500 euros in cash, record the payment",
    "Der Kunde hat mit Skonto überwiesen, bitte verbuchen",
    "RE-1235 ist bezahlt, trag das bitte ein",
  ],
  "record_delete": [
    "Lösch den doppelten Entwurf",
    "Remove that contact, it was only a test",
  ],
  "invoice_cancel": [
    "Storniere die Rechnung RE-1042",
    "Void the invoice and reissue it with the right amount",
    "Die Rechnung ging an den falschen Kunden, bitte stornieren",
  ],
  "invoice_schedule": [
    "Pausiere die wiederkehrende Rechnung für Nordlicht",
    "Stop the monthly retainer for Acme",
    "Der Wartungsvertrag soll künftig nur noch quartalsweise abgerechnet werden",
  ],
  "voucher_book": [
    "Buche die Belege aus dem Ordner",
    "Book the Figma subscription as an expense and mark it paid",
    "Der bezahlte Beleg ist auf dem falschen Konto, bitte umbuchen",
    "Verbuch die Kontoführungsgebühren",
  ],
  "transaction_update": [
    "Die Abbuchung von Netflix war privat",
    "Mark these bank transactions as personal",
  ],
  "document_send": [
    "Schick die Rechnung per Mail an den Kunden",
    "Email the quote to Mrs Berger",
    "Send RE-1237 to their accounting department again",
  ],
};

/** Written after the last tuning. Never tune to one of these: move it up, and write a new one. */
export const UNTOUCHED = {
  "account_get": [
    "Are we set up as a small business under § 19?",
  ],
  "reference_lookup": [
    "Welche Kostenstellen gibt es bei uns?",
  ],
  "contact_list": [
    "Wie viele Lieferanten haben wir eigentlich?",
  ],
  "contact_get": [
    "Unter welcher Nummer erreiche ich Herrn Brückenmann?",
  ],
  "invoice_list": [
    "Pull up everything we invoiced Ahornhof in the spring",
    "Welche Rechnungen wurden im August storniert?",
  ],
  "order_list": [
    "Was haben wir Falkenstein zuletzt angeboten?",
  ],
  "voucher_list": [
    "Find the receipt for the laptop I bought in March",
  ],
  "part_list": [
    "Wie viele Broschüren haben wir noch auf Lager?",
  ],
  "document_get": [
    "What exactly is on offer AN-1018?",
  ],
  "document_render": [
    "Ich möchte die Gutschrift ausdrucken",
  ],
  "receipt_parse": [
    "Can you read this e-invoice I got from a supplier?",
  ],
  "transaction_list": [
    "Show me all card payments above 500 euros",
  ],
  "transaction_match": [
    "Zu welchen Belegen passen die offenen Umsätze?",
  ],
  "ledger_summarize": [
    "Was haben wir 2025 insgesamt eingenommen?",
    "Break down last year's revenue by product",
  ],
  "open_item_list": [
    "Wie hoch sind unsere Außenstände?",
    "How much does Nordlicht still owe?",
  ],
  "cash_forecast": [
    "Wird es im Februar eng mit der Liquidität?",
  ],
  "vat_summarize": [
    "How much input VAT can I claim back this quarter?",
  ],
  "profit_summarize": [
    "Was bleibt dieses Jahr unterm Strich übrig?",
  ],
  "books_audit": [
    "Sind meine Rechnungsnummern lückenlos?",
  ],
  "contact_create": [
    "Set up Brightwave LLC as a vendor",
  ],
  "contact_update": [
    "Trag bei Tulpenveld die neue USt-ID ein",
  ],
  "part_create": [
    "Neuer Artikel: Fotoshooting, 450 Euro netto",
  ],
  "invoice_create": [
    "Rechne die 8 Stunden vom Dienstag bei Möwenkamp ab",
    "Create an invoice for the accepted quote",
  ],
  "reminder_create": [
    "Chase up the overdue invoices",
  ],
  "credit_note_create": [
    "Issue a credit note for two of the five hours",
  ],
  "order_create": [
    "Schick dem Kunden eine Auftragsbestätigung zum Angebot",
  ],
  "transaction_import": [
    "Ich hab die Umsätze von der Volksbank als CSV, spiel die mal ein",
  ],
  "export_create": [
    "Export my customer list",
  ],
  "document_finalize": [
    "Der Entwurf passt, bitte abschließen",
  ],
  "payment_book": [
    "Kieselhöhe hat 400 Euro angezahlt, bitte buchen",
  ],
  "record_delete": [
    "Get rid of the old draft invoices",
  ],
  "invoice_cancel": [
    "Cancel RE-1229, the project fell through",
  ],
  "voucher_book": [
    "Erfass die Bahnfahrt als Reisekosten, bezahlt mit der Firmenkarte",
  ],
  "transaction_update": [
    "Der Kinobesuch war nicht geschäftlich",
  ],
  "document_send": [
    "Maile die Mahnungen raus",
  ],
  "document_reset": [
    "Ich hab die Zahlung falsch zugeordnet, mach das rückgängig",
  ],
};
