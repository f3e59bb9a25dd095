/** Installs the bundle with a copy of the Deno that runs this. The archive carries it bundled. */
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { UsageError } from "../src/cli/arguments.ts";
import { parseFlags } from "../src/cli/flags.ts";
import { UserError } from "../src/core/errors.ts";
import { VERSION } from "../src/core/version.ts";
import { type Installation, planInstallation } from "./release/installation.ts";
import { pathArgument, runScript } from "./support/run_script.ts";

const ENTRY = "sevdesk-mcp.js";

/** By renaming, so that a running server keeps the file that it has open. */
async function put(target: string, write: (draft: string) => Promise<void>): Promise<void> {
  const draft = `${target}.new`;
  try {
    await write(draft);
    await Deno.rename(draft, target);
  } catch (error) {
    await Deno.remove(draft).catch(() => {});
    throw new UserError(
      `Cannot write ${target} (${error}). Quit the clients that use sevdesk-mcp and try again, ` +
        "or choose another place with --prefix.",
    );
  }
}

/** Chunks are named by their content, and old ones stay: a running server may yet load them. */
async function copyProgram(dist: string, { appDir, runtime }: Installation): Promise<void> {
  const copy = (from: string, to: string): Promise<void> =>
    put(to, (draft) => Deno.copyFile(from, draft));
  await copy(Deno.execPath(), runtime);
  for await (const { name, isFile } of Deno.readDir(dist)) {
    if (isFile && name !== ENTRY) await copy(join(dist, name), join(appDir, name));
  }
  await copy(join(dist, ENTRY), join(appDir, ENTRY));
}

await runScript(async () => {
  const { values, positionals } = parseFlags(Deno.args, { prefix: { type: "string" } });
  if (positionals.length > 0) throw new UsageError("install takes only --prefix DIR.");
  const prefix = values.prefix && pathArgument(values.prefix);
  const dist = resolve("dist");
  if (!existsSync(join(dist, ENTRY))) throw new UserError("Run this as `deno task install`.");
  const plan = planInstallation(Deno.env.toObject(), Deno.build.os, prefix);
  for (const folder of [plan.appDir, plan.binDir]) {
    await Deno.mkdir(folder, { recursive: true }).catch((error) => {
      throw new UserError(`Cannot create ${folder} (${error}); choose a place with --prefix.`);
    });
  }
  await copyProgram(dist, plan);
  for (const path of plan.launchers) {
    await put(path, (draft) => Deno.writeTextFile(draft, plan.script, { mode: 0o755 }));
  }
  console.log(`Installed sevdesk-mcp ${VERSION} in ${plan.appDir}.`);
  if (!Deno.env.get("PATH")?.split(delimiter).includes(plan.binDir)) {
    console.log(`\n${plan.binDir} is not on your PATH. ${plan.addToPath}`);
  }
  console.log("\nNext: sevdesk-mcp setup claude-desktop (or claude-code, cursor, vscode, other)");
});
