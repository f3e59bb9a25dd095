import { PAYMENT_GERMAN } from "../../accounting/payments/preview.ts";
import { GERMAN as OF_DRAFTS } from "../sales/german.ts";

/** For the approval page. */
export const GERMAN: Readonly<Record<string, string>> = {
  ...OF_DRAFTS,
  ...PAYMENT_GERMAN,
  foreign: "In Fremdwährung",
  cancellation: "Stornorechnung",
  final: "Schlussrechnung",
  in_transfer: "in Überweisung",
  correctedDraft: "Neuer Entwurf",

  to: "An",
  cc: "Kopie",
  bcc: "Blindkopie",
  notOnFile: "Nicht hinterlegt",
  attachment: "Anhang",
  finalizes: "Wird abgeschlossen",

  state: "Zustand",
  nextDate: "Nächste Rechnung",
  active: "aktiv",
  paused: "pausiert",
  ended: "beendet",

  level: "Mahnstufe",
  daysOverdue: "Tage überfällig",
  daysInDefault: "Tage im Verzug",
  interest: "Zinsen",
  flatFee: "Pauschale (EUR)",
  debtor: "Schuldner",
  business: "Unternehmen",
  consumer: "Verbraucher",
  payBy: "Zahlbar bis",
  period: "Zeitraum",
  days: "Tage",
  rate: "Zinssatz",
};
