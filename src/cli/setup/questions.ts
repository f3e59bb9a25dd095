/** What `setup` asks besides the secrets. The Claude Desktop bundle asks the same. */
import type { Phrase } from "../../core/text.ts";

export interface Question {
  flag: string;
  setting: string;
  title: Phrase;
  /** By the word that the setting takes. */
  choices?: Readonly<Record<string, Phrase>>;
  folder?: boolean;
}

export const TIER: Question = {
  flag: "tier",
  setting: "SEVDESK_TIER",
  title: { en: "What the assistant may do", de: "Was der Assistent darf" },
  choices: {
    read: { en: "only read", de: "nur lesen" },
    write: {
      en: "also prepare drafts, contacts, imports and exports",
      de: "auch Entwürfe, Kontakte, Importe und Exporte anlegen",
    },
    commit: {
      en: "also finalize, book, cancel and delete",
      de: "auch fertigstellen, buchen, stornieren und löschen",
    },
    external: { en: "also send e-mails to customers", de: "auch E-Mails an Kunden senden" },
  },
};

export const FOLDERS: readonly Question[] = [{
  flag: "input-dir",
  setting: "SEVDESK_INPUT_DIR",
  title: { en: "Folder with receipts and statements", de: "Ordner mit Belegen und Kontoauszügen" },
  folder: true,
}, {
  flag: "output-dir",
  setting: "SEVDESK_OUTPUT_DIR",
  title: { en: "Folder for exports", de: "Ordner für Exporte" },
  folder: true,
}];

export const TAX_PROFILE: readonly Question[] = [{
  flag: "vat-basis",
  setting: "SEVDESK_VAT_BASIS",
  title: { en: "VAT basis", de: "Art der Versteuerung" },
  choices: {
    accrual: { en: "when invoiced (Soll)", de: "Soll-Versteuerung" },
    cash: { en: "when paid (Ist)", de: "Ist-Versteuerung" },
  },
}, {
  flag: "vat-period",
  setting: "SEVDESK_VAT_PERIOD",
  title: { en: "VAT returns (UStVA)", de: "Umsatzsteuer-Voranmeldung" },
  choices: {
    monthly: { en: "every month", de: "monatlich" },
    quarterly: { en: "every quarter", de: "vierteljährlich" },
    yearly: { en: "only the annual return", de: "nur die Jahreserklärung" },
  },
}, {
  flag: "vat-extension",
  setting: "SEVDESK_VAT_EXTENSION",
  title: { en: "Dauerfristverlängerung", de: "Dauerfristverlängerung" },
  choices: {
    yes: { en: "returns are due a month later", de: "ja" },
    no: { en: "the usual deadline", de: "nein" },
  },
}, {
  flag: "legal-form",
  setting: "SEVDESK_LEGAL_FORM",
  title: { en: "Legal form", de: "Rechtsform" },
  choices: {
    freelancer: { en: "Freiberufler", de: "Freiberufler" },
    sole_trader: { en: "Einzelunternehmen", de: "Einzelunternehmen" },
    partnership: { en: "GbR, OHG, KG", de: "GbR, OHG, KG" },
    corporation: { en: "GmbH, UG, AG", de: "GmbH, UG, AG" },
  },
}, {
  flag: "founding-year",
  setting: "SEVDESK_FOUNDING_YEAR",
  title: { en: "Founding year", de: "Gründungsjahr" },
}];

export const QUESTIONS: readonly Question[] = [TIER, ...FOLDERS, ...TAX_PROFILE];
