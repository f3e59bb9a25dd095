/** What a route gets and gives. */
import type { Books } from "../books/books.ts";
import type { Behaviour } from "../options.ts";

export type Query = Readonly<Record<string, string>>;
export type Row = Record<string, unknown>;

export interface SimulatedRequest {
  method: string;
  /** Below `/api/v1`. */
  path: string;
  /** Of a repeated key, the last value. */
  query: Query;
  /** Parsed JSON. */
  body?: unknown;
  /** The multipart field `file`. */
  file?: { name: string; bytes: Uint8Array };
}

export type Answer =
  | { objects: unknown; total?: number | null; status?: number }
  | { bytes: Uint8Array<ArrayBuffer>; mime: string };

/** A model that can be listed and read by id. */
export interface Readable {
  model: string;
  list(context: Context): Answer;
  one(context: Context, id: string, embeds: readonly string[]): Row | undefined;
}

/** What outlives a request, beside the books. */
export interface Account {
  books: Books;
  behaviour: Behaviour;
  resources: ReadonlyMap<string, Readable>;
  /** Counts the changes to the books. */
  revision: number;
  /** The text of each PDF as it was last drawn. An edit does not redraw it. */
  rendered: WeakMap<object, string>;
}

export interface Context extends SimulatedRequest {
  account: Account;
  books: Books;
  /** The id in the path. */
  id: string;
}

/** Handlers by `METHOD /Path/{id}`. */
export type Routes = Record<string, (context: Context) => Answer>;

export class Refusal extends Error {
  readonly status: number;
  readonly code: number | null;
  readonly data: unknown;

  constructor(status: number, code: number | null, message: string, data: unknown = []) {
    super(message);
    this.status = status;
    this.code = code;
    this.data = data;
  }
}

export function refuseIf(
  condition: unknown,
  status: number,
  code: number | null,
  message: string,
): void {
  if (condition) throw new Refusal(status, code, message);
}

export function found<T>(row: T | undefined, model: string): T {
  if (row === undefined) throw new Refusal(404, 151, `${model} was not found`);
  return row;
}

export function isOn(value: string | undefined): boolean {
  return value === "true" || value === "1";
}
