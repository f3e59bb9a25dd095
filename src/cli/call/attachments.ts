/** The files in a result. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import { UserError } from "../../core/errors.ts";
import type { JsonObject } from "../../core/json.ts";
import type { Files } from "../../files/files.ts";

interface Attachment {
  name: string;
  base64: string;
}

/** An image block has no name of its own, so the result's stands in. */
export function attachmentsOf({ content }: CallToolResult, data: JsonObject): Attachment[] {
  return content.flatMap((block) => {
    if (block.type === "image") return { name: `${data.fileName ?? "image"}`, base64: block.data };
    if (block.type !== "resource" || !("blob" in block.resource)) return [];
    const { uri, blob } = block.resource;
    return { name: decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1)), base64: blob };
  });
}

export function saveAll(files: Files, attachments: Attachment[]): Promise<JsonObject[]> {
  return Promise.all(attachments.map(async ({ name, base64 }) => {
    const { path, exists } = await files.checkWritable(name, { overwrite: true });
    if (exists) throw new UserError(`${path} already exists; move it, or save to another folder.`);
    await files.write(name, Uint8Array.fromBase64(base64));
    return { name, path };
  }));
}
