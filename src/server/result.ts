/** The one place where answers leave: cleaned, capped and free of secrets. */
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/server";
import { describeError, redactor, UserError } from "../core/errors.ts";
import { VIEWABLE_IMAGES } from "../core/file_type.ts";
import { type JsonObject, mapStrings } from "../core/json.ts";
import { render } from "../core/render.ts";
import { stripHidden, truncate } from "../core/text.ts";

export const MAX_RESULT_CHARS = 50_000;

async function fileBlock(file: File): Promise<ContentBlock> {
  const mimeType = file.type;
  const blob = (await file.bytes()).toBase64();
  if (VIEWABLE_IMAGES.includes(mimeType)) return { type: "image", mimeType, data: blob };
  const uri = `sevdesk://file/${encodeURIComponent(file.name)}`;
  return { type: "resource", resource: { uri, mimeType, blob } };
}

export function cleanResult(data: JsonObject, secrets: readonly string[]): JsonObject {
  const redact = redactor(secrets);
  return mapStrings(data, (text) => redact(stripHidden(text)));
}

/** A client shows the model either form, so the longer one counts. */
export function resultSize(data: JsonObject, text = render(data)): number {
  return Math.max(text.length, JSON.stringify(data).length);
}

export async function successResult(
  data: JsonObject,
  files: readonly File[],
  secrets: readonly string[],
): Promise<CallToolResult> {
  const structuredContent = cleanResult(data, secrets);
  const text = render(structuredContent);
  const size = resultSize(structuredContent, text);
  if (size > MAX_RESULT_CHARS) {
    throw new UserError(
      `The answer has ${size} characters, and the limit is ${MAX_RESULT_CHARS}. ` +
        "Narrow the request: a smaller limit, a shorter period or another filter.",
    );
  }
  const content: ContentBlock[] = [{ type: "text", text }];
  for (const file of files) content.push(await fileBlock(file));
  return { content, structuredContent };
}

export function errorResult(error: unknown, secrets: readonly string[]): CallToolResult {
  const text = truncate(stripHidden(describeError(error, secrets)), MAX_RESULT_CHARS);
  return { isError: true, content: [{ type: "text", text }] };
}
