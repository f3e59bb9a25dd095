/**
 * What stands between the server and users' files: the supervisor, its workers and the uploads. With
 * folders this is part of the start, so it imports no library: some would load Deno's Node layer.
 */
import { absolutePath } from "../../core/paths.ts";
import type { CompanySettings } from "../../core/settings.ts";
import { LIMITS } from "../limits.ts";
import { Uploads } from "../uploads.ts";
import type { Folder } from "./folder.ts";
import { IDLE_MS, Pool } from "./pool.ts";
import { Spares } from "./spares.ts";
import { type Grant, NO_GRANT } from "./start.ts";
import { BUNDLED, type Child, spawnBare, Supervisor } from "./supervision.ts";
import type { DiskJobs } from "./supervisor.ts";
import type { ParseJobs } from "./worker.ts";

/** Two, so that one slow file does not hold up the others. */
const PARSERS = 2;
/** Enough to keep a parser busy while the server checks a page of receipts against the books. */
const PARSER_DEPTH = 64;

/** One company's side of the fence. */
export interface Area {
  input?: Folder;
  output?: Folder;
  disk: Pool<DiskJobs>;
  parsers: Pool<ParseJobs>;
}

function folderAt(setting: string, given: string | undefined): Folder | undefined {
  if (!given) return undefined;
  const path = absolutePath(given);
  try {
    return { setting, path, realPath: Deno.realPathSync(path) };
  } catch {
    // A drive may be mounted later. Until then the tools that need the folder say so.
    return { setting, path, realPath: path };
  }
}

function grantOf(areas: readonly Pick<Area, "input" | "output">[]): Grant {
  const write = areas.flatMap(({ output }) => output?.realPath ?? []);
  return { read: [...areas.flatMap(({ input }) => input?.realPath ?? []), ...write], write };
}

export class Fence {
  readonly uploads: Uploads;
  readonly #areas = new Map<string, Area>();
  readonly #supervisor?: Supervisor;
  /** Only if several companies have folders. */
  readonly #spares?: Spares;
  /** A parser that has seen no file. The first company to need one gets it. */
  #prepared?: Promise<Child>;
  #preparedTimer?: ReturnType<typeof setTimeout>;

  /** With any folder set, this needs the file access that the server has only while it starts. */
  constructor(
    companies: readonly Pick<CompanySettings, "name" | "inputDir" | "outputDir">[],
    now: () => number,
    options: { parseMs?: number; lazyParser?: boolean } = {},
  ) {
    this.uploads = new Uploads(now);
    const parseMs = (): number => options.parseMs ?? LIMITS.parseMs;
    for (const { name, inputDir, outputDir } of companies) {
      const input = folderAt("SEVDESK_INPUT_DIR", inputDir);
      const output = folderAt("SEVDESK_OUTPUT_DIR", outputDir);
      this.#areas.set(name, {
        input,
        output,
        disk: new Pool({
          workers: 1,
          depth: 1,
          spawn: () => this.#diskWorker(grantOf([{ input, output }])),
          limitMs: () => LIMITS.parseMs,
        }),
        parsers: new Pool({
          workers: PARSERS,
          depth: PARSER_DEPTH,
          spawn: () => this.#takePrepared() ?? this.#parser(),
          limitMs: parseMs,
        }),
      });
    }
    const filed = [...this.#areas.values()].filter(({ input, output }) => input || output);
    if (filed.length === 0) return;
    const grant = grantOf(filed);
    this.#supervisor = new Supervisor(grant);
    if (filed.length > 1) this.#spares = new Spares(this.#supervisor, grant, filed.length);
    // From source it would still be loading when the server gives up file access.
    if (BUNDLED && !options.lazyParser && filed.some(({ input }) => input)) this.#prepare();
  }

  /** It loads PDF.js on its own thread while the server goes on starting. */
  #prepare(): void {
    this.#prepared = this.#parser("unpdf/pdfjs");
    this.#prepared.then((child) => child.onFailure = () => this.#dropPrepared(), () => {});
    this.#preparedTimer = setTimeout(() => this.#dropPrepared(), IDLE_MS);
    Deno.unrefTimer(this.#preparedTimer);
  }

  #takePrepared(): Promise<Child> | undefined {
    clearTimeout(this.#preparedTimer);
    const prepared = this.#prepared;
    this.#prepared = undefined;
    return prepared;
  }

  #dropPrepared(): void {
    this.#takePrepared()?.then((child) => child.stop(), () => {});
  }

  /** After this, the server may give up its file access. */
  async started(): Promise<void> {
    await Promise.allSettled([this.#supervisor?.started, this.#prepared]);
  }

  #diskWorker(grant: Grant): Child | Promise<Child> {
    if (!this.#supervisor) throw new Error("A disk job was asked for without any folder.");
    return this.#spares?.take(grant) ?? this.#supervisor.connect();
  }

  /** `library` is sent along, since the server may be too busy to answer when it is asked for. */
  async #parser(library = ""): Promise<Child> {
    const { url, libraries } = await import("./worker_url.ts");
    const packed = await libraries.get(library)?.();
    // Run from source, the server can no longer load it once it has given up file access.
    const barred = !BUNDLED &&
      Deno.permissions.querySync({ name: "read" }).state !== "granted";
    return barred && this.#supervisor
      ? this.#supervisor.spawn(NO_GRANT, url)
      : spawnBare(url, { libraries, prepared: packed && { library, packed } });
  }

  areaOf(company: string): Area {
    const area = this.#areas.get(company);
    if (!area) throw new Error(`The fence does not know the company ${company}.`);
    return area;
  }

  close(): void {
    this.#dropPrepared();
    this.#spares?.close();
    for (const { disk, parsers } of this.#areas.values()) {
      disk.release();
      parsers.release();
    }
    this.#supervisor?.close();
    this.uploads.close();
  }
}
