/** Fetches the files that sevDesk holds or renders. None of this changes a document. */
import * as z from "zod";
import { UserError } from "../core/errors.ts";
import { safeFileName } from "../core/text.ts";
import type { Api, ApiAnswer } from "./request.ts";
import * as wire from "./wire/values.ts";

/** sevDesk names no type for receipts, and their names can lie, so the first bytes decide. */
const FILE_TYPES: readonly { start: RegExp; type: string; extension: string }[] = [
  { start: /^.{0,64}%PDF-/s, type: "application/pdf", extension: "pdf" },
  { start: /^ÿØÿ/, type: "image/jpeg", extension: "jpg" },
  { start: /^.PNG/, type: "image/png", extension: "png" },
  { start: /^GIF8/, type: "image/gif", extension: "gif" },
  { start: /^RIFF.{4}WEBP/s, type: "image/webp", extension: "webp" },
  { start: /^(II\*|MM.\*)/, type: "image/tiff", extension: "tif" },
  { start: /^(ï»¿)?\s*</, type: "application/xml", extension: "xml" },
];

export function fileTypeOf(bytes: Uint8Array): { type: string; extension: string } {
  const head = new TextDecoder("latin1").decode(bytes.subarray(0, 80));
  return FILE_TYPES.find(({ start }) => start.test(head)) ??
    { type: "application/octet-stream", extension: "bin" };
}

const encodedSchema = z.object({ content: z.string().min(1) });

function fileOf(bytes: Uint8Array<ArrayBuffer>, stem: string): File {
  const { type, extension } = fileTypeOf(bytes);
  return new File([bytes], safeFileName(stem, extension), { type });
}

async function decode({ objects }: ApiAnswer, path: string, stem: string): Promise<File> {
  if (objects instanceof Blob) return fileOf(await objects.bytes(), stem);
  const { content } = wire.parseWire(encodedSchema, objects, path);
  try {
    return fileOf(Uint8Array.fromBase64(content), stem);
  } catch {
    throw new UserError(`sevDesk's file from ${path} is damaged. Try again.`);
  }
}

export async function fetchPdf(
  api: Api,
  model: string,
  id: string,
  stem: string,
  redraw: boolean,
): Promise<File> {
  if (redraw) {
    await api.send({ method: "POST", path: `/${model}/${id}/render`, body: { forceReload: true } });
  }
  const path = `/${model}/${id}/getPdf`;
  return decode(await api.get(path, { preventSendBy: true }), path, stem);
}

export async function fetchInvoiceXml(api: Api, id: string, stem: string): Promise<File> {
  const path = `/Invoice/${id}/getXml`;
  const xml = wire.parseWire(z.string().min(1), (await api.get(path)).objects, path);
  return fileOf(new TextEncoder().encode(xml), stem);
}

export async function fetchStoredFile(api: Api, fileId: string, stem: string): Promise<File> {
  const path = `/Document/${fileId}/download`;
  return decode(await api.get(path), path, stem);
}
