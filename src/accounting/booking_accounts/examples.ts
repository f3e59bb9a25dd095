/** What is booked to the common accounts, whose DATEV names few people would search for. */
import { fold } from "../../core/text.ts";
import type { BookingAccount } from "../../sevdesk/wire/reference.ts";

/** By folded name, which both charts share. A search finds any part of a word, so these are long. */
const EXAMPLES: readonly (readonly [name: RegExp, examples: string])[] = [
  [/kosten des geldverkehrs/, "Kontoführungsgebühren, Bankgebühren, PayPal-Gebühren, bank fees"],
  [/^buerobedarf/, "Büromaterial, Druckerpapier, Toner, office supplies"],
  [/^geringwertige wirtschaftsgueter/, "GWG"],
  [/^geldtransit/, "Umbuchung zwischen eigenen Konten"],
  [/^privatsteuern/, "Einkommensteuer, income tax"],
  [/^fremdleistungen$/, "Subunternehmer, Freelancer, subcontractors"],
  [/^gesetzliche soziale aufwendungen$/, "Sozialversicherung für Mitarbeiter"],
  [/^miete( \(unbeweglich|$)/, "Büromiete, Coworking, office rent"],
  [/^beitraege$/, "IHK-Beiträge, Mitgliedsbeiträge, membership fees"],
  [/^laufende (kfz|fahrzeug)-betriebskosten/, "Tanken, Benzin, Diesel, Kraftstoff, fuel"],
  [/^werbekosten/, "Werbung, Anzeigen, Marketing, advertising"],
  [/^bewirtungskosten/, "Geschäftsessen, Restaurant, business meals"],
  [/^aufmerksamkeiten/, "Kaffee, Getränke"],
  [/^reisekosten unternehmer$/, "Bahnticket, Flugticket, Taxi, Hotel, travel"],
  [/^porto/, "Briefmarken, postage"],
  [/^telefon/, "Handyrechnung, Mobilfunk, phone"],
  [/internetkosten/, "Webhosting, Domain, DSL"],
  [/^zeitschriften, buecher/, "Fachliteratur, Fachbuch, books"],
  [/^fortbildungskosten/, "Weiterbildung, Seminar, Schulung, training"],
  [/^rechts- und beratungskosten/, "Rechtsanwalt, Steuerberater, legal fees"],
  [/^buchfuehrungskosten/, "Buchhaltung, Lohnabrechnung, bookkeeping"],
  [/^lizenzen|ueberlassung von rechten/, "Software-Abo, SaaS, software subscription"],
];

export function withExamples(account: BookingAccount): BookingAccount & { examples?: string } {
  const name = fold(account.name);
  const examples = EXAMPLES.find(([pattern]) => pattern.test(name))?.[1];
  return examples ? { ...account, examples } : account;
}
