/** The files of one person in one company: the only way from a tool to the disk or an upload. */
import PQueue from "p-queue";
import { orProblem, UserError } from "../core/errors.ts";
import { sha256 } from "../core/hash.ts";
import type { FileContent, Hashed, Target } from "./fence/disk.ts";
import type { Area, Fence } from "./fence/fence.ts";
import type { Folder } from "./fence/folder.ts";
import { LIMITS, MB } from "./limits.ts";
import type { ParseOptions, ParseResult, ParserName } from "./parsers.ts";
import type { Receipt } from "./receipt/parse.ts";
import { RecentReceipts } from "./recent_receipts.ts";
import { type Owner, UPLOAD_LIMITS, UPLOAD_PREFIX } from "./uploads.ts";

export interface Parsed<Result> {
  file: string;
  sha256: string;
  result: Result;
}

/** A file in a folder, or an upload. */
type Source = { folder: Folder } | FileContent;

/** A batch is no larger than the largest receipt, so that either takes one turn. */
const BATCH = { files: 20, fileBytes: MB };

const UPLOAD_HINT = "upload it: sevdesk_receipt_parse without files gives the link.";

/** What all calls to one company have in common. */
interface Shared {
  /** Files and batches between being read and parsed, so that a folder is never in memory at once. */
  turns: PQueue;
  recent: RecentReceipts;
}

const SHARED = new WeakMap<Area, Shared>();

function shared(area: Area): Shared {
  return SHARED.getOrInsertComputed(area, () => ({
    turns: new PQueue({ concurrency: 4 }),
    recent: new RecentReceipts(),
  }));
}

function outputOf({ output }: Area): Folder {
  if (output) return output;
  throw new UserError("SEVDESK_OUTPUT_DIR is not set. Set it to a folder and restart the server.");
}

/** A name is relative to the folder, absolute inside it, or `upload:…`. */
export class Files {
  readonly #fence: () => Promise<Fence>;
  readonly #owner: Owner;
  readonly #signal: AbortSignal;

  constructor(fence: () => Promise<Fence>, owner: Owner, signal: AbortSignal) {
    this.#fence = fence;
    this.#owner = owner;
    this.#signal = signal;
  }

