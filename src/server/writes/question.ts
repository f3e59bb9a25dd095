/** A plan as plain text, for a person who is asked within a call. */
import type { JsonObject } from "../../core/json.ts";
import { render } from "../../core/render.ts";
import type { PlanContent } from "../journal/plans.ts";
import { cleanResult, MAX_RESULT_CHARS } from "../result.ts";
import { type Depth, previewOf, warningsOf } from "./preview.ts";

/** Every row and warning is in it, as the person approves what they see. */
export function questionOf(action: string, plan: PlanContent, secrets: readonly string[]): string {
  const show = (depth: Depth, parts: JsonObject[], notes: string[] = []): string => {
    const warnings = [...warningsOf(plan), ...notes];
    return [previewOf(action, plan, depth), ...parts, warnings.length > 0 ? { warnings } : {}]
      .map((part) => render(cleanResult(part, secrets))).filter(Boolean).join("\n\n");
  };
  const [only, ...others] = plan.items.map(({ item }) => item);
  // One item reads better field by field than as a table of one long line.
  const whole = only && others.length === 0
    ? show("none", [only.row, { changes: only.changes }, only.details ?? {}])
    : show("details", []);
  if (whole.length <= MAX_RESULT_CHARS) return whole;
  return show("rows", [], ["The details of each row are too long for a form."]);
}
