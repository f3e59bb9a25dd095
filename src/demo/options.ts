import type { DocumentKind } from "../core/toolsets.ts";

/** What an answer costs: a round trip, and time for each row of a list. */
export interface Latency {
  delayMs?: number;
  perRowMs?: number;
}

/** How the API behaves. It is read on each request, so it can be changed midway. */
export interface Behaviour extends Latency {
  /** If set, any other token gets 401. */
  token?: string;
  /** Where `embed=positions` works. By default on invoices and orders only. */
  embedPositions?: Partial<Record<DocumentKind, boolean>>;
  /** Query filters to drop without a word, such as `status`, `contact` or `startDate`. */
  ignoreFilters?: readonly string[];
  /** `null`: lists never tell their size. */
  total?: null;
  /** `false` keeps no log of requests. */
  log?: boolean;
  /**
   * Only the API and the office change the books, so what a filter selects is kept until they do.
   * Otherwise eight scans of a long list take longer than the delay that they are part of.
   */
  keepSelections?: boolean;
}

export interface SimulatorOptions extends Behaviour {
  seed?: number;
  /**
   * 0 for an empty account, or 50 to 50,000; default 200. The books get about as many invoices, as
   * many vouchers and twice as many bank lines, over the two years up to today.
   */
  invoices?: number;
  /** Epoch milliseconds. */
  now?: () => number;
  /** The company's name. */
  name?: string;
  /** A migrated company changed from bookkeeping 1.0 to 2.0 a year ago. */
  system?: "2.0" | "1.0" | "migrated";
  smallBusiness?: boolean;
  lockOnFinalize?: boolean;
  /** How many users the account has; default 1. */
  users?: number;
}
