/** The words of a reminder. */
import type { Day } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import { writeDay, writeDecimal, writeMoney } from "../../core/notation.ts";
import type { Phrase } from "../../core/text.ts";
import type { Document } from "../../sevdesk/wire/document.ts";
import type { ReminderLetter } from "../../sevdesk/writes/headers.ts";
import { languageOf } from "../drafts/texts.ts";
import { type Claim, principalOf, totalOf } from "./claim.ts";

const OUTSTANDING: Phrase = { de: "Offener Betrag", en: "Amount outstanding" };

/** The end of the request to pay, in each language, as `letterFor` words it. */
const DEADLINES = [
  / bis zum (?<day>\d\d)\.(?<month>\d\d)\.(?<year>\d{4})\. Sollten Sie inzwischen /,
  / by (?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)\. If you have paid in the meantime/,
];

/** The day by which one of these letters asks for payment. sevDesk may not keep it as a field. */
export function deadlineIn(text: string): Day | undefined {
  const found = DEADLINES.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  return found && `${found.year}-${found.month}-${found.day}`;
}

/** Whether `text` is one of these letters, and states another amount than is open now. */
export function isOutdated(text: string, invoice: Document): boolean {
  return (["de", "en"] as const).some((language) => {
    const label = `\n${OUTSTANDING[language]}: `;
    const open = writeMoney(principalOf(invoice), invoice.currency, language);
    return text.includes(label) && !text.includes(label + open);
  });
}

/** `opening` replaces the first paragraphs. The claim and the deadline always follow. */
export function letterFor(
  invoice: Document,
  claim: Claim,
  deadline: Day,
  opening?: string,
): ReminderLetter {
  const { level, currency, flatFee } = claim;
  const language = languageOf({ title: invoice.title });
  const say = (phrase: Phrase): string => phrase[language];
  const money = (amount: Cents, unit = currency): string => writeMoney(amount, unit, language);
  const day = (value: Day | null): string => writeDay(value ?? "", language);
  const number = invoice.number ?? invoice.id;
  const [dated, due] = [day(invoice.date), day(invoice.dueDate)];
  const total = money(totalOf(claim)) +
    (flatFee && currency !== "EUR" ? ` + ${money(flatFee, "EUR")}` : "");
  const lines = [
    `${say(OUTSTANDING)}: ${money(claim.open)}`,
    ...claim.interest.map(({ from, to, rate, amount }) =>
      `${say({ de: "Verzugszinsen", en: "Default interest" })} ${day(from)} – ${day(to)}, ` +
      `${writeDecimal(rate.toFixed(2), language)} % p. a. (§ 288 BGB): ${money(amount)}`
    ),
    flatFee &&
    `${say({ de: "Verzugspauschale", en: "Flat fee" })} (§ 288 Abs. 5 BGB): ${
      money(flatFee, "EUR")
    }`,
    claim.unknown.length > 0 &&
    say({ de: "Weitere Verzugszinsen bleiben vorbehalten.", en: "Further interest is reserved." }),
  ];
  const paragraphs = [
    opening ?? say({
      de:
        `Sehr geehrte Damen und Herren,\n\nunsere Rechnung ${number} vom ${dated} war am ${due} fällig und ist ` +
        "noch nicht ausgeglichen.",
      en:
        `Dear Sir or Madam,\n\nOur invoice ${number} of ${dated} was due on ${due} and is not yet settled.`,
    }),
    lines.filter(Boolean).join("\n"),
    say({
      de: `Bitte überweisen Sie ${total} bis zum ${day(deadline)}. Sollten Sie inzwischen ` +
        "gezahlt haben, ist dieses Schreiben gegenstandslos.",
      en: `Please transfer ${total} by ${day(deadline)}. If you have paid in the meantime, ` +
        "please disregard this letter.",
    }),
  ];
  const title = say({
    de: `${level === 1 ? "Zahlungserinnerung" : `${level - 1}. Mahnung`} zur Rechnung ${number}`,
    en: `Payment reminder${level === 1 ? "" : ` no. ${level}`} for invoice ${number}`,
  });
  return { level, title, text: paragraphs.join("\n\n"), deadline };
}
