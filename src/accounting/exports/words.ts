/** Exported files are for German readers. */
import type { DocumentType } from "../../sevdesk/kinds.ts";
import type { Transaction } from "../../sevdesk/wire/banking.ts";
import type { ShownStatus } from "../documents/cancellations.ts";

export const TYPE_WORDS: Record<DocumentType, string> = {
  invoice: "Rechnung",
  cancellation: "Stornorechnung",
  reminder: "Mahnung",
  template: "Vorlage",
  advance: "Abschlagsrechnung",
  partial: "Teilrechnung",
  final: "Schlussrechnung",
  credit_note: "Gutschrift",
  offer: "Angebot",
  confirmation: "Auftragsbestätigung",
  delivery_note: "Lieferschein",
  voucher: "Beleg",
  unknown: "unbekannt",
};

export const STATUS_WORDS: Record<ShownStatus | Transaction["status"], string> = {
  draft: "Entwurf",
  open: "offen",
  in_transfer: "überwiesen",
  partly_paid: "teilweise bezahlt",
  paid: "bezahlt",
  cancelled: "storniert",
  cancellation: "Storno",
  ended: "beendet",
  sent: "versendet",
  rejected: "abgelehnt",
  accepted: "angenommen",
  partly_invoiced: "teilweise berechnet",
  invoiced: "berechnet",
  partly_booked: "teilweise gebucht",
  private: "privat",
  auto_booked: "automatisch gebucht",
  booked: "gebucht",
  unknown: "unbekannt",
};
