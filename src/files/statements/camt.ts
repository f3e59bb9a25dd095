/** ISO 20022 account reports (camt.052) and statements (camt.053), of any version. */
import type { Day } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import type { Cents } from "../../core/money.ts";
import { truncate } from "../../core/text.ts";
import { parseXml, type XmlNode } from "../xml.ts";
import { readCents, signed } from "./amounts.ts";
import { splitDate } from "./dates.ts";
import { accountField, joinTexts, nameField, purposeField } from "./fields.ts";
import type { Findings, Section, StatementLine } from "./statement.ts";

const UNBOOKED = ["PDNG", "INFO", "FUTR"];

function fault(where: string, what: string, value: string | undefined): UserError {
  const found = value ? `"${truncate(value, 40)}" as its` : "no";
  return new UserError(`${where} has ${found} ${what}. Download the statement again.`);
}

function readAmount(node: XmlNode, where: string): Cents {
  const digits = node.textAt("Amt");
  const cents = /^[\d.]+$/.test(digits ?? "") ? readCents(digits ?? "", "point") : undefined;
  if (cents === undefined) throw fault(where, "amount", digits);
  // On a reversal too, this is the direction in which the entry itself moves the money.
  const direction = node.textAt("CdtDbtInd")?.toUpperCase();
  if (direction !== "CRDT" && direction !== "DBIT") throw fault(where, "direction", direction);
  return signed(cents, direction === "DBIT");
}

function readDate(entry: XmlNode, path: string, where: string): Day | undefined {
  const text = entry.textAt(`${path}/Dt`, `${path}/DtTm`);
  if (!text) return undefined;
  const day = splitDate(text.replace(/^(.{10})(Z|[+-]\d\d:\d\d)$/, "$1"));
  if (typeof day !== "string") throw fault(where, "date", text);
  return day;
}

function readParty(details: XmlNode, role: string): Pick<StatementLine, "name" | "iban"> {
  const parties = details.first("RltdPties");
  const names = [role, `Ultmt${role}`].flatMap((party) => [`${party}/Nm`, `${party}/Pty/Nm`]);
  return {
    name: nameField(parties?.textAt(...names)),
    iban: accountField(parties?.textAt(`${role}Acct/Id/IBAN`, `${role}Acct/Id/Othr/Id`)),
  };
}

/** A returned payment keeps the roles of the original, so its other party is on the other side. */
function otherParty(
  entry: XmlNode,
  details: XmlNode,
  amount: Cents,
  own: string | null,
): Pick<StatementLine, "name" | "iban"> {
  const [usual, reverse] = amount < 0 ? ["Cdtr", "Dbtr"] : ["Dbtr", "Cdtr"];
  const party = readParty(details, usual);
  const returned = details.first("RtrInf") || /^(true|1)$/i.test(entry.textAt("RvslInd") ?? "");
  if (!returned) return party;
  const opposite = readParty(details, reverse);
  return (opposite.name ?? opposite.iban) && (!own || opposite.iban !== own) ? opposite : party;
}

function remittanceOf(details: XmlNode): string {
  const texts = ["Ustrd", "Strd/CdtrRefInf/Ref", "Strd/RfrdDocInf/Nb", "Strd/AddtlRmtInf"]
    .flatMap((path) => details.all(`RmtInf/${path}`)).map(({ text }) => text);
  return texts.join(" ").trim() ||
    joinTexts(details.textAt("Refs/EndToEndId"), details.textAt("AddtlTxInf"));
}

/** A batch is one movement of the account, and so one line. */
function readEntry(entry: XmlNode, section: Section, where: string): StatementLine {
  const amount = readAmount(entry, where);
  const valueDate = readDate(entry, "ValDt", where);
  const date = readDate(entry, "BookgDt", where) ?? valueDate;
  if (!date) throw fault(where, "date", undefined);
  const details = entry.all("NtryDtls/TxDtls");
  const only = details.length === 1 ? details[0] : undefined;
  const currency = entry.first("Amt")?.attribute("Ccy")?.trim().toUpperCase();
  const written = details.map(remittanceOf).filter(Boolean).join("; ");
  return {
    date,
    valueDate: valueDate ?? date,
    amount,
    ...only ? otherParty(entry, only, amount, section.account) : { name: null, iban: null },
    purpose: purposeField(written || (entry.textAt("AddtlNtryInf") ?? "")),
    currency: currency === section.currency ? undefined : currency,
    reference: entry.textAt("AcctSvcrRef"),
  };
}

/** The pages of a long statement open and close on interim balances. */
function readBalances(report: XmlNode, where: string): Pick<Section, "opening" | "closing"> {
  const typed = (...codes: string[]): XmlNode[] =>
    report.all("Bal").filter((node) => codes.includes(node.textAt("Tp/CdOrPrtry/Cd") ?? ""));
  const interim = typed("ITBD");
  const opening = typed("OPBD", "PRCD")[0] ?? interim.shift();
  const closing = typed("CLBD")[0] ?? interim.pop();
  return {
    opening: opening && readAmount(opening, `the opening balance of ${where}`),
    closing: closing && readAmount(closing, `the closing balance of ${where}`),
  };
}

function readReport(report: XmlNode, where: string, findings: Findings): Section {
  const currency = report.textAt("Acct/Ccy") ??
    report.first("Bal/Amt", "Ntry/Amt")?.attribute("Ccy");
  const account = report.textAt("Acct/Id/IBAN", "Acct/Id/Othr/Id");
  const section: Section = {
    account: accountField(account) ?? nameField(account),
    currency: currency?.trim().toUpperCase() ?? null,
    ...readBalances(report, where),
    lines: [],
  };
  report.all("Ntry").forEach((entry, index) => {
    const place = `entry ${index + 1} of ${where}`;
    const status = entry.textAt("Sts/Cd", "Sts/Prtry", "Sts")?.toUpperCase() ?? "BOOK";
    if (UNBOOKED.includes(status)) findings.leaveOut("pending");
    else if (status === "BOOK") section.lines.push(readEntry(entry, section, place));
    else throw fault(place, "status", status);
  });
  return section;
}

export function readCamt(text: string, findings: Findings): Section[] {
  const root = parseXml(text);
  const reports = [...root.all("BkToCstmrStmt/Stmt"), ...root.all("BkToCstmrAcctRpt/Rpt")];
  if (reports.length === 0) {
    throw new UserError(
      "its XML is no bank statement (camt.052 or camt.053). Download one of those from the bank.",
    );
  }
  return reports.map((report, index) => readReport(report, `statement ${index + 1}`, findings));
}
