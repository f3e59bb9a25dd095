import { INTERVALS } from "../../sevdesk/draft.ts";
import { codeOf } from "../../sevdesk/kinds.ts";
import type { Document } from "../../sevdesk/wire/document.ts";

/** Its word where it has one. sevDesk spells a month `P1M`, `P0Y1M` or `P0Y1M0W`. */
function intervalWord(duration: string | null | undefined): string | undefined {
  const plain = duration?.replace(/(?<!\d)0[YMWD]/g, "");
  return codeOf(INTERVALS, plain ?? "") ?? plain;
}

/** When a template's documents come, under the names that the tools take. */
export function timingOf(
  { recurrence }: Document,
): Record<"repeat" | "nextDate" | "repeatUntil", string | undefined> {
  return {
    repeat: intervalWord(recurrence?.interval),
    nextDate: recurrence?.next ?? undefined,
    repeatUntil: recurrence?.end ?? undefined,
  };
}
