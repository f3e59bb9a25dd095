/**
 * A sevDesk simulator behind `fetch`, with the books of a fictional agency. It serves `--demo`, the
 * tests and the benchmarks, and copies the real API's awkward habits on purpose. It shares no code
 * with the client, so that the two cannot agree on a mistake.
 *
 * ```ts
 * import { createSimulator } from "./mod.ts";
 *
 * const sim = createSimulator({ invoices: 0 });
 * const contact = sim.office.addContact({ name: "Beispiel GmbH", email: "post@example.com" });
 * const invoice = sim.office.addInvoice({ contact, positions: [{ quantity: 2, price: 9500 }] });
 * sim.office.pay(invoice, { amount: 10000 });
 * sim.inject({ match: "GET /Invoice", nth: 2, fault: "html_502" });
 * await sim.fetch("http://127.0.0.1/api/v1/Invoice?status=750");
 * ```
 *
 * @module
 */
import { createHash } from "node:crypto";
import { RESOURCES } from "./api/resources/mod.ts";
import type { Injected, Injection } from "./faults.ts";
import { Gateway, type LoggedRequest } from "./gateway.ts";
import type { Ledger } from "./ledger.ts";
import { type Office, openOffice } from "./office.ts";
import type { Behaviour, SimulatorOptions } from "./options.ts";
import { generateLedger } from "./story/mod.ts";

export type { Ledger, SimulatorOptions };

export interface Simulator {
  /** Takes any base URL that ends in `/api/v1`, and honours the abort signal. */
  fetch(url: string, init?: RequestInit): Promise<Response>;
  /**
   * The books. Tests read them, and may edit them; in a list of 3,000 rows or more, only the
   * office may add, delete or re-date a row.
   */
  ledger: Ledger;
  /** Changes the books behind the back of whoever uses the API. */
  office: Office;
  behaviour: Behaviour;
  /** Epoch milliseconds. */
  now(): number;
  /** Every request so far, unless `log` is off. Empty it with `requests.length = 0`. */
  requests: LoggedRequest[];
  /** The most requests that were under way at once. It can be set back to 0. */
  peakInFlight: number;
  /** Spoils or watches chosen requests from now on. */
  inject(injection: Injection): Injected;
  /** A fingerprint of the ledger: it is the same as long as nothing has changed. */
  snapshot(): string;
}

/** The same options and the same day give the same books. */
export function createSimulator(options: SimulatorOptions = {}): Simulator {
  const { now = Date.now } = options;
  const seconds = (): number => Math.floor(now() / 1000);
  const ledger = generateLedger(options, seconds());
  const books = { ledger, now: seconds };
  const behaviour = { ...options };
  const rendered = new WeakMap<object, string>();
  const account = { books, behaviour, resources: RESOURCES, revision: 0, rendered };
  const gateway = new Gateway(account);
  return Object.assign(gateway, {
    fetch: gateway.fetch.bind(gateway),
    ledger,
    office: openOffice(books, () => account.revision++),
    behaviour,
    now,
    inject: (injection: Injection) => gateway.faults.inject(injection),
    snapshot: () => createHash("sha1").update(JSON.stringify(ledger)).digest("hex"),
  });
}
