import type { DocumentKind } from "../core/toolsets.ts";
import { KINDS } from "../sevdesk/kinds.ts";
import { readAll } from "../sevdesk/lists.ts";
import { refFilter } from "../sevdesk/request.ts";
import { TAG_RELATIONS } from "../sevdesk/resources.ts";
import type { TagRelation } from "../sevdesk/wire/reference.ts";
import type { Books } from "./books.ts";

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
