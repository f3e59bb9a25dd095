/** Composes the mail that carries a document, and has sevDesk send it. */
import { isEmail, stripHidden } from "../../core/text.ts";
import type { FullDocument } from "../../sevdesk/wire/document.ts";
import { type Mail, mailRequest } from "../../sevdesk/writes/actions.ts";
import type { Books } from "../books.ts";
import { readCompany } from "../company.ts";
import { readChannels } from "../contacts/read.ts";
import { invoicingEmail } from "../contacts/recipient.ts";
import { hasXml, isEInvoice } from "../documents/e_invoice_probe.ts";
import { nameOf, rereadDocument } from "../documents/find.ts";
import { languageOf, typeTitle } from "../drafts/texts.ts";
import type { BookSteps } from "../steps.ts";
import { refuse } from "./transition.ts";

/** Stands for the document's number, which a draft gets only when it is finalized. */
const NUMBER = "{number}";

export interface MailWish extends Partial<Omit<Mail, "xml">> {
  attach?: "pdf" | "xml";
}

function standardWords(document: FullDocument, company: string): Pick<Mail, "subject" | "text"> {
  const { type, title, side, details: { headText } } = document;
  const language = languageOf({ title, headText });
  const noun = typeTitle({ type, language, selfBilling: side === "expense" });
  // The title of a reminder tells its level and its invoice.
  const what = type === "reminder" && title ? title : `${noun} ${NUMBER}`;
  const lines = language === "de"
    ? ["Guten Tag,", `im Anhang erhalten Sie: ${what}.`, `Mit freundlichen Grüßen\n${company}`]
    : ["Hello,", `Please find attached: ${what}.`, `Kind regards\n${company}`];
  return { subject: company ? `${what} – ${company}` : what, text: lines.join("\n\n") };
}

/** `mail` with the document's number filled in, and a subject that stays one header line. */
export function withNumber(mail: Mail, number: string | null): Mail {
  const fill = (text: string): string => stripHidden(text.replaceAll(NUMBER, () => number ?? ""));
  return { ...mail, subject: fill(mail.subject).replace(/\s+/g, " "), text: fill(mail.text) };
}

async function recipientOf(books: Books, document: FullDocument): Promise<string> {
  const { contactId, contactName } = document;
  const address = contactId ? await invoicingEmail(books, contactId) : undefined;
  if (address && isEmail(address)) return address;
  const cause = address ? `${JSON.stringify(address)} on file, which is not one` : "no";
  refuse(
    "send",
    document,
    `${contactName ?? "its contact"} has ${cause} e-mail address. Pass one as to, or save one ` +
      "with sevdesk_contact_update",
  );
}

/** The mail for `document`, and those of its recipients that its contact does not have on file. */
export async function composeMail(
  books: Books,
  document: FullDocument,
  wish: MailWish,
): Promise<{ mail: Mail; strangers: string[] }> {
  const [company, channels, to, electronic] = await Promise.all([
    readCompany(books),
    document.contactId ? readChannels(books, document.contactId) : [],
    wish.to ?? recipientOf(books, document),
    wish.attach !== "pdf" && isEInvoice(books, document),
  ]);
  // A plain PDF is no e-invoice in law.
  const xml = electronic ||
    (wish.attach === "xml" && document.kind === "invoice" && await hasXml(books, document.id));
  if (wish.attach === "xml" && !xml) {
    refuse("send", document, "it is no e-invoice, so it has no XML. Leave attach out");
  }
  const standard = standardWords(document, company.name ?? "");
  const { cc = [], bcc = [], subject = standard.subject, text = standard.text } = wish;
  const known = new Set(channels.map(({ value }) => value.toLowerCase()));
  return {
    mail: { to, cc, bcc, subject, text, xml },
    strangers: [to, ...cc, ...bcc].filter((address) => !known.has(address.toLowerCase())),
  };
}

export function wasMailed({ details }: FullDocument): boolean {
  return details.sendType === "VM";
}

/** `planned` is the document as it was approved; it has been finalized since, if need be. */
export async function sendMail(steps: BookSteps, planned: FullDocument, mail: Mail): Promise<void> {
  await steps.run({
    name: "mail",
    request: mailRequest(planned, mail),
    result: () => true,
    // sevDesk keeps no count of mails, so a second one leaves no trace.
    prove: async () =>
      !wasMailed(planned) && wasMailed(await rereadDocument(steps.call, planned)) || undefined,
    check: `Open ${nameOf(planned)} in sevDesk, or ask ${mail.to} whether the mail arrived.`,
  });
}
