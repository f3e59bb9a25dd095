import { fileURLToPath } from "node:url";
import plugin from "../scripts/lint/using.ts";
import { assert } from "./support/assert.ts";

Deno.test("a `using` variable that the bundler would inline is refused in the source", () => {
  const faults = (body, file = "../src/x.ts") =>
    Deno.lint.runPlugin(
      plugin,
      fileURLToPath(new URL(file, import.meta.url)),
      `async function f() { ${body} } function g(x) { return x; }`,
    ).length;
  assert.equal(faults("using x = open(); return x.size;"), 1);
  assert.equal(faults("await using x = open(); return { x: x.x };"), 1);
  assert.equal(faults("using x = open(); x.write(); return x.size;"), 0);
  assert.equal(faults("using x = open(); return 1;"), 0);
  assert.equal(faults("using x = open(); return x.size;", "../scripts/x.ts"), 0);
});
