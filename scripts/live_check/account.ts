/** What the assumptions are tested on. Each list is read once, and only its first page. */
import * as z from "zod";
import { isObject } from "../../src/core/json.ts";
import type { DocumentKind } from "../../src/core/toolsets.ts";
import { KINDS } from "../../src/sevdesk/kinds.ts";
import { type List, readAll, readPage } from "../../src/sevdesk/lists.ts";
import type { Identified, Page } from "../../src/sevdesk/offsets.ts";
import type { Api, Query } from "../../src/sevdesk/request.ts";
import { type Payment, paymentSchema } from "../../src/sevdesk/wire/banking.ts";
import { type Document, documentSchemas } from "../../src/sevdesk/wire/document.ts";
import * as wire from "../../src/sevdesk/wire/values.ts";
import type { Verdict } from "./finding.ts";
import type { Traffic } from "./guard.ts";

export interface Assumption {
  /** `docs/live-check.md` explains it under this name. */
  name: string;
  test(account: Account): Promise<Verdict>;
}

export const PAYMENT_LOG: List<Payment> = {
  path: "/CheckAccountTransactionLog",
  schema: paymentSchema,
};

const rawRow = z.looseObject({ id: wire.id });

export function documentsOf(kind: DocumentKind, query: Query = {}): List<Document> {
  return { path: `/${KINDS[kind].model}`, query, schema: documentSchemas[kind] };
}

/** Whether a reference came with more than its id and model. */
export function isEmbedded(reference: unknown): boolean {
  return isObject(reference) && Object.keys(reference).length > 2;
}

export class Account {
  readonly #pages = new Map<string, Promise<Page<Identified>>>();
  #log: Promise<Payment[]> | undefined;

  /** `stranger` has a token that belongs to nobody. */
  constructor(readonly api: Api, readonly stranger: Api, readonly traffic: Traffic) {}

  page<T extends Identified>(list: List<T>): Promise<Page<T>> {
    const key = JSON.stringify([list.path, list.query, list.schema === rawRow as unknown]);
    return this.#pages.getOrInsertComputed(key, () => readPage(this.api, list)) as Promise<Page<T>>;
  }

  async documents(kind: DocumentKind, query?: Query): Promise<Document[]> {
    return (await this.page(documentsOf(kind, query))).rows;
  }

  /** Rows as sevDesk sends them. */
  async raw(path: string, query: Query = {}): Promise<z.output<typeof rawRow>[]> {
    return (await this.page({ path, query, schema: rawRow })).rows;
  }

  /** All of the payment log. */
  log(): Promise<Payment[]> {
    return this.#log ??= readAll(this.api, PAYMENT_LOG);
  }
}
