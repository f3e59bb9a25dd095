/** What a new draft takes from an earlier document. */
import type { Phrase } from "../../core/text.ts";
import type { Draft } from "../../sevdesk/draft.ts";
import { htmlToText } from "../../sevdesk/html.ts";
import { ownTexts } from "./texts.ts";

/** The deal itself, which any document that follows from `draft` shares. */
export function dealOf(draft: Draft): Partial<Draft> {
  const { contactId, language, reference, currency, netPrices, tax, deliveryCountry } = draft;
  return {
    ...{ contactId, language, reference, currency, netPrices, tax, deliveryCountry },
    address: draft.address,
    contactPersonId: draft.contactPersonId,
    costCentreId: draft.costCentreId,
    lines: draft.lines,
    discount: draft.discount,
  };
}

/** The deal with its texts and terms, for another document of the same type. */
export function copyOf(draft: Draft, sameContact: boolean): Partial<Draft> {
  const { title, ...texts } = ownTexts(draft);
  const { paymentDays, skonto, paymentMethodId, eInvoice, number } = draft;
  return {
    ...dealOf(draft),
    ...texts,
    title: number && title?.includes(number) ? undefined : title ?? undefined,
    ...sameContact
      ? { paymentDays, skonto, paymentMethodId, eInvoice }
      // The discount may be the first contact's standing one.
      : { reference: null, discount: undefined },
  };
}

const MONTHS = "januar|january|februar|february|märz|march|april|mai|juni|june|juli|july|august|" +
  "september|oktober|october|november|dezember|december";
const DATED = new RegExp(
  `\\b(${MONTHS})\\b|\\b\\d\\d?[./](\\d\\d?\\.)?20\\d\\d\\b|\\b20\\d\\d-\\d\\d\\b|\\b(KW|Q) ?\\d`,
  "i",
);

const NAMED = /\b(Frau|Herrn?|Hallo|Lieber?|Mrs?\.?|Ms\.?|Hi) \p{Lu}[\p{L}.-]+/u;

function textsOf({ title, headText, footText, lines }: Draft): (string | null)[] {
  const html = [headText, footText].map((text) => htmlToText(text ?? ""));
  return [title, ...html, ...lines.flatMap(({ name, text }) => [name, text])];
}

/** What may no longer be true in `draft`, a copy of `model`. */
export function staleWarnings(draft: Draft, model: Draft): Phrase[] {
  const old = new Set(textsOf(model));
  const sameDays = draft.deliveryDate !== null && draft.deliveryDate === model.deliveryDate;
  const stale = textsOf(draft).map((text) => {
    if (!text || !old.has(text)) return undefined;
    if (model.number && text.includes(model.number)) return model.number;
    if (model.contactId !== draft.contactId) {
      const personal = text.includes(model.contactName) ? model.contactName : NAMED.exec(text)?.[0];
      if (personal) return personal;
    }
    return sameDays ? undefined : DATED.exec(text)?.[0];
  }).find(Boolean);
  return [
    stale !== undefined && {
      en: `A copied text says "${stale}"; check that this still holds.`,
      de: `Ein übernommener Text nennt „${stale}“; bitte prüfen Sie, ob das noch stimmt.`,
    },
    ...addressWarnings(draft, model),
  ].filter((warning) => warning !== false);
}

/** A new document goes to the address on file, which the earlier one may not have used. */
export function addressWarnings(draft: Draft, earlier: Draft): Phrase[] {
  const was = earlier.address.text?.replace(/\s*\n\s*/g, ", ");
  const moved = was && earlier.contactId === draft.contactId &&
    earlier.address.text !== draft.address.text && !was.includes(draft.address.street ?? "\n");
  return !moved ? [] : [{
    en: `It goes to the contact's address on file; the earlier document went to: ${was}.`,
    de: `Der Beleg geht an die hinterlegte Anschrift; der frühere ging an: ${was}.`,
  }];
}

/** Figures in a foot text that somebody wrote do not follow the terms. */
export function termsWarnings(draft: Draft, earlier: Draft): Phrase[] {
  const terms = ({ paymentDays, skonto }: Draft): string =>
    [paymentDays, skonto?.percent, skonto?.days].join();
  const kept = draft.footText === earlier.footText && /\d/.test(htmlToText(draft.footText ?? ""));
  return !kept || terms(draft) === terms(earlier) ? [] : [{
    en: "The payment terms change and the foot text stays; check that they agree.",
    de: "Die Zahlungsbedingungen ändern sich, der Fußtext nicht; bitte prüfen Sie beides.",
  }];
}
