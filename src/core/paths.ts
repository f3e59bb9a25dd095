import { resolve } from "node:path";
import { expandHome } from "./home.ts";

/** Shells leave `~` as it is in quotes, in `--flag=~/x` and on Windows. */
export function absolutePath(given: string, base = ""): string {
  // By itself, `resolve` would ask `process` for the directory: see `hideProcess`.
  return resolve(Deno.cwd(), base, expandHome(given, (name) => Deno.env.get(name)));
}
