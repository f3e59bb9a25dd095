/** What the report may say. Nothing that sevDesk sent is ever copied into it. */
export type Verdict =
  | "holds"
  /** It does not hold, and the server has another way that gives the right answer. */
  | "handled"
  | "BROKEN"
  /** The account has no record that could show it. */
  | "no data"
  | "ok"
  | "FAILED";

export interface Finding {
  subject: string;
  verdict: Verdict;
  note?: string;
}

export function isBad({ verdict }: Finding): boolean {
  return verdict === "BROKEN" || verdict === "FAILED";
}

/** The verdict on one test per record. */
export function allHold(results: readonly boolean[], otherwise: "handled" | "BROKEN"): Verdict {
  if (results.length === 0) return "no data";
  return results.every(Boolean) ? "holds" : otherwise;
}

const CAUSES: readonly [RegExp, string][] = [
  [/Internal error in sevdesk-mcp/, "an internal error"],
  [/is not as documented|is not a list/, "an answer that is not as documented"],
  [/Cannot read all of/, "a list that came incomplete"],
  [/nothing came within|Stopped after/, "a timeout"],
  [/the connection failed/, "no connection"],
];

/** Messages quote names and numbers, so only their kind and the HTTP status are told. */
export function failure(subject: string, error: unknown): Finding {
  const message = error instanceof Error ? error.message : "";
  const status = /\((HTTP [1-5]\d\d)[,)]/.exec(message)?.[1];
  const cause = CAUSES.find(([pattern]) => pattern.test(message))?.[1];
  return { subject, verdict: "FAILED", note: cause ?? status ?? "another error" };
}
