import { orProblem, UserError } from "../core/errors.ts";
import { SevdeskError } from "../sevdesk/errors.ts";

/** Like `orProblem`, but a failure of sevDesk passes: it says nothing about the request. */
export async function orRefusal<T>(work: () => T | Promise<T>): Promise<T | UserError> {
  const result = await orProblem(work);
  if (result instanceof SevdeskError) throw result;
  return result;
}

/** Collects what is wrong with one request, so that a single answer can name all of it. */
export class Problems {
  readonly #action: string;
  readonly #found = new Set<string>();

  /** `action` follows "Cannot", as in "create the invoice". */
  constructor(action: string) {
    this.#action = action;
  }

  add(...problems: string[]): void {
    for (const problem of problems) this.#found.add(problem);
  }

  /** The result of `work`, or `undefined` with its refusal noted. A failure of sevDesk passes. */
  async attempt<T>(work: () => T | Promise<T>, prefix = ""): Promise<T | undefined> {
    const result = await orRefusal(work);
    if (!(result instanceof UserError)) return result;
    this.add(prefix + result.message);
  }

  /** Looks up what was said, if anything was. */
  lookUp<T>(said: string | undefined, find: (said: string) => Promise<T>): Promise<T | undefined> {
    return this.attempt(() => said ? find(said) : undefined);
  }

  /** Ends the request with everything found so far. */
  refuse(...more: string[]): never {
    this.add(...more);
    const gap = this.#found.size > 1 ? "\n- " : " ";
    throw new UserError([`Cannot ${this.#action}:`, ...this.#found].join(gap));
  }

  refuseIfAny(): void {
    if (this.#found.size > 0) this.refuse();
  }
}

/** One result per wish. A refusal stays in its place, so that all of them can be named. */
export type Each<T> = (T | UserError)[];

export function mapEach<T, U>(
  items: Readonly<Each<T>>,
  work: (item: T, index: number) => U | Promise<U>,
): Promise<Each<U>> {
  return Promise.all(
    items.map((item, index) =>
      item instanceof UserError ? item : orRefusal(() => work(item, index))
    ),
  );
}

export function accepted<T>(items: Each<T>): T[] {
  return items.filter((item): item is T => !(item instanceof UserError));
}
