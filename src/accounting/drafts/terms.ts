/** The settings of a draft beside recipient, tax and positions: said, or kept, or the usual. */
import { lowestIdFirst } from "../../core/collections.ts";
import { UserError } from "../../core/errors.ts";
import { toDecimal } from "../../core/money.ts";
import type { Language, Phrase, Warning } from "../../core/text.ts";
import { lastContactPerson } from "../../sevdesk/document_lists.ts";
import type { Discount, Draft } from "../../sevdesk/draft.ts";
import type { Books } from "../books.ts";
import { readCompany } from "../company.ts";
import type { Problems } from "../problems.ts";
import { readTable } from "../reference.ts";
import type { Customer } from "./customer.ts";
import type { Wishes } from "./wishes.ts";

const USUAL_PAYMENT_DAYS = 14;

const DISCOUNT_TEXTS = { de: "Rabatt", en: "Discount" };

const STANDING: Warning = {
  en: "The contact's standing discount is taken off the total.",
  advice: "discountPercent 0 leaves it out.",
  de: "Der beim Kontakt hinterlegte Rabatt wird von der Summe abgezogen.",
};

/** What sevDesk holds as the contact's discount on every invoice, unless another is named. */
export function standingDiscount(
  { discountPercent, discountAmount }: Wishes,
  { discount }: Customer,
  { currency, language }: Pick<Draft, "currency" | "language">,
): { discount: Discount; warning: Phrase } | undefined {
  if (!discount || discountPercent !== undefined || discountAmount !== undefined) return undefined;
  // An amount is in euros.
  if (!discount.isPercent && currency !== "EUR") return undefined;
  return { discount: { ...discount, text: DISCOUNT_TEXTS[language] }, warning: STANDING };
}

export function chooseDiscount(
  { discountPercent, discountAmount }: Wishes,
  base: Discount | null,
  language: Language,
  problems: Problems,
): Discount | null {
  if (discountPercent && discountAmount) {
    problems.add("Pass either discountPercent or discountAmount.");
  }
  if (discountPercent === undefined && discountAmount === undefined) return base;
  const value = discountPercent || toDecimal(discountAmount ?? 0);
  const text = base && base.value > 0 ? base.text : DISCOUNT_TEXTS[language];
  return value ? { value, isPercent: Boolean(discountPercent), text } : null;
}

/** In `base`, `null` is a value to keep and `undefined` one to fill in. */
export async function choosePaymentTerms(
  books: Books,
  wishes: Wishes,
  base: Partial<Draft>,
  customer: Customer | undefined,
  problems: Problems,
): Promise<Pick<Draft, "paymentDays" | "skonto">> {
  const usualDays = customer?.paymentDays || (await readCompany(books)).defaultTimeToPay;
  const { paymentDays: keptDays = usualDays || USUAL_PAYMENT_DAYS } = base;
  const paymentDays = wishes.paymentDays ?? keptDays;
  const usual = customer?.skonto && customer.skonto.days < (paymentDays ?? 0)
    ? customer.skonto
    : null;
  const { skonto: kept = usual } = base;
  const [percent, days] = [wishes.skontoPercent ?? kept?.percent, wishes.skontoDays ?? kept?.days];
  const said = wishes.skontoPercent || wishes.skontoDays;
  if (said && percent !== 0 && !(percent && days)) {
    problems.add("Skonto needs both skontoPercent and skontoDays.");
  }
  if ((said || wishes.paymentDays !== undefined) && percent && days && days > (paymentDays ?? 0)) {
    problems.add(
      `Skonto runs for ${days} days, but payment is due after ${paymentDays ?? 0}; ` +
        "change skontoDays or paymentDays, or pass skontoPercent 0.",
    );
  }
  return { paymentDays, skonto: percent ? { percent, days: days ?? 0 } : null };
}

/** sevDesk does not tell whose token this is, so among several users the choice is pointed out. */
export async function usualContactPerson(
  books: Books,
  contactId: string | null,
): Promise<{ id: string; warning?: Warning }> {
  const users = (await readTable(books, "users")).toSorted(lowestIdFirst);
  const last = users.length > 1 && contactId
    ? await lastContactPerson(books.api, contactId)
    : undefined;
  const user = users.find(({ id }) => id === last) ?? users[0];
  if (!user) throw new UserError("sevDesk names no user for this token; check the token's user.");
  const { id, name } = user;
  if (users.length === 1 || id === last) return { id };
  return {
    id,
    warning: {
      en: `The company has several users, and ${name} is named as the contact person.`,
      advice: "Pass contactPerson for another.",
      de: `Die Firma hat mehrere Benutzer; als Kontaktperson ist ${name} eingetragen.`,
    },
  };
}
