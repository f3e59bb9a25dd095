/** The arguments of prompts: what to offer for them, and how a value enters the text. */
import { addMonths, type Day } from "../../core/day.ts";
import { UserError } from "../../core/errors.ts";
import { formatPeriod, parsePeriod, quarterOf } from "../../core/period.ts";
import { stripHidden } from "../../core/text.ts";
import type { JobPrompt } from "./catalogue.ts";

type Name = JobPrompt["argument"]["name"];

function pastMonths(today: Day): string[] {
  return Array.from({ length: 24 }, (_, back) => addMonths(today, -back - 1).slice(0, 7));
}

function pastQuarters(today: Day): string[] {
  return Array.from({ length: 8 }, (_, back) => addMonths(today, -3 * back - 3))
    .map(quarterOf);
}

/** Values to offer; the first is the default. */
export function promptChoices(name: Name, today: Day): string[] {
  if (name === "month") return pastMonths(today);
  if (name === "period") return [...pastQuarters(today), ...pastMonths(today)];
  return name === "daysOverdue" ? ["14", "7", "30", "60"] : ["."];
}

export function promptValue(name: Name, typed: string | undefined, today: Day): string {
  const value = typed?.trim() || promptChoices(name, today)[0] || "";
  if (name === "folder") return JSON.stringify(stripHidden(value).slice(0, 500));
  if (name !== "daysOverdue") return formatPeriod(parsePeriod(value));
  if (/^\d{1,4}$/.test(value)) return value;
  throw new UserError("daysOverdue must be a number of days, such as 14.");
}