  async #attempt<T>(action: string, work: (area: Area) => Promise<T>): Promise<T> {
    try {
      return await work((await this.#fence()).areaOf(this.#owner.company));
    } catch (error) {
      this.#signal.throwIfAborted();
      throw error instanceof UserError
        ? new UserError(`Cannot ${action}: ${error.message}`)
        : error;
    }
  }

  async #sourceOf({ input }: Area, name: string): Promise<Source> {
    const uploaded = name.startsWith(UPLOAD_PREFIX);
    if (input && !uploaded) return { folder: input };
    const wanted = (uploaded ? name : UPLOAD_PREFIX + name).normalize();
    const upload = (await this.#fence()).uploads.of(this.#owner)
      .find(({ file }) => file === wanted);
    if (upload) return { file: upload.file, bytes: upload.bytes };
    throw new UserError(
      uploaded
        ? `there is no such upload. Uploads last ${UPLOAD_LIMITS.hours} hours and do not ` +
          `survive a restart; ${UPLOAD_HINT}`
        : `SEVDESK_INPUT_DIR is not set. Set it to the file's folder, or ${UPLOAD_HINT}`,
    );
  }

  /** The names of what this person has uploaded, oldest first. */
  async uploads(): Promise<string[]> {
    return (await this.#fence()).uploads.of(this.#owner).map(({ file }) => file);
  }

  /** The files in a folder and its subfolders. A file's name gives that file. */
  list(name: string): Promise<string[]> {
    return this.#attempt(`read ${name}`, async (area) => {
      const source = await this.#sourceOf(area, name);
      if (!("folder" in source)) return [source.file];
      return area.disk.run(this.#signal, "list", source.folder, name);
    });
  }

  async #contentOf(area: Area, name: string, maxBytes: number): Promise<Hashed> {
    const source = await this.#sourceOf(area, name);
    const content = "folder" in source
      ? await area.disk.run(this.#signal, "read", source.folder, name, maxBytes)
      : source;
    if (content.bytes.length === 0) throw new UserError("it is empty. Save or download it again.");
    return { ...content, sha256: await sha256(content.bytes) };
  }

  /** A receipt's bytes. With `approved`, only if they still have that SHA-256. */
  read(name: string, approved?: string): Promise<Hashed> {
    return this.#attempt(`read ${name}`, async (area) => {
      const content = await this.#contentOf(area, name, LIMITS.receiptBytes);
      if (!approved || content.sha256 === approved) return content;
      throw new UserError("it has changed since the plan was made. Repeat the call to plan again.");
    });
  }

  parse<Name extends ParserName>(
    parser: Name,
    name: string,
    options: ParseOptions<Name>,
  ): Promise<Parsed<ParseResult<Name>>> {
    return this.#attempt(`read ${name}`, (area) =>
      shared(area).turns.add(async () => {
        const { bytes, ...identity } = await this.#contentOf(area, name, LIMITS[`${parser}Bytes`]);
        const result = await area.parsers.run(this.#signal, "parse", parser, bytes, options);
        return { ...identity, result: result as ParseResult<Name> };
      }));
  }

  /** The receipts with their text, or why each cannot be read. Small files travel in batches. */
  async receipts(names: readonly string[]): Promise<(Parsed<Receipt> | UserError)[]> {
    const area = (await this.#fence()).areaOf(this.#owner.company);
    const batches = Map.groupBy(names, (_, index) => Math.floor(index / BATCH.files)).values();
    const all = await Promise.all(batches.map(async (batch) => {
      const small = await shared(area).turns.add(() => this.#smallReceipts(area, batch));
      const alone = (name: string): Promise<Parsed<Receipt> | UserError> =>
        this.#receipt(
          name,
          (area) =>
            shared(area).turns.add(async () =>
              this.#withText(area, await this.#contentOf(area, name, LIMITS.receiptBytes))
            ),
        );
      return Promise.all(batch.map((name, index) => small[index] ?? alone(name)));
    }));
    return all.flat();
  }

  async #smallReceipts(
    area: Area,
    names: readonly string[],
  ): Promise<(Parsed<Receipt> | UserError | undefined)[]> {
    const { input, disk } = area;
    if (!input || names.some((name) => name.startsWith(UPLOAD_PREFIX))) return [];
    const read = await orProblem(() =>
      disk.run(this.#signal, "readSmall", input, names, BATCH.fileBytes)
    );
    if (read instanceof UserError) return [];
    return Promise.all(names.map((name, index) => {
      const content = read[index];
      return content && this.#receipt(name, () => this.#withText(area, content));
    }));
  }

  #receipt(
    name: string,
    read: (area: Area) => Promise<Parsed<Receipt>>,
  ): Promise<Parsed<Receipt> | UserError> {
    return orProblem(() => this.#attempt(`read ${name}`, read));
  }

  async #withText(area: Area, { file, bytes, sha256 }: Hashed): Promise<Parsed<Receipt>> {
    const parse = (): Promise<Receipt> =>
      area.parsers.run(this.#signal, "parse", "receipt", bytes, { text: true }) as Promise<Receipt>;
    return { file, sha256, result: await shared(area).recent.of(sha256, this.#signal, parse) };
  }

  /** For planning: refuses what `write` would refuse, and changes nothing. */
  checkWritable(name: string, { overwrite = false } = {}): Promise<Target> {
    return this.#attempt(
      `write ${name}`,
      (area) => area.disk.run(this.#signal, "target", outputOf(area), name, overwrite),
    );
  }

  write(name: string, bytes: Uint8Array, { overwrite = false } = {}): Promise<Target> {
    return this.#attempt(
      `write ${name}`,
      (area) => area.disk.run(this.#signal, "write", outputOf(area), name, bytes, overwrite),
    );
  }
}
