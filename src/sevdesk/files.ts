/** Fetches the files that sevDesk holds or renders. None of this changes a document. */
import * as z from "zod";
import { UserError } from "../core/errors.ts";
import { fileTypeOf } from "../core/file_type.ts";
import { safeFileName } from "../core/text.ts";
import type { Api, ApiAnswer } from "./request.ts";
import * as wire from "./wire/values.ts";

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

export function redrawPdf(api: Api, model: string, id: string): Promise<ApiAnswer> {
  return api.send({ method: "POST", path: `/${model}/${id}/render`, body: { forceReload: true } });
}

const layoutSchema = z.object({
  parameters: z.array(z.object({ key: wire.text, value: z.unknown().optional() })),
});

/** The code of the language that a document is printed in. Only drawing it tells. */
export async function printedLanguage(api: Api, model: string, id: string): Promise<unknown> {
  const layout = layoutSchema.safeParse((await redrawPdf(api, model, id)).objects);
  return layout.data?.parameters.find(({ key }) => key === "language")?.value;
}

export async function fetchPdf(
  api: Api,
  model: string,
  id: string,
  stem: string,
  redraw: boolean,
): Promise<File> {
  if (redraw) await redrawPdf(api, model, id);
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
