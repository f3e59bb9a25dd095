/** What a write tool hands to the server, and what it gets to apply it with. */
import type { BookSteps, Outcome } from "../accounting/steps.ts";
import type { Change } from "../core/changes.ts";
import { orProblem } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import type { Cents } from "../core/money.ts";
import type { Phrase } from "../core/text.ts";
import { SevdeskError } from "../sevdesk/errors.ts";
import type { Call } from "./call.ts";

export type { Outcome, Step } from "../accounting/steps.ts";

export const MAX_PLAN_ITEMS = 200;

/** One row of a plan. A person can untick it, so it must not depend on another row. */
export interface PlanItem<Data> {
  /** Names the item within its plan, the same each time the plan is made. */
  key: string;
  /** Its line in the preview table: a few short cells under camelCase keys. */
  row: JsonObject;
  /** The rest that a bookkeeper would check: positions, recipients, texts. */
  details?: JsonObject;
  changes?: readonly Change[];
  /** Counts towards the total of its currency, EUR unless given. */
  amount?: { cents: Cents; currency?: string };
  warnings?: Phrase[];
  /** What cannot be undone. */
  irreversible?: Phrase;
  /** Needs approval even under `SEVDESK_CONFIRM=binding`. Always so above tier `write`. */
  binding?: boolean;
  /** Such as `invoice:42` or `numbers:invoice`. Items that share one are applied in order. */
  records: string[];
  /** A receipt to show beside the row: one of the user's files, or one that sevDesk holds. */
  receipt?: { file: string; sha256: string } | { fileId: string };
  /** Set when the books already are as wanted: the item is done without approval or request. */
  done?: Outcome;
  /**
   * All that `apply` needs, as plain JSON. It is stored, and approval holds only while planning
   * again gives the same item, so it includes whatever state the approval rests on.
   */
  data: Data;
}

/** What a later plan did to a record: its tool, and the status that it read back. */
export interface LaterChange {
  tool: string;
  recordStatus: string | null;
}

export interface Plan<Data> {
  items: PlanItem<Data>[];
  /** One sentence per invalid item. With any, nothing is applied and the call names them all. */
  problems?: string[];
  warnings?: Phrase[];
  /** Further fields of the result, whatever its status, and of the error for `problems`. */
  extra?: JsonObject;
}

export interface Steps extends BookSteps {
  call: Call;
}

/** Plans each input side by side, and collects the refusals so that all of them are named. */
export async function planEach<Input, Data>(
  inputs: readonly Input[],
  planOne: (input: Input, index: number) => PlanItem<Data> | Promise<PlanItem<Data>>,
): Promise<Plan<Data> & { problems: string[] }> {
  const planned = await Promise.all(
    inputs.map((input, index) => orProblem(() => planOne(input, index))),
  );
  // A failure of sevDesk says nothing about the item.
  const failure = planned.find((item) => item instanceof SevdeskError);
  if (failure) throw failure;
  const position = (index: number): string => inputs.length > 1 ? `Item ${index + 1}: ` : "";
  return {
    items: planned.filter((item): item is PlanItem<Data> => !(item instanceof Error)),
    problems: planned.flatMap((item, index) =>
      item instanceof Error ? [position(index) + item.message] : []
    ),
  };
}
