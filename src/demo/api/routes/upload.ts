/** A receipt waits here until a voucher is saved with its name. */
import { append, stamp } from "../../books/books.ts";
import { type Answer, type Context, Refusal, type Routes } from "../exchange.ts";
import { fileFields } from "../resources/account.ts";

const SIGNATURES: readonly (readonly [RegExp, string])[] = [
  [/^%PDF/, "application/pdf"],
  [/^\xff\xd8\xff/, "image/jpeg"],
  [/^\x89PNG/, "image/png"],
  [/^GIF8/, "image/gif"],
  [/^RIFF.{4}WEBP/s, "image/webp"],
  [/^(II\*|MM.\*)/s, "image/tiff"],
  [/^(\xef\xbb\xbf)?\s*</, "application/xml"],
];

function upload({ books, file }: Context): Answer {
  if (!file) throw new Refusal(400, null, "No file was sent");
  const start = String.fromCharCode(...file.bytes.subarray(0, 64));
  const mime = SIGNATURES.find(([signature]) => signature.test(start))?.[1];
  if (!mime) throw new Refusal(415, null, "Unsupported media type");
  const { id, ...times } = stamp(books, "Upload");
  const name = `${Number(id).toString(16)}.${mime.split("/")[1]}`;
  const content = { base64: file.bytes.toBase64() };
  const stored = append(books.ledger.uploads, { id, ...times, name, mime, content });
  const preview = "A".repeat(110_000);
  return { status: 201, objects: { ...fileFields(stored), pages: 1, content: [preview] } };
}

export const UPLOAD_ROUTES: Routes = { "POST /Voucher/Factory/uploadTempFile": upload };
