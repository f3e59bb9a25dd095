/** Programs of the machine that some tests need. */
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of the first of these names that is on PATH. */
export function findProgram(...names) {
  return (Deno.env.get("PATH") ?? "").split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name))).find(existsSync);
}

/** A test that is skipped, and says so, unless each of `programs` is on PATH. */
export function testWith(programs, name, fn) {
  const missing = programs.map((names) => [names].flat()).filter((names) => !findProgram(...names));
  const reason = `skipped: no ${missing.map(([first]) => first).join(", ")} on PATH`;
  const ignore = missing.length > 0;
  Deno.test({ name: ignore ? `${name} (${reason})` : name, ignore, fn });
}
