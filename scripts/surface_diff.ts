/** Prints, as Markdown, how the tools differ between two folders of snapshots. */
import { describeError } from "../src/core/errors.ts";
import { readSnapshots } from "./surface_diff/snapshots.ts";
import { diffPage } from "./surface_diff/tools.ts";

const [before, after, ...surplus] = Deno.args;
if (!before || !after || surplus.length > 0) {
  console.error("Usage: deno task surface-diff OLD_SNAPSHOT_DIR NEW_SNAPSHOT_DIR");
  Deno.exit(2);
}
try {
  const next = readSnapshots(after);
  // A mistyped folder would otherwise read as "every tool was removed".
  if (next.size === 0) {
    console.error(`There are no snapshots in ${after}; "deno task generate" writes them.`);
    Deno.exit(1);
  }
  console.log(diffPage(readSnapshots(before), next));
} catch (error) {
  console.error(describeError(error));
  Deno.exit(1);
}
