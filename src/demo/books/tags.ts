import type { DocumentRef, Ledger } from "../ledger.ts";
import { append, type Books, remove, stamp } from "./books.ts";

type TagRelation = Ledger["tagRelations"][number];

export function isTagOf(relation: TagRelation, { kind, id }: DocumentRef): boolean {
  return relation.document.id === id && relation.document.kind === kind;
}

/** A name is reused whatever its letter case, and tagging twice changes nothing. */
export function tag(books: Books, { kind, id }: DocumentRef, name: string): TagRelation {
  const { tags, tagRelations } = books.ledger;
  const tagId = (tags.find((known) => known.name.toLowerCase() === name.toLowerCase()) ??
    append(tags, { ...stamp(books, "Tag"), name })).id;
  return tagRelations.find((relation) =>
    relation.tagId === tagId && isTagOf(relation, { kind, id })
  ) ??
    append(tagRelations, { ...stamp(books, "TagRelation"), tagId, document: { kind, id } });
}

/** A tag goes with its last use. */
export function untag({ ledger }: Books, doomed: (relation: TagRelation) => boolean): void {
  for (const { tagId } of remove(ledger.tagRelations, doomed)) {
    if (ledger.tagRelations.some((relation) => relation.tagId === tagId)) continue;
    remove(ledger.tags, ({ id }) => id === tagId);
  }
}
