import type { DocumentKind } from "../../core/toolsets.ts";
import type { Payment } from "../../sevdesk/wire/banking.ts";

/** A map by document. Ids are unique only within a kind, and joining the two would be slow. */
export class ByDocument<V> {
  readonly #kinds = new Map<DocumentKind | undefined, Map<string | undefined, V>>();

  get(kind: DocumentKind | undefined, id: string | undefined): V | undefined {
    return this.#kinds.get(kind)?.get(id);
  }

  set(kind: DocumentKind | undefined, id: string | undefined, value: V): void {
    (this.#kinds.get(kind) ?? this.#kinds.getOrInsert(kind, new Map())).set(id, value);
  }
}

export function indexDocuments<D extends { kind: DocumentKind; id: string }>(
  documents: readonly D[],
): ByDocument<D> {
  const index = new ByDocument<D>();
  for (const document of documents) index.set(document.kind, document.id, document);
  return index;
}

export function groupPayments(log: readonly Payment[]): ByDocument<Payment[]> {
  const groups = new ByDocument<Payment[]>();
  for (const row of log) {
    const group = groups.get(row.kind, row.documentId);
    if (group) group.push(row);
    else groups.set(row.kind, row.documentId, [row]);
  }
  return groups;
}
