import type { InputRequiredResult } from "@modelcontextprotocol/server";

interface Question {
  /** The preview, as plain text. */
  text: string;
  /** Must come back with an answer that arrives in a later call. */
  ticket: string;
  /** Aborts when the question is void. */
  signal: AbortSignal;
}

/** A way to put a plan to the person from within a call. Without one, the page does it. */
export interface Asker {
  /** How the journal names it. */
  via: string;
  /** The answer that this call brings to an earlier question. Nothing about it is checked yet. */
  answer?: { ticket: string; approved: boolean };
  /** The answer, `undefined` if none came, or a result that carries the question to the client. */
  ask(question: Question): Promise<boolean | undefined | InputRequiredResult>;
}
