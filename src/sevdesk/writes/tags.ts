import type { DocumentKind } from "../../core/toolsets.ts";
import { KINDS } from "../kinds.ts";
import { type ApiRequest, ref } from "../request.ts";

/** Makes the tag too, if no document has it yet. */
export function tagRequest(kind: DocumentKind, id: string, name: string): ApiRequest {
  const body = { name, object: ref(KINDS[kind].model, id) };
  return { method: "POST", path: "/Tag/Factory/create", body };
}

export function untagRequest(relationId: string): ApiRequest {
  return { method: "DELETE", path: `/TagRelation/${relationId}` };
}
