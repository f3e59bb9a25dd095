import { Buffer } from "node:buffer";
import { existsSync } from "node:fs";
import { parse } from "jsonc-parser";
import { assert } from "../../../tests/support/assert.ts";
import { makeFolders } from "../../../tests/support/folders.ts";
import { readPlaces } from "../../config/config_dir.ts";
import { writeEntry } from "./client_config.ts";
import { CLIENTS } from "./clients.ts";

const ENTRY = { command: "C:\\a $& b.exe", args: [] };
const placeAt = (path) => ({ path, key: "servers", name: "sevdesk" });

Deno.test("adding the entry only inserts, whatever the file looks like", async () => {
  for (
    const before of [
      "",
      "// Nothing yet.",
      "{}",
      "{ // Empty.\n}",
      '\uFEFF{\r\n    "inputs": [],\r\n}\r\n',
      '{"servers":{}}',
      '{"servers":{/* a */"a":{"n":12345678901234567890,"p":1.0}}}',
    ]
  ) {
    await using folders = await makeFolders({ config: before });
    const place = placeAt(folders.path("config"));
    assert.equal(Deno.readTextFileSync(writeEntry(place, ENTRY).backup), before);
    const after = Deno.readTextFileSync(place.path);
    assert.deepEqual(parse(after).servers.sevdesk, ENTRY);
    const cuts = Array.from({ length: before.length + 1 }, (_, at) => at);
    assert.ok(
      cuts.some((at) => after.startsWith(before.slice(0, at)) && after.endsWith(before.slice(at))),
    );
    assert.deepEqual(writeEntry(place, ENTRY), { changed: false });
    assert.match(writeEntry(place, { command: "b" }).backup, /config\.2\.bak$/);
  }
});

Deno.test("a file of another shape is refused untouched", async () => {
  for (
    const [before, message] of [
      ["[]", /object in braces in line 1/],
      ['{\n"servers": null}', /object in braces in line 2/],
      ['{"servers": {}, "servers": {}}', /twice/],
      [Buffer.from('{"folder": "Büro"}', "latin1"), /not in UTF-8/],
      [Buffer.from("\uFEFF{}", "utf16le"), /not in UTF-8/],
    ]
  ) {
    await using folders = await makeFolders({ config: before });
    assert.throws(() => writeEntry(placeAt(folders.path("config")), ENTRY), message);
    assert.ok(Buffer.from(before).equals(Deno.readFileSync(folders.path("config"))));
  }
});

Deno.test("a linked file stays linked", { ignore: Deno.build.os === "windows" }, async () => {
  await using folders = await makeFolders({ "dotfiles/mcp.json": "{}" });
  await Deno.symlink(folders.path("dotfiles/mcp.json"), folders.path("config"));
  writeEntry(placeAt(folders.path("config")), ENTRY);
  assert.match(Deno.readTextFileSync(folders.path("dotfiles/mcp.json")), /sevdesk/);
  await Deno.remove(folders.path("dotfiles/mcp.json"));
  assert.throws(() => writeEntry(placeAt(folders.path("config")), ENTRY), /file that is missing/);
  assert.ok(Deno.lstatSync(folders.path("config")).isSymlink);
});

Deno.test("a read-only file is refused, unless it needs no change", async () => {
  await using folders = await makeFolders();
  const place = placeAt(folders.path("config"));
  writeEntry(place, ENTRY);
  await Deno.chmod(place.path, 0o444);
  assert.throws(() => writeEntry(place, { command: "b" }), /is read-only/);
  assert.deepEqual(writeEntry(place, ENTRY), { changed: false });
  assert.ok(!existsSync(`${place.path}.bak`));
});

Deno.test("under sudo a file keeps its owner and group", { ignore: Deno.uid() !== 0 }, async () => {
  await using folders = await makeFolders({ config: "{}" });
  await Deno.chown(folders.path("config"), 1000, 1001);
  writeEntry(placeAt(folders.path("config")), ENTRY);
  const { uid, gid } = Deno.statSync(folders.path("config"));
  assert.deepEqual([uid, gid], [1000, 1001]);
});

Deno.test("each client's file on each OS", () => {
  const paths = (env, os) => [...CLIENTS.values()].map(({ path }) => path(readPlaces(env, os)));
  assert.deepEqual(paths({ HOME: "/h", XDG_CONFIG_HOME: "/x", CLAUDE_CONFIG_DIR: "/c" }, "linux"), [
    "/x/Claude/claude_desktop_config.json",
    "/c/.claude.json",
    "/h/.cursor/mcp.json",
    "/x/Code/User/mcp.json",
  ]);
  assert.deepEqual(paths({ HOME: "/h" }, "darwin"), [
    "/h/Library/Application Support/Claude/claude_desktop_config.json",
    "/h/.claude.json",
    "/h/.cursor/mcp.json",
    "/h/Library/Application Support/Code/User/mcp.json",
  ]);
  assert.deepEqual(paths({ USERPROFILE: "C:\\U", APPDATA: "D:\\R" }, "windows"), [
    "D:\\R\\Claude\\claude_desktop_config.json",
    "C:\\U\\.claude.json",
    "C:\\U\\.cursor\\mcp.json",
    "D:\\R\\Code\\User\\mcp.json",
  ]);
});

Deno.test("a packaged Claude Desktop's own file comes first", async () => {
  const file = "Claude/claude_desktop_config.json";
  const packaged = `Packages/Claude_abc/LocalCache/Roaming/${file}`;
  await using folders = await makeFolders({ [packaged]: "{}", [`in/${file}`]: "{}" });
  const env = { HOME: "/h", USERPROFILE: "/h", LOCALAPPDATA: folders.path("") };
  const places = { ...readPlaces(env), os: "windows", config: folders.path("in") };
  assert.equal(CLIENTS.get("claude-desktop").path(places), folders.path(packaged));
});
