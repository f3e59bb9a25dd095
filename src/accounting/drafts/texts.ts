/** The title and texts of a draft, where nobody gave any. */
import { decimalComma } from "../../core/notation.ts";
import type { Language } from "../../core/text.ts";
import type { Draft } from "../../sevdesk/draft.ts";
import { htmlToText, textToHtml } from "../../sevdesk/html.ts";
import type { DocumentType } from "../../sevdesk/kinds.ts";
import type { Wishes } from "./wishes.ts";

type Texts = Pick<Draft, "title" | "headText" | "footText">;
type Worded = Pick<
  Draft,
  "kind" | "type" | "number" | "language" | "paymentDays" | "skonto" | "selfBilling"
>;

/** Each has a title and an opening sentence. */
type Wording = Readonly<Record<Language, readonly [string, string]>>;

const INVOICE: Wording = {
  de: ["Rechnung", "wir berechnen Ihnen die folgenden Leistungen:"],
  en: ["Invoice", "We are billing you for the following:"],
};

/** In VAT law only self-billing is a "Gutschrift", so a refund has another title. */
const SELF_BILLED: Wording = {
  de: ["Gutschrift", "wir schreiben Ihnen für Ihre Leistungen gut:"],
  en: ["Self-billing invoice (Gutschrift)", "We credit you for the following services:"],
};

const WORDINGS: Readonly<Partial<Record<DocumentType, Wording>>> = {
  cancellation: {
    de: ["Stornorechnung", "wir stornieren die folgenden Positionen:"],
    en: ["Cancellation invoice", "We are cancelling the following:"],
  },
  advance: {
    de: ["Abschlagsrechnung", "wir berechnen Ihnen den vereinbarten Abschlag:"],
    en: ["Advance invoice", "We are billing you for the agreed advance:"],
  },
  partial: {
    de: ["Teilrechnung", "wir berechnen Ihnen die folgende Teilleistung:"],
    en: ["Partial invoice", "We are billing you for the following part of the order:"],
  },
  credit_note: {
    de: ["Rechnungskorrektur", "wir mindern unsere Rechnung um die folgenden Positionen:"],
    en: ["Credit note", "We are reducing our invoice by the following:"],
  },
  offer: {
    de: ["Angebot", "gern bieten wir Ihnen an:"],
    en: ["Offer", "We are pleased to offer you the following:"],
  },
  confirmation: {
    de: ["Auftragsbestätigung", "vielen Dank für Ihren Auftrag, den wir wie folgt bestätigen:"],
    en: ["Order confirmation", "Thank you for your order, which we confirm as follows:"],
  },
  delivery_note: {
    de: ["Lieferschein", "wir liefern Ihnen:"],
    en: ["Delivery note", "We are delivering the following:"],
  },
};

const GREETING = { de: "Sehr geehrte Damen und Herren,", en: "Dear Sir or Madam," };

/** Counted in days and not dated, so that they hold for a template and for a copy. */
function paymentTerms({ language, paymentDays: days, skonto }: Worded): string {
  const terms = language === "de"
    ? [
      days ? `Zahlbar innerhalb von ${days} Tagen ohne Abzug.` : "Zahlbar sofort ohne Abzug.",
      skonto && `Bei Zahlung innerhalb von ${skonto.days} Tagen gewähren wir ` +
        `${decimalComma(skonto.percent)} % Skonto.`,
    ]
    : [
      days ? `Payable within ${days} days without deduction.` : "Payable on receipt.",
      skonto && `You may deduct a discount of ${skonto.percent} % if you pay within ` +
        `${skonto.days} days.`,
    ];
  return terms.filter(Boolean).join(" ");
}

type Typed = Pick<Worded, "type" | "language"> & { selfBilling?: Worded["selfBilling"] | boolean };

function wordingOf({ type, language, selfBilling }: Typed): Wording[Language] {
  return (selfBilling ? SELF_BILLED : WORDINGS[type] ?? INVOICE)[language];
}

/** What a customer calls a document of this type. */
export function typeTitle(document: Typed): string {
  return wordingOf(document)[0];
}

function defaultTexts(draft: Worded): Texts {
  const { kind, number, language } = draft;
  const [title, opening] = wordingOf(draft);
  return {
    // An invoice gets its number only when it is finalized.
    title: kind !== "invoice" && number ? `${title} ${number}` : title,
    headText: textToHtml(`${GREETING[language]}\n\n${opening}`),
    footText: kind === "invoice" ? textToHtml(paymentTerms(draft)) : null,
  };
}

/** The texts that somebody wrote. The others are filled in anew, to follow the terms. */
export function ownTexts(draft: Draft): Record<keyof Texts, string | null | undefined> {
  const filled = defaultTexts(draft);
  const own = (key: keyof Texts): string | null | undefined =>
    draft[key] === filled[key] ? undefined : draft[key];
  return { title: own("title"), headText: own("headText"), footText: own("footText") };
}

/** What was said, escaped; else what `base` has, with its markup; else the default. */
export function chooseTexts(draft: Worded, wishes: Wishes, base: Partial<Texts>): Texts {
  const filled = defaultTexts(draft);
  const html = (key: "headText" | "footText"): string | null => {
    const [wish, kept = filled[key]] = [wishes[key], base[key]];
    // The old text may come back as it was shown, with or without its markup.
    return wish === undefined || [kept, htmlToText(kept ?? "")].includes(wish)
      ? kept
      : textToHtml(wish, kept ?? "") || null;
  };
  const { title = filled.title } = base;
  return { title: wishes.title ?? title, headText: html("headText"), footText: html("footText") };
}

/** sevDesk does not tell a document's language, so its own words must. */
export function languageOf({ title, headText }: Partial<Texts>): Language {
  const english = /\b(invoice|offer|quot(e|ation)|credit note|order|delivery note|reminder)\b/i;
  return english.test(title ?? "") || /^Dear\b/.test(htmlToText(headText ?? "")) ? "en" : "de";
}

/** `draft` with its reserved number, which a title that was filled in shows. */
export function withNumber(draft: Draft, number: string): Draft {
  const numbered = { ...draft, number };
  return { ...numbered, title: ownTexts(draft).title ?? defaultTexts(numbered).title };
}
