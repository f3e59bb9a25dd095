/** How an approved item changes the books. The server journals and sends; this is its face. */
import type { Json, JsonObject } from "../core/json.ts";
import type { ApiAnswer, ApiRequest } from "../sevdesk/request.ts";
import type { Books } from "./books.ts";

/** What an applied item reports: the record's id and a few facts read back from the books. */
export interface Outcome extends JsonObject {
  id: string | null;
}

/** One request that changes the books. */
export interface Step<Result extends Json> {
  /** Unique within its item. */
  name: string;
  request: ApiRequest;
  /** Runs just before the request is sent, and throws if the books no longer allow it. */
  before?(): Promise<void>;
  /** Picks what later steps need from the answer. The journal keeps it. */
  result(answer: ApiAnswer): Result;
  /**
   * After a lost answer or a crash: reads the books and gives the result if they prove that this
   * very step took effect. Absence proves nothing, so `undefined` makes the item `unknown`.
   * `isTaken` tells the records that other steps have made, which may look just the same.
   */
  prove?(isTaken: (id: string) => boolean): Promise<Result | undefined>;
  /** How a person finds out whether it happened. */
  check: string;
}

export interface BookSteps {
  /** For reading live data. It outlives the call that made the plan. */
  call: Books;
  /**
   * Journals the step and sends it, at most once ever. A step that is already done gives its
   * recorded result. A refusal or an unknown outcome throws and ends the item: let it pass.
   */
  run<Result extends Json>(step: Step<Result>): Promise<Result>;
  /** Records what exists so far, for the report if a later step fails. */
  note(facts: Outcome): void;
}
