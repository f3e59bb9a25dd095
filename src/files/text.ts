import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { chardet } from "jschardet";

/** What banks, accounting programs and spreadsheets write. Any other would be a wrong guess. */
const includeEncodings = ["utf-8", "cp1252", "utf-16-le", "utf-16-be"];

export function decodeText(bytes: Uint8Array): string {
  // By default it looks only at the start, where there may be no umlaut yet.
  const { encoding } = chardet.detect(bytes, { includeEncodings, maxBytes: bytes.length + 1 });
  // As in a browser, a BOM decides. The web spells `utf-16-le` without the second hyphen.
  return legacyHookDecode(bytes, encoding?.replace("16-", "16"));
}
