/** The licences of other people's code in a release, found by bundling what a release holds. */
import { globSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import * as z from "zod";
import { UserError } from "../../src/core/errors.ts";
import { capture } from "../support/capture.ts";
import { ROOT, runDeno } from "../support/deno.ts";
import { inScratch } from "./output.ts";

export const NOTICES = "THIRD-PARTY-NOTICES.txt";

const INTRODUCTION =
  `sevdesk-mcp contains code from the npm packages below, each under its own licence.

A binary, a Claude Desktop bundle and an installation also contain Deno ${Deno.version.deno} (MIT) with
the libraries that it is built from: https://github.com/denoland/deno/tree/v${Deno.version.deno}`;

/** A file that its package has built together with its own dependencies. */
const READY_MADE = /(\.min|-with-deps)\.js$/;
/** How the MCP SDK marks the code that it has taken in from another package. */
const TAKEN_IN = /^\/\/#region .*\/\.pnpm\/(@?[^@]+@[\d.]+)/gm;
/** The terms of packages that are only taken in, and so are not in the lockfile. */
const UNLOCKED: Readonly<Record<string, string>> = {
  "@cfworker/json-schema@4.1.1": "MIT, by Jeremy Danyow",
};

const locked = z.object({
  name: z.string(),
  version: z.string(),
  dependencies: z.array(z.string()),
  localPath: z.string(),
}).transform(({ name, version, ...rest }) => ({ id: `${name}@${version}`, ...rest }));
type Package = z.output<typeof locked>;

const manifest = z.object({ license: z.string(), author: z.string().optional().catch(undefined) });

async function lockedPackages(): Promise<Package[]> {
  const { stdout } = await capture(Deno.execPath(), ["info", "--json", "src/main.ts"], {
    cwd: ROOT,
  });
  return Object.values(z.record(z.string(), locked).parse(JSON.parse(stdout).npmPackages));
}

/** Unless it minifies, the bundler names each file above what it kept of it. */
function bundledFiles(): Promise<Set<string>> {
  const workers = globSync("src/**/*_url.ts", { cwd: ROOT })
    .map((module) => module.replace("_url.ts", ".ts"));
  return inScratch(async (cwd) => {
    const flags = ["--quiet", "--platform=browser", "--code-splitting", `--outdir=${cwd}`];
    await runDeno(["bundle", ...flags, "src/main.ts", "scripts/install.ts", ...workers]);
    const code = globSync("**/*.js", { cwd }).map((name) => Deno.readTextFileSync(join(cwd, name)));
    const named = code.join("\n").matchAll(/^ *\/\/ (.+\.[cm]?js)$/gm);
    return new Set(named.map(([, path = ""]) => resolve(ROOT, path)));
  });
}

function packagesIn(file: string, packages: readonly Package[]): string[] {
  const own = packages.find(({ localPath }) => file.startsWith(localPath + sep));
  if (!own) return [];
  const takenIn = Deno.readTextFileSync(file).matchAll(TAKEN_IN)
    .map(([, id = ""]) => id.replace("+", "/"));
  // A dependency's id goes on with those of its peers.
  const builtIn = READY_MADE.test(file)
    ? own.dependencies.map((id) => id.replace(/(?<=\d)_.*/, ""))
    : [];
  return [own.id, ...takenIn, ...builtIn];
}

/** Its licence, with every licence and notice file that it ships, such as that of PDF.js in unpdf. */
function termsOf(id: string, packages: readonly Package[]): string {
  const cwd = packages.find((known) => known.id === id)?.localPath;
  if (!cwd) {
    if (UNLOCKED[id]) return UNLOCKED[id];
    throw new UserError(`${id} is bundled, and its licence is unknown; add it to UNLOCKED.`);
  }
  const read = (name: string): string => Deno.readTextFileSync(join(cwd, name)).trim();
  const { license, author } = manifest.parse(JSON.parse(read("package.json")));
  const texts = globSync("**/{LICEN[CS]E,licen[cs]e,NOTICE}{,.md,.txt,[-_]*}", { cwd }).sort()
    .map((name) => `--- ${name}\n\n${read(name)}`);
  return [author ? `${license}, by ${author}` : license, ...texts].join("\n\n");
}

export async function thirdPartyNotices(): Promise<string> {
  const [packages, files] = await Promise.all([lockedPackages(), bundledFiles()]);
  const ids = new Set(files.values().flatMap((file) => packagesIn(file, packages)));
  if (ids.size === 0) throw new Error("The bundler no longer names the files that it takes.");
  const sections = [...ids].sort().map((id) => `=== ${id}\n\n${termsOf(id, packages)}`);
  return `${[INTRODUCTION, ...sections].join("\n\n\n")}\n`;
}
