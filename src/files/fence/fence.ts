/** What stands between the server and users' files: the supervisor, its workers and the uploads. */
import { resolve } from "node:path";
import type { CompanySettings } from "../../core/settings.ts";
import { LIMITS } from "../limits.ts";
import { Uploads } from "../uploads.ts";
import type { Folder } from "./folder.ts";
import { Pool } from "./pool.ts";
import { type Child, type Grant, Supervisor } from "./supervision.ts";

/** One company's side of the fence. A worker that parses can write nowhere. */
export interface Area {
  input?: Folder;
  output?: Folder;
  readers: Pool;
  writers: Pool;
}

function folderAt(setting: string, given: string | undefined): Folder | undefined {
  if (!given) return undefined;
  // No shell stands between a client's configuration and the server.
  const home = (): string => Deno.env.get("HOME") ?? Deno.env.get("USERPROFILE") ?? "~";
  const path = resolve(given.replace(/^~(?=$|[\\/])/, home));
  try {
    return { setting, path, realPath: Deno.realPathSync(path) };
  } catch {
    // A drive may be mounted later. Until then the tools that need the folder say so.
    return { setting, path, realPath: path };
  }
}

const pathsOf = (...folders: (Folder | undefined)[]): string[] =>
  folders.flatMap((folder) => folder?.realPath ?? []);

export class Fence {
  readonly uploads: Uploads;
  readonly #areas = new Map<string, Area>();
  #supervisor?: Supervisor;

  /** With any folder set, this needs the file access that the server has only while it starts. */
  constructor(
    companies: readonly Pick<CompanySettings, "name" | "inputDir" | "outputDir">[],
    now: () => number,
    options: { parseMs?: number } = {},
  ) {
    this.uploads = new Uploads(now);
    const pool = (grant: Grant): Pool =>
      new Pool(
        () => this.#spawn(grant),
        () => options.parseMs ?? LIMITS.parseMs,
      );
    for (const { name, inputDir, outputDir } of companies) {
      const input = folderAt("SEVDESK_INPUT_DIR", inputDir);
      const output = folderAt("SEVDESK_OUTPUT_DIR", outputDir);
      this.#areas.set(name, {
        input,
        output,
        readers: pool({ read: pathsOf(input), write: [] }),
        writers: pool({ read: pathsOf(output), write: pathsOf(output) }),
      });
    }
    const areas = [...this.#areas.values()];
    const read = areas.flatMap(({ input, output }) => pathsOf(input, output));
    const write = areas.flatMap(({ output }) => pathsOf(output));
    if (read.length > 0) this.#supervisor = new Supervisor({ read, write });
  }

  async #spawn(grant: Grant): Promise<Child> {
    const { url } = await import("./worker_url.ts");
    // Without folders, it starts with the first upload that is read.
    this.#supervisor ??= new Supervisor({ read: [], write: [] });
    return this.#supervisor.spawn(url, grant);
  }

  areaOf(company: string): Area {
    const area = this.#areas.get(company);
    if (!area) throw new Error(`The fence does not know the company ${company}.`);
    return area;
  }

  close(): void {
    for (const { readers, writers } of this.#areas.values()) {
      readers.release();
      writers.release();
    }
    this.#supervisor?.close();
    this.uploads.close();
  }
}
