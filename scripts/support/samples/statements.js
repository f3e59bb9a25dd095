/** Writes made-up bank statements. A line is `{ date, amount, name, iban, purpose, valueDate }`. */
import { addDays, germanDay } from "../../../src/core/day.ts";
import { formatMoney, sumOf } from "../../../src/core/money.ts";

export const IBAN = "DE02100100100006820101";

const german = (cents) => formatMoney(cents).replace(".", ",");
const closingOf = (lines, opening) => opening + sumOf(lines, ({ amount }) => amount);

/** `count` different lines, `perDay` on each day. */
export function manyLines(count, { from = "2026-01-01", perDay = 50 } = {}) {
  return Array.from({ length: count }, (_, index) => ({
    date: addDays(from, Math.floor(index / perDay)),
    amount: (index % 3 ? -1 : 2) * (100 + index * 37 % 90_000),
    name: `Beispielfirma ${index % 200} GmbH`,
    purpose: `Rechnung RE-${100_000 + index}`,
  }));
}

export function csvOf(lines, { iban = IBAN, currency = "EUR" } = {}) {
  const rows = lines.map(({ date, valueDate = date, ...line }) => [
    line.account ?? iban,
    germanDay(date),
    germanDay(valueDate),
    line.name,
    line.iban,
    line.purpose,
    german(line.amount),
    line.currency ?? currency,
  ]);
  const header = "Auftragskonto;Buchungstag;Valutadatum;Name;IBAN;Verwendungszweck;Betrag;Waehrung";
  const quote = (cell) => `"${(cell ?? "").replaceAll('"', '""')}"`;
  return ["\ufeff" + header, ...rows.map((row) => row.map(quote).join(";")), ""].join("\r\n");
}

export function mt940Of(lines, { iban = IBAN, opening = 100_000, closing = undefined } = {}) {
  const short = (day) => day.replaceAll("-", "").slice(2);
  const sized = (cents, middle) => (cents < 0 ? "D" : "C") + middle + german(Math.abs(cents));
  const subfields = (first, text, most) =>
    (text.match(/.{1,27}/gu) ?? []).slice(0, most).map((part, n) => `?${first + n}${part}`).join(
      "",
    );
  const entries = lines.flatMap(({ date, valueDate = date, amount, name, iban, purpose }) => [
    `:61:${short(valueDate)}${short(date).slice(2)}${sized(amount, "R")}NTRFNONREF`,
    ...(`:86:166?00UEBERWEISUNG?20EREF+4711${subfields(21, purpose ? `SVWZ+${purpose}` : "", 9)}` +
      `${iban ? `?31${iban}` : ""}${subfields(32, name ?? "", 2)}`).match(/.{1,65}/gu),
  ]);
  const day = `${short(lines.at(-1)?.date ?? "2026-01-01")}EUR`;
  return [
    ":20:STARTUMS",
    `:25:${iban.slice(4, 12)}/${iban.slice(12)}`,
    ":28C:1/1",
    `:60F:${sized(opening, day)}`,
    ...entries,
    `:62F:${sized(closing ?? closingOf(lines, opening), day)}`,
    "-",
    "",
  ].join("\r\n");
}

export function camtOf(lines, { iban = IBAN, currency = "EUR", opening = 100_000, ...more } = {}) {
  const tag = (path, content) =>
    content
      ? path.split("/").reduceRight((inner, name) => `<${name}>${inner}</${name}>`, content)
      : "";
  const text = (value) => value?.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const sized = (cents, unit = currency) =>
    `<Amt Ccy="${unit}">${formatMoney(Math.abs(cents))}</Amt>` +
    tag("CdtDbtInd", cents < 0 ? "DBIT" : "CRDT");
  const balance = (code, cents) => tag("Bal", tag("Tp/CdOrPrtry/Cd", code) + sized(cents));
  const entries = lines.map(({ date, valueDate = date, amount, status = "BOOK", ...line }) => {
    const role = amount < 0 ? "Cdtr" : "Dbtr";
    const party = tag(`${role}/Pty/Nm`, text(line.name)) + tag(`${role}Acct/Id/IBAN`, line.iban);
    const details = tag("RltdPties", party) + tag("RmtInf/Ustrd", text(line.purpose));
    const days = tag("BookgDt/Dt", date) + tag("ValDt/Dt", valueDate);
    const head = sized(amount, line.currency) + tag("Sts/Cd", status) + days;
    return tag("Ntry", head + tag("NtryDtls/TxDtls", details));
  });
  const closing = more.closing ?? closingOf(lines.filter(({ status }) => !status), opening);
  const content = [
    tag("Acct", tag("Id/IBAN", iban) + tag("Ccy", currency)),
    balance("OPBD", opening),
    balance("CLBD", closing),
    ...entries,
  ].join("\n");
  const [type, path] = more.report
    ? ["052", "BkToCstmrAcctRpt/Rpt"]
    : ["053", "BkToCstmrStmt/Stmt"];
  return '\ufeff<?xml version="1.0" encoding="UTF-8"?>\n' +
    `<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.${type}.001.08">` +
    `${tag(path, content)}</Document>\n`;
}
