/** Reads, adds and removes the tags of documents. */
import type { DocumentKind } from "../../core/toolsets.ts";
import { KINDS } from "../../sevdesk/kinds.ts";
import { readAll } from "../../sevdesk/lists.ts";
import { refFilter } from "../../sevdesk/request.ts";
import { TAG_RELATIONS } from "../../sevdesk/resources.ts";
import type { TagRelation } from "../../sevdesk/wire/reference.ts";
import { tagRequest, untagRequest } from "../../sevdesk/writes/tags.ts";
import { afresh, type Books } from "../books.ts";
import { tableLookup } from "../reference.ts";
import type { BookSteps } from "../steps.ts";

interface Target {
  kind: DocumentKind;
  id: string;
}

/** `id` is that of the link between tag and document. */
interface Tagging {
  id: string;
  name: string;
}

export interface TagChanges {
  add: string[];
  remove: Tagging[];
}

/** The links between tags and documents of `kind`: those of one tag, or of one document. */
export async function readTagRelations(
  books: Pick<Books, "api">,
  kind: DocumentKind,
  { tagId, documentId }: { tagId?: string; documentId?: string },
): Promise<TagRelation[]> {
  const { model } = KINDS[kind];
  const query = { ...refFilter("tag", "Tag", tagId), ...refFilter("object", model, documentId) };
  const rows = await readAll(books.api, { ...TAG_RELATIONS, query });
  return rows.filter(({ tag, object }) =>
    object?.objectName === model && (!tagId || tag === tagId) &&
    (!documentId || object.id === documentId)
  );
}

/** By name. */
export async function readTags(books: Books, { kind, id }: Target): Promise<Tagging[]> {
  const relations = await readTagRelations(books, kind, { documentId: id });
  const tagOf = relations.length > 0 ? await tableLookup(books, "tags") : undefined;
  return relations.map((link) => ({ id: link.id, name: tagOf?.(link.tag)?.name ?? "" }))
    .sort((a, b) => a.name.localeCompare(b.name, "de"));
}

/** sevDesk tells tags apart by their letters, but not by their case. */
export function includesTag(names: readonly string[], name: string): boolean {
  return names.some((known) => known.toLowerCase() === name.toLowerCase());
}

/** Leaves out what is already so. */
export function tagChanges(
  held: readonly Tagging[],
  add: readonly string[],
  remove: readonly string[],
): TagChanges {
  const names = held.map(({ name }) => name);
  return {
    add: add.filter((name, index) => !includesTag([...names, ...add.slice(0, index)], name)),
    remove: held.filter(({ name }) => includesTag(remove, name)),
  };
}

export async function applyTagChanges(
  steps: BookSteps,
  target: Target,
  { add, remove }: TagChanges,
): Promise<void> {
  const read = (): Promise<Tagging[]> => readTags(afresh(steps.call), target);
  const check = "Look at its tags with sevdesk_document_get.";
  for (const name of add) {
    await steps.run({
      name: `tag ${name}`,
      request: tagRequest(target.kind, target.id, name),
      result: () => true,
      prove: async () => includesTag((await read()).map((tag) => tag.name), name) || undefined,
      check,
    });
  }
  for (const { id } of remove) {
    await steps.run({
      name: `untag ${id}`,
      request: untagRequest(id),
      result: () => true,
      prove: async () => (await read()).every((tag) => tag.id !== id) || undefined,
      check,
    });
  }
}
