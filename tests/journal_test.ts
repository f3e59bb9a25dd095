/** The journal as a file. */
import { DatabaseSync } from "node:sqlite";
import { openRuntime, readSettings } from "../mod.ts";
import { assert } from "./support/assert.ts";
import { clockAt, HOUR } from "./support/clock.ts";
import { makeFolders } from "./support/folders.ts";
import { BY_PAGE } from "./support/page.ts";
import { TOKEN } from "./support/session.ts";
import { openStock, stockBooks } from "./support/stock.ts";

async function start(stateDir, env = {}, flags = {}) {
  const base = { SEVDESK_API_TOKEN: TOKEN, SEVDESK_TIER: "write", SEVDESK_STATE_DIR: stateDir };
  await (await openRuntime(readSettings({ ...base, ...env }, flags))).close();
}

Deno.test(
  "only its owner can read the journal",
  { ignore: Deno.build.os === "windows" },
  async () => {
    await using folders = await makeFolders();
    const dir = folders.path("new/state");
    await start(dir);
    await Deno.chmod(`${dir}/journal.sqlite`, 0o644);
    await using session = await openStock(stockBooks(), { env: { SEVDESK_STATE_DIR: dir } });
    await session.call("stock_create", { names: ["a"] });
    const paths = [dir, ...Deno.readDirSync(dir).map(({ name }) => `${dir}/${name}`)];
    assert.ok(paths.length > 3);
    assert.deepEqual(paths.filter((path) => Deno.statSync(path).mode & 0o077), []);
  },
);

Deno.test("reading, dry runs and the demo leave the state folder alone", async () => {
  await using folders = await makeFolders();
  await start(folders.path("out"), { SEVDESK_TIER: "read" });
  await start(folders.path("out"), { SEVDESK_DRY_RUN: "1" });
  await start(folders.path("out"), {}, { demo: true });
  assert.deepEqual([...Deno.readDirSync(folders.path("out"))], []);
});

Deno.test("a newer or a damaged journal stops the start and stays as it is", async () => {
  await using folders = await makeFolders({ "in/journal.sqlite": "no database".repeat(100) });
  await start(folders.path("out"));
  const newer = new DatabaseSync(folders.path("out/journal.sqlite"));
  newer.exec("PRAGMA user_version = 99");
  newer.close();
  for (const [dir, message] of [["out", /format 99.*update/], ["in", /set SEVDESK_STATE_DIR/]]) {
    const bytes = () => Deno.readFileSync(folders.path(`${dir}/journal.sqlite`));
    const before = bytes();
    await assert.rejects(start(folders.path(dir)), message);
    assert.deepEqual(bytes(), before);
  }
});

Deno.test("plans that nobody approves do not pile up", async () => {
  const { now, advance } = clockAt("2026-12-01T10:00Z");
  await using session = await openStock(stockBooks(), { ...BY_PAGE, now });
  const stored = () => session.runtime.journal.db.all("SELECT key FROM items").length;
  for (let count = 0; count < 205; count++) {
    await session.call("stock_create", { names: [`${count}`] });
  }
  assert.equal(stored(), 200);
  advance(49 * HOUR);
  await session.call("stock_create", { names: ["new"] });
  assert.equal(stored(), 1);
});
