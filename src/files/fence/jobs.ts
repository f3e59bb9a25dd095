/** All that a worker can be asked to do. */
import { UserError } from "../../core/errors.ts";
import { sha256 } from "../../core/hash.ts";
import { checkSize } from "../limits.ts";
import { type ParserName, PARSERS } from "../parsers.ts";
import { type FileContent, listInside, readInside, targetInside, writeInside } from "./disk.ts";
import type { Folder } from "./folder.ts";

/** A file in a folder, or an upload that travels with the job. */
export type Source = { folder: Folder; name: string } | FileContent;

async function read(source: Source, maxBytes: number): Promise<FileContent & { sha256: string }> {
  const content = "folder" in source ? readInside(source.folder, source.name, maxBytes) : source;
  checkSize(content.bytes.length, maxBytes);
  if (content.bytes.length === 0) throw new UserError("it is empty. Save or download it again.");
  return { ...content, sha256: await sha256(content.bytes) };
}

async function parse(
  parser: ParserName,
  source: Source,
  options: unknown,
): Promise<{ file: string; sha256: string; result: unknown }> {
  const { maxBytes, load } = PARSERS[parser];
  const { bytes, ...identity } = await read(source, maxBytes);
  // `Files.parse` has matched the options to the parser.
  return { ...identity, result: await (await load()).parse(bytes, options as never) };
}

export const JOBS = { read, parse, list: listInside, target: targetInside, write: writeInside };

export type Jobs = typeof JOBS;

export interface JobRequest {
  job: keyof Jobs;
  args: unknown[];
}

/** `problem` is for the user, and `fault` is a bug's stack. */
export type JobReply = { value: unknown } | { problem: string } | { fault: string };
