/** What a write tool hands to the server, and what it gets to apply it with. */
import { orProblem } from "../core/errors.ts";
import type { Json, JsonObject } from "../core/json.ts";
import type { Cents } from "../core/money.ts";
import type { Phrase } from "../core/text.ts";
import { SevdeskError } from "../sevdesk/errors.ts";
import type { ApiAnswer, ApiRequest } from "../sevdesk/request.ts";
import type { Call } from "./call.ts";

export const MAX_PLAN_ITEMS = 200;

/** One row of a plan. A person can untick it, so it must not depend on another row. */
export interface PlanItem<Data> {
  /** Names the item within its plan, the same each time the plan is made. */
  key: string;
  /** Its line in the preview table: a few short cells under camelCase keys. */
  row: JsonObject;
  /** The rest that a bookkeeper would check: positions, recipients, texts. */
  details?: JsonObject;
  changes?: { field: string; old: Json; new: Json }[];
  /** Counts towards the total of its currency, EUR unless given. */
  amount?: { cents: Cents; currency?: string };
  warnings?: Phrase[];
  /** What cannot be undone. */
  irreversible?: Phrase;
  /** Needs approval even under `SEVDESK_CONFIRM=binding`. Always so above tier `write`. */
  binding?: boolean;
  /** Such as `invoice:42` or `numbers:invoice`. Items that share one are applied in order. */
  records: string[];
  /** A receipt to show beside the row: one in the user's files, by name and hash. */
  receipt?: { file: string; sha256: string };
  /** Set when the books already are as wanted: the item is done without approval or request. */
  done?: Outcome;
  /**
   * All that `apply` needs, as plain JSON. It is stored, and approval holds only while planning
   * again gives the same item, so it includes whatever state the approval rests on.
   */
  data: Data;
}

export interface Plan<Data> {
  items: PlanItem<Data>[];
  /** One sentence per invalid item. With any, nothing is applied and the call names them all. */
  problems?: string[];
  warnings?: Phrase[];
  /** Further fields of the result, whatever its status, and of the error for `problems`. */
  extra?: JsonObject;
}

/** What an applied item reports: the record's id and a few facts read back from the books. */
export interface Outcome extends JsonObject {
  id: string | null;
}

/** One request that changes the books. */
export interface Step<Result extends Json> {
  /** Unique within its item. */
  name: string;
  request: ApiRequest;
  /** Picks what later steps need from the answer. The journal keeps it. */
  result(answer: ApiAnswer): Result;
  /**
   * After a lost answer or a crash: reads the books and gives the result if they prove that this
   * very step took effect. Absence proves nothing, so `undefined` makes the item `unknown`.
   */
  prove?(): Promise<Result | undefined>;
  /** How a person finds out whether it happened. */
  check: string;
}

export interface Steps {
  /** For reading live data. It outlives the call that made the plan. */
  call: Call;
  /**
   * Journals the step and sends it, at most once ever. A step that is already done gives its
   * recorded result. A refusal or an unknown outcome throws and ends the item: let it pass.
   */
  run<Result extends Json>(step: Step<Result>): Promise<Result>;
  /** Records what exists so far, for the report if a later step fails. */
  note(facts: Outcome): void;
}

/** Plans each input side by side, and collects the refusals so that all of them are named. */
export async function planEach<Input, Data>(
  inputs: readonly Input[],
  planOne: (input: Input, index: number) => Promise<PlanItem<Data>>,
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
