/** Checks the statements of one file against their balances and against each other. */
import { byKey } from "../../core/collections.ts";
import { sumOf } from "../../core/money.ts";
import type { Findings, Section } from "./statement.ts";

const accountKey = ({ account, currency }: Section): string => JSON.stringify([account, currency]);

function checkOwnBalances(section: Section, findings: Findings): void {
  const { account, opening, closing, lines } = section;
  if (opening === undefined || closing === undefined) return;
  const date = lines.reduce((last, line) => line.date > last ? line.date : last, "") || null;
  const computed = opening + sumOf(lines, (line) => line.amount);
  findings.checkBalance({ account, date, stated: closing, computed });
}

/**
 * Downloads that were joined or zipped together can overlap. A statement that starts where the
 * last one ended is all new; of any other, the lines that came before are left out.
 */
function withoutRepeats(sections: readonly Section[], findings: Findings): Section[] {
  if (sections.length === 1) return [...sections];
  const seen = new Map<string, number>();
  return sections.map((section, index) => {
    const { opening, closing } = section;
    const follows = opening !== undefined && opening !== closing &&
      opening === sections[index - 1]?.closing;
    const copies = Map.groupBy(section.lines, (line) => JSON.stringify(line));
    const repeats = new Set([...copies].flatMap(([key, equal]) => {
      const earlier = seen.get(key) ?? 0;
      const repeated = follows ? [] : equal.slice(0, earlier);
      seen.set(key, earlier + equal.length - repeated.length);
      return repeated;
    }));
    repeats.forEach(() => findings.leaveOut("repeated"));
    return { ...section, lines: section.lines.filter((line) => !repeats.has(line)) };
  });
}

/** A statement that opens on no other's closing balance, though one lies before it, shows a gap. */
function checkGaps(sections: readonly Section[], findings: Findings): void {
  const known = new Set(sections.map(({ closing }) => closing));
  const dated = sections.flatMap((section) =>
    section.lines[0] ? [{ ...section, date: section.lines[0].date }] : []
  ).sort(byKey(({ date }) => date));
  dated.forEach(({ account, date, opening }, index) => {
    const before = dated[index - 1];
    if (before?.closing === undefined || opening === undefined || known.has(opening)) return;
    if (before.opening === opening) return;
    findings.checkBalance({ account, date, stated: opening, computed: before.closing });
  });
}

export function checkSequence(sections: readonly Section[], findings: Findings): Section[] {
  for (const section of sections) checkOwnBalances(section, findings);
  return [...Map.groupBy(sections, accountKey).values()].flatMap((ofAccount) => {
    checkGaps(ofAccount, findings);
    return withoutRepeats(ofAccount, findings);
  });
}
