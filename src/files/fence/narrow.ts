import { join, sep } from "node:path";
import type { Grant } from "./start.ts";

/** Leaves this worker, which was granted `whole`, with `own`. Nothing can undo it. */
export function narrow(whole: Grant, own: Grant): void {
  for (const name of ["read", "write"] as const) {
    // Revoking a path also revokes the folders around it, so one inside `own` must stay.
    const foreign = whole[name].filter((path) =>
      !own[name].some((root) => join(path, sep).startsWith(join(root, sep)))
    );
    for (const path of foreign) {
      if (Deno.permissions.revokeSync({ name, path }).state !== "granted") continue;
      throw new Error(`The worker can still ${name} ${path}.`);
    }
  }
}
