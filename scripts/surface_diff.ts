/** Prints, as Markdown, how the tools differ between two folders of snapshots. */
import { UsageError } from "../src/cli/arguments.ts";
import { UserError } from "../src/core/errors.ts";
import { runScript } from "./support/run_script.ts";
import { readSnapshots } from "./surface_diff/snapshots.ts";
import { diffPage } from "./surface_diff/tools.ts";

await runScript(() => {
  const [before, after, ...surplus] = Deno.args;
  if (!before || !after || surplus.length > 0) {
    throw new UsageError("Usage: deno task surface-diff OLD_SNAPSHOT_DIR NEW_SNAPSHOT_DIR");
  }
  const next = readSnapshots(after);
  // A mistyped folder would otherwise read as "every tool was removed".
  if (next.size === 0) {
    throw new UserError(`There are no snapshots in ${after}; "deno task generate" writes them.`);
  }
  console.log(diffPage(readSnapshots(before), next));
});
