import { resolve } from "node:path";
import { expandHome } from "../core/home.ts";

/** Shells leave `~` as it is in quotes, in `--flag=~/x` and on Windows. */
export function absolutePath(given: string, base = ""): string {
  return resolve(base, expandHome(given, (name) => Deno.env.get(name)));
}
