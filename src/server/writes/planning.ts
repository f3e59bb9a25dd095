/** Has a tool make its plan, and checks what every plan must keep to. */
import { UserError } from "../../core/errors.ts";
import type { Call } from "../../tools/call.ts";
import { MAX_PLAN_ITEMS, type Plan, type PlanItem } from "../../tools/plan.ts";
import type { WriteTool } from "../../tools/tool.ts";
import { parseArguments } from "../arguments.ts";
import type { StoredItem } from "../journal/plans.ts";

const MAX_PLAN_CHARS = 20_000_000;

function repeatedKeys(items: readonly PlanItem<unknown>[]): string[] {
  return [...Map.groupBy(items, ({ key }) => key)].filter(([, same]) => same.length > 1)
    .map(([key]) => `${key} is named more than once; name it once.`);
}

/** The plan as the journal would give it back, with every fault of it among its `problems`. */
export async function makePlan(
  tool: WriteTool,
  args: Record<string, unknown>,
  call: Call,
): Promise<Plan<unknown> & { problems: string[] }> {
  const json = JSON.stringify(await tool.plan(parseArguments(tool.name, tool.input, args), call));
  const plan = JSON.parse(json) as Plan<unknown>;
  const open = plan.items.filter((item) => !item.done).length;
  if (open > MAX_PLAN_ITEMS || json.length > MAX_PLAN_CHARS) {
    throw new UserError(
      `Cannot plan ${tool.name}: it comes to ${open} items of ${json.length} characters, and one ` +
        `plan holds ${MAX_PLAN_ITEMS} items and ${MAX_PLAN_CHARS} characters. Split the request.`,
    );
  }
  return { ...plan, problems: [...plan.problems ?? [], ...repeatedKeys(plan.items)] };
}

/** An item before anyone has decided on it. */
export function proposed(item: PlanItem<unknown>): StoredItem {
  return item.done ? { item, status: "done", outcome: item.done } : { item, status: "pending" };
}
