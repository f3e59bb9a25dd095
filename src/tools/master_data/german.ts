/** For the approval page. */
export const GERMAN: Readonly<Record<string, string>> = {
  firstName: "Vorname",
  lastName: "Nachname",
  organisation: "Organisation",
  person: "Person",
  addressUse: "Art der Anschrift",
  taxNumber: "Steuernummer",
  bic: "BIC",
  buyerReference: "Käuferreferenz",
  paymentDays: "Zahlungsziel (Tage)",
  note: "Notiz",
  priceNet: "Preis netto",
  priceGross: "Preis brutto",
  stock: "Bestand",
  active: "aktiv",
  inactive: "inaktiv",
};
