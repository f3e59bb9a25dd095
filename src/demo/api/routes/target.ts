/** Routes that exist once for each kind of document. */
import type { DocumentKind } from "../../../core/toolsets.ts";
import { byId } from "../../books/books.ts";
import type { Document } from "../../ledger.ts";
import { KINDS } from "../../tables/kinds.ts";
import { type Answer, type Context, found, type Routes } from "../exchange.ts";

type DocumentHandler = (document: Document, context: Context) => Answer;

export function documentOf({ books }: Context, kind: DocumentKind, id?: string | null): Document {
  return found(byId(books.ledger.documents[kind], id), KINDS[kind].model);
}

/** Turns `PUT /sendBy` into `PUT /Invoice/{id}/sendBy` and its twins, and finds the document. */
export function onDocuments(
  kinds: readonly DocumentKind[],
  handlers: Record<string, DocumentHandler>,
): Routes {
  return Object.fromEntries(
    kinds.flatMap((kind) =>
      Object.entries(handlers).map(([route, handler]) => {
        const [method, action = ""] = route.split(" ");
        const handle = (context: Context): Answer =>
          handler(documentOf(context, kind, context.id), context);
        return [`${method} /${KINDS[kind].model}/{id}${action}`, handle];
      })
    ),
  );
}
