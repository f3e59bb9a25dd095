/** Some card issuers list charges as positive amounts, and nothing in such a file says so. */
import type { Warning } from "../../core/text.ts";
import { signed } from "../../files/statements/amounts.ts";
import type { Statement } from "../../files/statements/statement.ts";

/** A card is paid off once for many charges. Fewer lines show no pattern. */
const FEW_LINES = 5;
const MOSTLY = 0.75;

export function withInvertedSigns(statement: Statement): Statement {
  const sections = statement.sections.map((section) => ({
    ...section,
    lines: section.lines.map((line) => ({ ...line, amount: signed(line.amount, true) })),
  }));
  return { ...statement, sections };
}

export function signWarnings({ format, sections, balancesChecked }: Statement): Warning[] {
  const lines = sections.flatMap((section) => section.lines);
  const incoming = lines.filter(({ amount }) => amount > 0).length;
  const unproven = format === "csv" && balancesChecked === 0;
  if (!unproven || lines.length < FEW_LINES || incoming < lines.length * MOSTLY) return [];
  return [{
    en: `${incoming} of ${lines.length} lines count as money that came in.`,
    advice: "If they are the charges of a credit card, pass invertSigns.",
    de: `${incoming} von ${lines.length} Umsätzen gelten als Eingänge. Sind es Belastungen einer ` +
      "Kreditkarte, stimmen die Vorzeichen nicht.",
  }];
}
