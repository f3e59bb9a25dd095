import type { JsonObject } from "../core/json.ts";

export type Method = "GET" | "POST" | "PUT" | "DELETE";

/** Query values; an `undefined` one is left out. */
export type Query = Readonly<Record<string, string | number | boolean | undefined>>;

export interface ApiRequest {
  method: Method;
  /** Below the base URL, such as `/Invoice/42/sendBy`. */
  path: string;
  query?: Query;
  body?: JsonObject;
  /** Sent as the multipart field `file`, in place of a body. */
  file?: File;
}

export interface ApiAnswer {
  /** What sevDesk wraps in `objects`; for a file that came as raw bytes, a `Blob`. */
  objects: unknown;
  /** The size of the whole list, when it was asked for and sevDesk gave it. */
  total: number | null;
}

/** sevDesk, as one call may use it: bound to that call's tier and abort signal. */
export interface Api {
  get(path: string, query?: Query): Promise<ApiAnswer>;
  send(request: ApiRequest): Promise<ApiAnswer>;
  /** Into how many pages the rest of a list is best cut, given what else is being read. */
  pagesFor?(rows: number): Promise<number>;
}

/** How a body points at another record. */
export function ref(objectName: string, id: string | number): JsonObject {
  return { id: Number(id), objectName };
}

/** How a query points at another record. sevDesk drops the filter unless both keys are there. */
export function refFilter(key: string, objectName: string, id: string | undefined): Query {
  return id === undefined ? {} : { [`${key}[id]`]: id, [`${key}[objectName]`]: objectName };
}

export function refIfAny(objectName: string, id: string | number | null): JsonObject | undefined {
  return id === null ? undefined : ref(objectName, id);
}
