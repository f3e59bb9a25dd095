/** An export that is made here: into the output folder, or behind a link where there is none. */
import { archivedDocuments } from "../../accounting/exports/archive.ts";
import {
  defaultStem,
  type FileQuery,
  periodOf,
  readContent,
} from "../../accounting/exports/content.ts";
import { orProblem, UserError } from "../../core/errors.ts";
import { safeFileName } from "../../core/text.ts";
import type { Call } from "../call.ts";
import type { Outcome, PlanItem } from "../plan.ts";

const MAX_COPIES = 100;

export interface FileExport {
  query: FileQuery;
  file: string;
  overwrite: boolean;
}

interface Wish {
  file?: string;
  overwrite?: boolean;
}

/** A name that nobody chose steps aside for a file that is there. */
async function freeName({ files }: Call, stem: string, extension: string): Promise<string> {
  for (let copy = 1; copy < MAX_COPIES; copy++) {
    const name = safeFileName(copy > 1 ? `${stem} ${copy}` : stem, extension);
    const target = await orProblem(() => files.checkWritable(name));
    if (!(target instanceof UserError)) return name;
  }
  return safeFileName(stem, extension);
}

async function chooseName(
  call: Call,
  query: FileQuery,
  { file, overwrite }: Wish,
): Promise<string> {
  const extension = query.type === "documents" ? "zip" : "csv";
  const stem = file?.replace(new RegExp(`\\.${extension}$`, "i"), "") ??
    defaultStem(query, call.today);
  if (!call.company.outputDir) return safeFileName(stem, extension);
  if (file) return stem === file ? `${file}.${extension}` : file;
  return overwrite ? safeFileName(stem, extension) : await freeName(call, stem, extension);
}

export async function planFile(
  call: Call,
  query: FileQuery,
  wish: Wish,
): Promise<Omit<PlanItem<FileExport>, "key" | "records">> {
  const file = await chooseName(call, query, wish);
  const [target, archive] = await Promise.all([
    call.company.outputDir ? call.files.checkWritable(file, wish) : undefined,
    query.type === "documents" ? archivedDocuments(call, periodOf(query)) : undefined,
  ]);
  // Only a file that the person saw in the preview may be replaced.
  const overwrite = target?.exists ?? false;
  const replaced = { en: `${file} is replaced.`, de: `${file} wird überschrieben.` };
  return {
    row: { groupBy: query.groupBy, documents: archive?.documents.length, file },
    irreversible: overwrite ? replaced : undefined,
    binding: overwrite,
    data: { query, file, overwrite },
  };
}

export async function applyFile(work: FileExport, call: Call): Promise<Outcome> {
  const { query, file, overwrite } = work;
  const { bytes, facts } = await readContent(call, query);
  const outcome = { id: null, file, bytes: bytes.length, ...facts };
  if (call.company.outputDir) {
    return { ...outcome, path: (await call.files.write(file, bytes, { overwrite })).path };
  }
  const type = query.type === "documents" ? "application/zip" : "text/csv";
  return { ...outcome, downloadUrl: await call.attach(new File([bytes], file, { type })) };
}
