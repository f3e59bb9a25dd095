/** SWIFT MT940, with the subfields that German banks put into field 86. */
import { calendarDay, type Day, daysBetween } from "../../core/day.ts";
import type { Cents } from "../../core/money.ts";
import { truncate } from "../../core/text.ts";
import { readCents, signed } from "./amounts.ts";
import { fullYear } from "./dates.ts";
import { accountField, joinTexts, nameField, purposeField } from "./fields.ts";
import { faultAt, type Findings, type Section, type StatementLine } from "./statement.ts";

interface Field {
  tag: string;
  line: number;
  rows: string[];
}

const TAG = /^[ \t]*:(2[0158]|28C|25P|6[02][FM]?|6[145]|86|13D?|34F|90[CD]|NS):/i;
/** A time of day that was wrapped at its colon looks like a tag. */
const WRAPPED_TIME = /^:(2[0158]|13):\d\d(\D|$)/;
const END = /^(-\}.*|-[\s\p{Cc}]*|\{\d:.*)$/u;
const ENTRY = /^(\d{6})(\d{4}| {4})?(R?[CD])[A-Z]?(\d+(?:[,.]\d*)?)(?:[NFS].*?)?(?:\/\/(.*))?$/i;
const BALANCE = /^([CD])\d{6}([A-Z]{3})?(\d+(?:[,.]\d*)?)$/i;
/** Field 86 is cut into rows of this width, even inside a word. */
const ROW_WIDTH = 65;
const SUBFIELD_WIDTH = 27;

export function isMt940(text: string): boolean {
  return /(^|@@)[ \t]{0,8}:(60[FM]?:[CD]|61:)\d{6}/im.test(text);
}

function splitFields(text: string): Field[] {
  const fields: Field[] = [];
  let open: Field | undefined;
  // Old banking programs write `@@` for a line break.
  text.split(/\r\n?|\n|@@/).forEach((row, index) => {
    const start = open?.tag === "86" && WRAPPED_TIME.test(row) ? null : TAG.exec(row);
    if (start?.[1]) {
      open = { tag: start[1].toUpperCase(), line: index + 1, rows: [row.slice(start[0].length)] };
      fields.push(open);
    } else if (END.test(row)) open = undefined;
    else if (row.trim()) open?.rows.push(row);
  });
  return fields;
}

function unreadable({ line, tag, rows }: Field): Error {
  const value = truncate(rows[0] ?? "", 60);
  return faultAt(line, `is no valid field ${tag} of MT940: "${value}". Download the file again.`);
}

function readAmount(field: Field, mark: string, digits: string): Cents {
  const cents = readCents(digits.replace(".", ","), "comma");
  if (cents === undefined) throw unreadable(field);
  // `RC` takes a credit back.
  return signed(cents, /^(D|RC)$/i.test(mark));
}

function readBalance(field: Field): { amount: Cents; currency: string | null } {
  const [, mark, currency, digits] = BALANCE.exec(field.rows[0]?.trim() ?? "") ?? [];
  if (!mark || !digits) throw unreadable(field);
  return { amount: readAmount(field, mark, digits), currency: currency?.toUpperCase() ?? null };
}

/** Interest runs on months of 30 days, so banks date entries 30 February. */
function dayIn(year: number, monthDay: string): Day | undefined {
  const [month, day] = [Number(monthDay.slice(0, 2)), Number(monthDay.slice(2))];
  const inFebruary = month === 2 && (day === 29 || day === 30);
  return calendarDay(year, month, day) ??
    (inFebruary ? calendarDay(year, 2, 29) ?? calendarDay(year, 2, 28) : undefined);
}

/** The booking day comes without a year, and may lie across New Year from the value day. */
function bookingDay(valueDate: Day, monthDay: string): Day | undefined {
  const year = Number(valueDate.slice(0, 4));
  return [year, year - 1, year + 1].map((candidate) => dayIn(candidate, monthDay))
    .find((day) => day && Math.abs(daysBetween(valueDate, day)) <= 183);
}

function readEntry(field: Field): StatementLine {
  const [first = "", ...more] = field.rows;
  const [, value, booked, mark, digits, reference] = ENTRY.exec(first.trim()) ?? [];
  const valueDate = value && dayIn(fullYear(value.slice(0, 2)), value.slice(2));
  const date = valueDate && Number(booked) ? bookingDay(valueDate, booked ?? "") : valueDate;
  if (!valueDate || !date || !mark || !digits) throw unreadable(field);
  const amount = readAmount(field, mark, digits);
  const purpose = purposeField(more.join(" "));
  return { date, valueDate, amount, name: null, iban: null, purpose, reference };
}

function unpadded(piece: string, width: number): string {
  return piece.slice(0, width) + piece.slice(width).trimEnd();
}

/** Pieces that fill their width run on into the next; a shorter one ended at a space. */
function unwrap(pieces: readonly string[], width: number): string {
  return pieces.map((piece) => unpadded(piece, width).padEnd(Math.min(piece.length + 1, width)))
    .join("");
}

function readDetails({ rows }: Field, line: StatementLine): Partial<StatementLine> {
  const text = rows.map((row) => unpadded(row, ROW_WIDTH)).join("").trimStart();
  const separator = /^\d{0,3}([?>@~^])\d\d/.exec(text)?.[1];
  if (!separator) {
    const [first = "", ...more] = rows;
    const whole = unwrap([`:86:${first}`, ...more], ROW_WIDTH).slice(4);
    return { purpose: purposeField(joinTexts(line.purpose, whole)) };
  }
  const subfields = text.split(new RegExp(`[\\${separator}](?=\\d\\d)`)).slice(1);
  const pieces = (codes: RegExp): string =>
    unwrap(
      subfields.filter((subfield) => codes.test(subfield)).map((subfield) => subfield.slice(2)),
      SUBFIELD_WIDTH,
    );
  return {
    name: nameField(pieces(/^3[23]/)),
    iban: accountField(pieces(/^38/)) ?? accountField(pieces(/^31/)),
    purpose: purposeField(pieces(/^(2\d|6[0-5])/)) || joinTexts(pieces(/^00/), line.purpose),
  };
}

export function readMt940(text: string, findings: Findings): Section[] {
  const sections: Section[] = [];
  let account: string | null = null;
  let section: Section | undefined;
  let entry: StatementLine | undefined;
  for (const field of splitFields(text)) {
    const kind = field.tag.slice(0, 2);
    if (kind === "86" && entry) Object.assign(entry, readDetails(field, entry));
    else if (kind !== "NS") entry = undefined;
    if (kind === "25") account = nameField(field.rows[0]);
    if (kind === "34") {
      throw faultAt(field.line, "starts an MT942 list of pending lines. Download MT940 instead.");
    }
    if (kind === "60") {
      const { amount, currency } = readBalance(field);
      sections.push(section = { account, currency, opening: amount, lines: [] });
    }
    if (kind === "61") {
      if (section?.account !== account) {
        sections.push(section = { account, currency: null, lines: [] });
      }
      section.lines.push(entry = readEntry(field));
    }
    if (kind === "62" && section) {
      const { amount, currency } = readBalance(field);
      Object.assign(section, { closing: amount, currency: section.currency ?? currency });
      section = undefined;
    }
  }
  if (sections.some(({ closing }) => closing === undefined)) {
    findings.notes.push({
      en: "A statement in the file has no closing balance; the file may be cut off.",
      de: "Einem Auszug in der Datei fehlt der Endsaldo; sie ist vielleicht unvollständig.",
    });
  }
  return sections;
}
