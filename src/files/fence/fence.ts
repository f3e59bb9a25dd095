/** What stands between the server and users' files: the supervisor, its workers and the uploads. */
import { resolve } from "node:path";
import PQueue from "p-queue";
import { expandHome } from "../../core/home.ts";
import type { CompanySettings } from "../../core/settings.ts";
import { LIMITS } from "../limits.ts";
import { Uploads } from "../uploads.ts";
import type { Folder } from "./folder.ts";
import { Pool } from "./pool.ts";
import { type Grant, NO_GRANT } from "./start.ts";
import { type Child, spawnBare, Supervisor } from "./supervision.ts";
import type { DiskJobs } from "./supervisor.ts";
import type { ParseJobs } from "./worker.ts";

/** Two, so that one slow file does not hold up the others. */
const PARSERS = 2;

/** One company's side of the fence. */
export interface Area {
  input?: Folder;
  output?: Folder;
  disk: Pool<DiskJobs>;
  parsers: Pool<ParseJobs>;
  /** Files between being read and being parsed, so that a folder is never in memory at once. */
  turns: PQueue;
}

function folderAt(setting: string, given: string | undefined): Folder | undefined {
  if (!given) return undefined;
  const path = resolve(expandHome(given, (name) => Deno.env.get(name)));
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

  /** With any folder set, this needs the file access that the server has only while it starts. */
  constructor(
    companies: readonly Pick<CompanySettings, "name" | "inputDir" | "outputDir">[],
    now: () => number,
    options: { parseMs?: number } = {},
  ) {
    this.uploads = new Uploads(now);
    const parseMs = (): number => options.parseMs ?? LIMITS.parseMs;
    for (const { name, inputDir, outputDir } of companies) {
      const input = folderAt("SEVDESK_INPUT_DIR", inputDir);
      const output = folderAt("SEVDESK_OUTPUT_DIR", outputDir);
      this.#areas.set(name, {
        input,
        output,
        disk: new Pool(
          1,
          () => this.#diskWorker(grantOf([{ input, output }])),
          () => LIMITS.parseMs,
        ),
        parsers: new Pool(PARSERS, () => this.#parser(), parseMs),
        turns: new PQueue({ concurrency: 2 * PARSERS }),
      });
    }
    const grant = grantOf([...this.#areas.values()]);
    if (grant.read.length > 0) this.#supervisor = new Supervisor(grant);
  }

  /** After this, the server may give up its file access. */
  async started(): Promise<void> {
    await this.#supervisor?.started;
  }

  #diskWorker(grant: Grant): Child {
    if (!this.#supervisor) throw new Error("A disk job was asked for without any folder.");
    const filed = [...this.#areas.values()].filter(({ input, output }) => input || output);
    return filed.length === 1 ? this.#supervisor.connect() : this.#supervisor.spawn(grant);
  }

  async #parser(): Promise<Child> {
    const { url } = await import("./worker_url.ts");
    // Run from source, the server can no longer load it once it has given up file access.
    const barred = url.startsWith("file:") &&
      Deno.permissions.querySync({ name: "read" }).state !== "granted";
    return barred && this.#supervisor ? this.#supervisor.spawn(NO_GRANT, url) : spawnBare(url);
  }

  areaOf(company: string): Area {
    const area = this.#areas.get(company);
    if (!area) throw new Error(`The fence does not know the company ${company}.`);
    return area;
  }

  close(): void {
    for (const { disk, parsers } of this.#areas.values()) {
      disk.release();
      parsers.release();
    }
    this.#supervisor?.close();
    this.uploads.close();
  }
}
