import { UserError } from "../core/errors.ts";

interface Failure {
  /** The HTTP status, if an answer came. */
  status?: number;
  /** sevDesk's own error code. */
  code?: number;
  /** No clear answer came: a read may be repeated, and a write may have taken effect. */
  uncertain?: boolean;
  /** How long a 429 asks to wait. */
  retryAfterMs?: number;
}

/** sevDesk refused a request or did not answer it properly. */
export class SevdeskError extends UserError {
  override name = "SevdeskError";
  readonly failure: Failure;

  constructor(message: string, failure: Failure) {
    super(message);
    this.failure = failure;
  }
}

/** Unknown ids give 404, or 400 with "not found". */
export function isNotFound(error: unknown): boolean {
  if (!(error instanceof SevdeskError) || error.failure.uncertain) return false;
  const { status, code } = error.failure;
  return status === 404 || code === 151 || (status === 400 && /not found/i.test(error.message));
}

/** What `reading` gives, or `undefined` if sevDesk has no such record or list. */
export function unlessNotFound<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error: unknown) => {
    if (isNotFound(error)) return undefined;
    throw error;
  });
}
