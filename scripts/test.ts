/**
 * Runs all tests, most of them in groups. Deno gives each file a runtime of its own, in which
 * loading and warming up the server and the simulator costs a second of CPU time.
 */
import { globSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { inScratch } from "./release/output.ts";
import { ROOT } from "./support/deno.ts";

/** More than cores, since tests also wait. */
const JOBS = navigator.hardwareConcurrency + 1;
/** The slowest files, longest first. They follow the groups singly, so that the jobs end together. */
const LAST = ["release", "write_catalogue", "charts", "faults", "oauth", "setup", "deployment"]
  .map((name) => join("tests", `${name}_test.ts`));

const files = globSync("{src,tests}/**/*_test.ts", { cwd: ROOT }).sort();
const shared = files.filter((file) => !LAST.includes(file));
const groups = [
  ...Map.groupBy(shared, (_, index) => index % JOBS).values(),
  ...LAST.map((file) => [file]),
];

const { code } = await inScratch(async (folder) => {
  for (const [index, group] of groups.entries()) {
    const imports = group.map((file) => `import "${pathToFileURL(join(ROOT, file))}";\n`);
    // Deno starts them in the order of their names.
    await Deno.writeTextFile(join(folder, `${100 + index}_test.js`), imports.join(""));
  }
  const args = ["task", "-q", "test:only", "--parallel", folder, ...Deno.args];
  const env = { DENO_JOBS: String(JOBS) };
  return await new Deno.Command(Deno.execPath(), { args, env, cwd: ROOT }).spawn().status;
});
Deno.exit(code);
