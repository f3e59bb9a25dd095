/** Where `deno task install` puts things on each OS, and the script that starts them. */
import { type Places, readPlaces } from "../../src/config/config_dir.ts";
import { UserError } from "../../src/core/errors.ts";
import { runArguments } from "../../src/core/permissions.ts";

export interface Installation {
  appDir: string;
  binDir: string;
  runtime: string;
  /** Each gets `script`. */
  launchers: string[];
  script: string;
  addToPath: string;
}

const NAME = "sevdesk-mcp";

function shellWord(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The script names its files relative to itself, as cmd reads it in no Unicode encoding. */
function onWindows({ env, join, home }: Places, prefix?: string): Installation {
  const programs = join(env.LOCALAPPDATA || join(home, "AppData", "Local"), "Programs");
  const appDir = join(prefix ?? programs, NAME);
  const words = ["%~dp0deno.exe", ...runArguments(`%~dp0${NAME}.js`)].map((word) => `"${word}"`);
  const folder = `'${appDir.replaceAll("'", "''")};'`;
  return {
    appDir,
    binDir: appDir,
    runtime: join(appDir, "deno.exe"),
    launchers: [join(appDir, `${NAME}.cmd`)],
    script: ["@echo off", "setlocal", "set DENO_NO_UPDATE_CHECK=1", `${words.join(" ")} %*`, ""]
      .join("\r\n"),
    addToPath: "Run this in PowerShell, then open a new window:\n  " +
      `[Environment]::SetEnvironmentVariable('Path', ${folder} + ` +
      "[Environment]::GetEnvironmentVariable('Path', 'User'), 'User')",
  };
}

function onUnix({ env, join, home }: Places, prefix?: string): Installation {
  const base = prefix ?? join(home, ".local");
  const appDir = join((!prefix && env.XDG_DATA_HOME) || join(base, "share"), NAME);
  const binDir = join(base, "bin");
  const runtime = join(appDir, "deno");
  const words = [runtime, ...runArguments(join(appDir, `${NAME}.js`))].map(shellWord);
  return {
    appDir,
    binDir,
    runtime,
    // `setup` finds the one beside the bundle.
    launchers: [join(appDir, NAME), join(binDir, NAME)],
    script: `#!/bin/sh\nDENO_NO_UPDATE_CHECK=1 exec ${words.join(" ")} "$@"\n`,
    addToPath: "Run this, and add it to your shell's profile:\n  " +
      `export PATH=${shellWord(binDir)}:"$PATH"`,
  };
}

export function planInstallation(env: Places["env"], os: string, prefix?: string): Installation {
  const places = readPlaces(env, os);
  if (!places) throw new UserError("Cannot find your home folder; set HOME.");
  return (os === "windows" ? onWindows : onUnix)(places, prefix);
}
