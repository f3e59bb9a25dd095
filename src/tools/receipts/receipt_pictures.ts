/** Hands photos and scans to the model, which reads them itself. */
import { orProblem, UserError } from "../../core/errors.ts";
import { VIEWABLE_IMAGES } from "../../core/file_type.ts";
import type { JsonObject } from "../../core/json.ts";
import type { Parsed } from "../../files/files.ts";
import { MB } from "../../files/limits.ts";
import type { Receipt } from "../../files/receipt/parse.ts";
import type { Call } from "../call.ts";

/** Base64 makes this the 5 MB that model providers take for one image. */
const PICTURE_BYTES = 3.75 * MB;
const PAGE_BYTES = 6 * MB;

type Read = Parsed<Receipt> | UserError;

function needsEyes({ invoice, text }: Receipt): boolean {
  return !invoice && !text;
}

function canShow({ type, extension, size }: Receipt): boolean {
  return size <= PICTURE_BYTES && (extension === "pdf" || VIEWABLE_IMAGES.includes(type));
}

function isShown(read: Read): read is Parsed<Receipt> {
  return !(read instanceof UserError) && needsEyes(read.result) && canShow(read.result);
}

export function pictureNotes(receipt: Receipt): string[] {
  if (!needsEyes(receipt) || canShow(receipt)) return [];
  return [
    `It has no text and cannot be shown: that takes JPEG, PNG or PDF up to ${
      PICTURE_BYTES / MB
    } MB. ` +
    "Ask the person for its data, or to put the picture into the chat as well.",
  ];
}

/** How many of the leading files one answer has room for. */
export function withinPictureLimit(reads: readonly Read[]): number {
  let bytes = 0;
  return reads.filter((read) => (bytes += isShown(read) ? read.result.size : 0) <= PAGE_BYTES)
    .length;
}

/** Attaches the pictures in order, and gives each file's further fields. */
export async function showPictures(call: Call, reads: readonly Read[]): Promise<JsonObject[]> {
  const fields: JsonObject[] = [];
  let attachment = 0;
  for (const read of reads) {
    const content = isShown(read) && await orProblem(() => call.files.read(read.file, read.sha256));
    if (content instanceof UserError) fields.push({ error: content.message });
    else if (!content || !isShown(read)) fields.push({});
    else {
      await call.attach(
        new File([content.bytes], read.file.replace(/^.*[/:]/, ""), { type: read.result.type }),
      );
      fields.push({ attachment: ++attachment });
    }
  }
  return fields;
}
