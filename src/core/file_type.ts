export interface FileType {
  type: string;
  extension: string;
}

/** The images that models can look at. */
export const VIEWABLE_IMAGES: readonly string[] = [
  "image/png",
  "image/jpeg",
  "image/gif",
  "image/webp",
];

const FILE_TYPES: readonly (FileType & { start: RegExp })[] = [
  { start: /^ÿØÿ/, type: "image/jpeg", extension: "jpg" },
  { start: /^.PNG/, type: "image/png", extension: "png" },
  { start: /^GIF8/, type: "image/gif", extension: "gif" },
  { start: /^RIFF.{4}WEBP/s, type: "image/webp", extension: "webp" },
  { start: /^(II\*|MM.\*)/, type: "image/tiff", extension: "tif" },
  { start: /^.{4}ftyp(hei[cx]|mif1)/s, type: "image/heic", extension: "heic" },
  // Web shops and mail programs put bytes in front of the header, and every viewer allows it.
  { start: /%PDF-/, type: "application/pdf", extension: "pdf" },
  { start: /^(ï»¿|ÿþ|þÿ)?[\s\0]*</, type: "application/xml", extension: "xml" },
];

/** sevDesk names no type for receipts, and a file's name can lie, so the first bytes decide. */
export function fileTypeOf(bytes: Uint8Array): FileType {
  const head = new TextDecoder("latin1").decode(bytes.subarray(0, 1024));
  return FILE_TYPES.find(({ start }) => start.test(head)) ??
    { type: "application/octet-stream", extension: "bin" };
}
