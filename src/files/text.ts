import { detect } from "chardet";

export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(detect(bytes) ?? undefined).decode(bytes);
}
