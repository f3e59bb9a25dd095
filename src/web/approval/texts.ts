/** The approval page's own words. */
import type { Phrase } from "../../core/text.ts";
import type { ItemStatus } from "../../server/journal/plans.ts";

type Tone = "good" | "warn" | "bad" | "plain";

export const TEXT = {
  approve: { en: "Approve and apply", de: "Freigeben und ausführen" },
  decline: { en: "Decline", de: "Ablehnen" },
  resume: { en: "Continue", de: "Fortsetzen" },
  signOut: { en: "Sign out", de: "Abmelden" },
  details: { en: "Details", de: "Details" },
  row: { en: "Row", de: "Zeile" },
  total: { en: "Total", de: "Summe" },
  totalOfTicked: { en: "Total of the selected rows", de: "Summe der ausgewählten Zeilen" },
  recount: { en: "Update the total", de: "Summe neu berechnen" },
  report: { en: "The server's report", de: "Meldung des Servers (englisch)" },
  all: { en: "All", de: "Alle" },
  none: { en: "None", de: "Keine" },
  warning: { en: "Note:", de: "Hinweis:" },
  irreversible: { en: "Cannot be undone:", de: "Nicht umkehrbar:" },
  unchanged: { en: "Already so", de: "Bereits so" },
  empty: { en: "empty", de: "leer" },
  yes: { en: "yes", de: "ja" },
  no: { en: "no", de: "nein" },
  staleForm: {
    en: "This form is out of date, so nothing was approved. Open the link again.",
    de: "Dieses Formular ist veraltet, es wurde nichts freigegeben. Öffnen Sie den Link erneut.",
  },
} satisfies Record<string, Phrase>;

export function waitingUntil(when: string): Phrase {
  return {
    en: `Waiting for your approval until ${when}.`,
    de: `Wartet bis ${when} Uhr auf Ihre Freigabe.`,
  };
}

/** Follows the number of ticked rows. */
export function ofRows(count: number): Phrase {
  return { en: `of ${count} selected`, de: `von ${count} ausgewählt` };
}

export const ITEM_STATUS: Readonly<Record<ItemStatus, Phrase & { tone: Tone }>> = {
  pending: { tone: "plain", en: "Not approved", de: "Nicht freigegeben" },
  skipped: { tone: "plain", en: "Left out", de: "Ausgelassen" },
  not_started: { tone: "plain", en: "Waiting", de: "Wartet" },
  interrupted: { tone: "warn", en: "Unfinished", de: "Unvollständig" },
  done: { tone: "good", en: "Done", de: "Erledigt" },
  failed: { tone: "bad", en: "Failed", de: "Fehlgeschlagen" },
  unknown: { tone: "warn", en: "Unknown", de: "Unbekannt" },
};

/** What became of a row that is not done, and what a person can do about it. */
export const TROUBLE: Readonly<Partial<Record<ItemStatus, Phrase>>> = {
  not_started: {
    en: "Nothing has been sent for this row yet.",
    de: "Für diese Zeile wurde noch nichts gesendet.",
  },
  interrupted: {
    en: "This row stopped halfway. What has been sent is not sent again.",
    de: "Diese Zeile wurde unterbrochen. Was schon gesendet ist, wird nicht erneut gesendet.",
  },
  failed: {
    en: "This row was not applied, or not in full. Your assistant can explain why and correct it.",
    de: "Diese Zeile wurde nicht oder nicht ganz ausgeführt. Ihr Assistent kann den Grund " +
      "erklären und sie berichtigen.",
  },
  unknown: {
    en: "This change may have taken effect, and is not sent again. Look in sevDesk before you " +
      "ask for it once more.",
    de: "Diese Änderung kann erfolgt sein und wird nicht erneut gesendet. Sehen Sie in sevDesk " +
      "nach, bevor Sie sie noch einmal beauftragen.",
  },
};

/** What stands above a plan that no longer waits. */
export const BANNERS = {
  running: {
    tone: "plain",
    en: "Approved and being applied. This page refreshes itself.",
    de: "Freigegeben, wird ausgeführt. Diese Seite aktualisiert sich selbst.",
  },
  interrupted: {
    tone: "warn",
    en: "Approved, but not finished. Continuing sends nothing twice.",
    de: "Freigegeben, aber nicht abgeschlossen. Beim Fortsetzen wird nichts doppelt gesendet.",
  },
  done: {
    tone: "good",
    en: "Applied. You can go back to the chat and say so.",
    de: "Ausgeführt. Sie können zum Chat zurückkehren und Bescheid geben.",
  },
  failed: {
    tone: "bad",
    en: "Not everything could be applied. Each row says what became of it.",
    de: "Nicht alles ließ sich ausführen. Bei jeder Zeile steht, was aus ihr wurde.",
  },
  unknown: {
    tone: "warn",
    en: "sevDesk gave no clear answer for some rows. Check them there before you try again.",
    de: "Für manche Zeilen kam keine klare Antwort von sevDesk. Prüfen Sie diese dort, bevor " +
      "Sie es erneut versuchen.",
  },
  declined: {
    tone: "plain",
    en: "Declined. Nothing was changed.",
    de: "Abgelehnt. Es wurde nichts geändert.",
  },
  expired: {
    tone: "warn",
    en: "This plan waited for more than a day and has expired. Ask your assistant for a new one.",
    de: "Dieser Plan hat länger als einen Tag gewartet und ist verfallen. Bitten Sie Ihren " +
      "Assistenten um einen neuen.",
  },
} satisfies Record<string, Phrase & { tone: Tone }>;
