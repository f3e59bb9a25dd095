/** A plan as plain text, for a person who is asked within a call. */
import { render } from "../../core/render.ts";
import type { PlanContent } from "../journal/plans.ts";
import { cleanResult } from "../result.ts";
import { previewOf, warningsOf } from "./preview.ts";

/** Room for a full plan of ordinary rows with their details. */
const MAX_FORM_CHARS = 400_000;

/** The person approves what they see, so it is the whole plan or, past the limit, `undefined`. */
export function questionOf(
  action: string,
  plan: PlanContent,
  secrets: readonly string[],
): string | undefined {
  const { items, ...summary } = previewOf(action, plan, "details");
  const warnings = warningsOf(plan, ({ en }) => en);
  const [only, ...others] = plan.items.map(({ item }) => item);
  // One item reads better field by field than as a table of one long line.
  const rows = only && others.length === 0
    ? [only.row, { changes: only.changes }, only.details ?? {}]
    : [{ items }];
  // Warnings come first, as a client may show only the top of a long text.
  const text = [summary, warnings.length > 0 ? { warnings } : {}, ...rows]
    .map((part) => render(cleanResult(part, secrets))).filter(Boolean).join("\n\n");
  return text.length <= MAX_FORM_CHARS ? text : undefined;
}
