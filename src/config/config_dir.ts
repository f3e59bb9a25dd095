import { posix, win32 } from "node:path";
import type { Environment } from "./environment.ts";

/** The folders of the person who runs this, and how their OS joins a path. */
export interface Places {
  os: string;
  env: Environment;
  join(...parts: string[]): string;
  home: string;
  /** Where programs keep their settings. */
  config: string;
}

export function readPlaces(env: Environment, os: string = Deno.build.os): Places | undefined {
  const { join } = os === "windows" ? win32 : posix;
  const home = os === "windows" ? env.USERPROFILE : env.HOME;
  if (!home) return undefined;
  const config = os === "windows"
    ? env.APPDATA || join(home, "AppData", "Roaming")
    : os === "darwin"
    ? join(home, "Library", "Application Support")
    : env.XDG_CONFIG_HOME || join(home, ".config");
  return { os, env, join, home, config };
}

/** Where `setup` keeps its answers and secrets. */
export function readConfigDir(env: Environment, os?: string): string | undefined {
  const places = readPlaces(env, os);
  return places?.join(places.config, "sevdesk-mcp");
}
