import * as z from "zod";
import { DOCUMENT_KINDS } from "../../../core/toolsets.ts";
import { byId } from "../../books/books.ts";
import { tag, untag } from "../../books/tags.ts";
import { KINDS } from "../../tables/kinds.ts";
import { parse, text } from "../body.ts";
import { found, type Routes } from "../exchange.ts";
import { tagRelations } from "../resources/account.ts";
import { DELETED, written } from "./saved.ts";
import { documentOf } from "./target.ts";

const tagSchema = z.object({ name: text, object: z.object({ id: text, objectName: text }) });

export const TAG_ROUTES: Routes = {
  "POST /Tag/Factory/create": (context) => {
    const { name, object: { id, objectName } } = parse(tagSchema, context.body);
    const kind = found(
      DOCUMENT_KINDS.find((known) => KINDS[known].model === objectName),
      objectName,
    );
    return written(context, tagRelations, tag(context.books, documentOf(context, kind, id), name));
  },
  "DELETE /TagRelation/{id}": ({ books, id }) => {
    const relation = found(byId(books.ledger.tagRelations, id), "TagRelation");
    untag(books, (row) => row === relation);
    return DELETED;
  },
};
