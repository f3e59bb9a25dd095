import { type MediaType, mediaTypeOf } from "./media_type.ts";

export function parse(bytes: Uint8Array, _: object): { type: MediaType | undefined } {
  return { type: mediaTypeOf(bytes) };
}
