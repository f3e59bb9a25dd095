import { join } from "node:path";
import { ROOT } from "../scripts/support/deno.ts";
import { argumentChanges } from "../scripts/surface_diff/arguments.ts";
import { code } from "../scripts/support/markdown.ts";
import { assert } from "./support/assert.ts";

const object = (properties, required = []) => ({ type: "object", properties, required });
const tool = (name, more = {}) => ({
  name,
  inputSchema: object({}),
  annotations: { destructiveHint: false, idempotentHint: false },
  ...more,
});

/** Runs the task on `files`, which are named like `old/read.json`. */
async function surfaceDiff(files, folders = ["old", "new"]) {
  const dir = await Deno.makeTempDir();
  for (const [name, content] of Object.entries(files)) {
    await Deno.mkdir(join(dir, name, ".."), { recursive: true });
    await Deno.writeTextFile(join(dir, name), JSON.stringify(content));
  }
  const args = ["task", "-q", "surface-diff", ...folders.map((name) => join(dir, name))];
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT })
    .output();
  await Deno.remove(dir, { recursive: true });
  const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  return { code, lines: out.split("\n").filter(Boolean), err };
}

Deno.test("the diff names tools added and removed, and changed tiers and hints", async () => {
  const annotations = { destructiveHint: true, idempotentHint: true };
  const { lines } = await surfaceDiff({
    "old/read.json": [tool("same"), tool("gone")],
    "old/write.json": [tool("same"), tool("gone"), tool("moved")],
    "new/read.json": [tool("same")],
    "new/commit.json": [tool("same"), tool("moved", { title: "T", annotations }), tool("fresh")],
  });
  assert.deepEqual(lines, [
    "## Tool changes",
    "Tools: 1 added, 1 removed, 1 changed. Breaking changes: 3.",
    "### Removed",
    "- **Breaking:** `gone` (tier read)",
    "### Added",
    "- `fresh` (tier commit)",
    "### Changed: `moved`",
    "- **Breaking:** Hint destructiveHint `false` → `true`",
    "- **Breaking:** tier `write` → `commit`",
    "- Hint idempotentHint `false` → `true`",
    "- title none → `T`",
  ]);
});

Deno.test("without old snapshots all is new; bad input is an error", async () => {
  const files = { "new/read.json": [tool("a")], "bad/read.json": { tools: [] } };
  const [first, same, mistyped, bad, usage] = await Promise.all(
    [["old", "new"], ["new", "new"], ["new", "nwe"], ["bad", "new"], ["new"]]
      .map((folders) => surfaceDiff(files, folders)),
  );
  assert.equal(first.lines[1], "Tools: 1 added, 0 removed, 0 changed. Breaking changes: none.");
  assert.equal(same.lines[1], "No tool, hint, tier or argument has changed.");
  assert.deepEqual([first, mistyped, bad, usage].map((run) => run.code), [0, 1, 1, 2]);
  assert.match(bad.err, /read\.json: it is not a list of tools/);
});

Deno.test("arguments are compared at any depth, and only narrowing breaks", () => {
  const nested = (row) => object({ rows: { type: "array", items: row } });
  const before = object({
    kind: { enum: ["a", "b"] },
    size: { type: "integer", minimum: 1, maximum: 10, default: 5 },
    name: { maxLength: 10, minLength: 2 },
    gone: {},
  }, ["kind"]);
  const after = object({
    kind: { enum: ["c", "a"] },
    size: { type: "number", minimum: 2, maximum: 20, default: 6 },
    name: { maxLength: 5, pattern: "^a", description: "Who" },
    may: {},
    must: {},
  }, ["name", "must"]);
  const changes = argumentChanges(nested(before), nested(after));
  assert.deepEqual(changes.map(({ text, breaking }) => [text.slice(8), breaking]), [
    ["kind`: now optional", false],
    ["kind`: no longer takes `b`", true],
    ["kind`: also takes `c`", false],
    ["size`: type `integer` → `number`", false],
    ["size`: minimum `1` → `2`", true],
    ["size`: maximum `10` → `20`", false],
    ["size`: default `5` → `6`", true],
    ["name`: now required", true],
    ["name`: maxLength `10` → `5`", true],
    ["name`: minLength `2` → none", false],
    ["name`: pattern none → `^a`", true],
    ["name`: description none → `Who`", false],
    ["gone`: removed", true],
    ["may`: added, optional", false],
    ["must`: added, required", true],
  ]);
  assert.ok(changes.every(({ text }) => text.startsWith("`rows[].")));
  assert.equal(code("a `b`\n# c"), "`` a `b` # c ``");
});
