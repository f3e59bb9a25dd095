import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "../core/errors.ts";

/**
 * Replaces a file in one step, so that a crash leaves the old one or the new one. It is for its
 * owner alone unless `mode` says otherwise. A link, as into a dotfiles folder, stays a link.
 */
export function writePrivate(path: string, text: string, mode = 0o600): void {
  try {
    const target = existsSync(path) ? Deno.realPathSync(path) : path;
    Deno.mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
    const draft = `${target}.${crypto.randomUUID()}.tmp`;
    Deno.writeTextFileSync(draft, text, { createNew: true, mode });
    try {
      if (existsSync(target) && Deno.build.os !== "windows") {
        // Under sudo, the file must stay its owner's.
        Deno.chownSync(draft, Deno.statSync(target).uid, null);
      }
      Deno.renameSync(draft, target);
    } catch (error) {
      Deno.removeSync(draft);
      throw error;
    }
  } catch (error) {
    const cause = error instanceof Error ? error.name : "failed";
    throw new UserError(`Cannot write ${path} (${cause}); check the folder and its rights.`);
  }
}
