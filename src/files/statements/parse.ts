/** Reads a bank statement of any format, which its content tells, not its name. */
import { ensureString } from "ensure-string";
import { unzipSync } from "fflate";
import { UserError } from "../../core/errors.ts";
import { LIMITS, MB } from "../limits.ts";
import { readCamt } from "./camt.ts";
import { readCsv } from "./csv/read.ts";
import { isMt940, readMt940 } from "./mt940.ts";
import { checkSequence } from "./sequence.ts";
import { Findings, type Section, type Spelling, type Statement } from "./statement.ts";

type Content = Pick<Statement, "format" | "sections">;

const MAX_ZIP_FILES = 2000;
const FORMATS = "Download the statement from the bank as CAMT, MT940 or CSV.";

function startsWith(bytes: Uint8Array, magic: string): boolean {
  return [...magic].every((letter, index) => bytes[index] === letter.charCodeAt(0));
}

function readText(bytes: Uint8Array, spelling: Spelling, findings: Findings): Content {
  if (bytes.length === 0) throw new UserError(`it is empty. ${FORMATS}`);
  if (startsWith(bytes, "%PDF")) throw new UserError(`it is a PDF. ${FORMATS}`);
  if (startsWith(bytes, "\xd0\xcf\x11\xe0")) {
    throw new UserError("it is a workbook. Save it as CSV.");
  }
  const text = ensureString(bytes);
  if (text.slice(0, 4).includes("\0")) {
    throw new UserError("it is no text, or UTF-16 without a byte order mark. Save it as UTF-8.");
  }
  if (/^\s*</.test(text)) return { format: "camt", sections: readCamt(text, findings) };
  if (isMt940(text)) return { format: "mt940", sections: readMt940(text, findings) };
  return { format: "csv", sections: readCsv(text, spelling, findings) };
}

function unpack(bytes: Uint8Array): [string, Uint8Array][] {
  let [count, unpacked] = [0, 0];
  try {
    return Object.entries(unzipSync(bytes, {
      filter({ name, size, originalSize }) {
        if (name === "[Content_Types].xml" || name === "mimetype") {
          throw new UserError("it is a workbook or an office document. Save it as CSV.");
        }
        unpacked += Math.max(size, originalSize);
        if (++count > MAX_ZIP_FILES || unpacked > LIMITS.unpackedBytes) {
          throw new UserError(
            `it unpacks to more than the limit of ${MAX_ZIP_FILES} files or ` +
              `${LIMITS.unpackedBytes / MB} MB. Download a shorter period.`,
          );
        }
        return !/(^|\/)(\.|__MACOSX\/|$)/.test(name);
      },
    })).sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError("it is a broken or encrypted ZIP. Unpack it and import its files.");
  }
}

/** Banks deliver CAMT as a ZIP with one file for each day. */
function readZip(bytes: Uint8Array, spelling: Spelling, findings: Findings): Content {
  let format: Content["format"] | undefined;
  const sections = unpack(bytes).flatMap(([name, content]): Section[] => {
    try {
      const read = readText(content, spelling, findings);
      if ((format ??= read.format) === read.format) return read.sections;
      throw new UserError("it is of another format than the files before. Import each by itself.");
    } catch (error) {
      throw error instanceof UserError ? new UserError(`in ${name}, ${error.message}`) : error;
    }
  });
  if (!format) throw new UserError(`it is an empty ZIP. ${FORMATS}`);
  return { format, sections };
}

export function parse(bytes: Uint8Array, spelling: Spelling = {}): Statement {
  const findings = new Findings();
  const read = startsWith(bytes, "PK\x03\x04") ? readZip : readText;
  const { format, sections } = read(bytes, spelling, findings);
  return { format, sections: checkSequence(sections, findings), ...findings };
}
