const SIGNATURES = [
  ["image/png", /^‰PNG\r\n/],
  ["image/jpeg", /^ÿØÿ/],
  ["image/gif", /^GIF8[79]a/],
  ["image/webp", /^RIFF.{4}WEBP/s],
  ["image/tiff", /^(II\*\0|MM\0\*)/],
  ["image/heic", /^.{4}ftyp(hei[cx]|mif1)/s],
  ["application/xml", /^(ï»¿|ÿþ|þÿ)?[\s\0]*</],
  // Mail programs and web shops put bytes in front of the header, and every viewer allows it.
  ["application/pdf", /%PDF-/],
] as const;

export type MediaType = typeof SIGNATURES[number][0];

/** What a file is by its first bytes. Its name proves nothing. */
export function mediaTypeOf(bytes: Uint8Array): MediaType | undefined {
  const head = new TextDecoder("windows-1252").decode(bytes.subarray(0, 1024));
  return SIGNATURES.find(([, signature]) => signature.test(head))?.[0];
}
