/** `account` on files that people have edited. */
import { Buffer } from "node:buffer";
import { assert } from "./support/assert.ts";
import { openHome } from "./support/home.ts";

const ENV = { SEVDESK_ACCOUNTS_FILE: "accounts.json" };
const ADD = ["account", "add", "b", "--token-file=token.txt"];

async function openAccounts(content, mode = 0o600) {
  const home = await openHome({ "accounts.json": content, "token.txt": "two" });
  await Deno.chmod(home.path("accounts.json"), mode);
  return { ...home, bytes: () => Buffer.from(Deno.readFileSync(home.path("accounts.json"))) };
}

Deno.test("removing a company leaves the comments, which may hold another's token", async () => {
  const rest = '{"accounts": {\n  // "paused": {"token": "zero"},\n}}\n';
  await using home = await openAccounts(rest.replace("\n}}", '\n  "a": {"token": "one"},\n}}'));
  await home.succeed(["account", "remove", "a"], ENV);
  assert.equal(home.bytes().toString(), rest);
});

Deno.test("a company is added to an empty file", async () => {
  await using home = await openAccounts("");
  await home.succeed(ADD, ENV);
  assert.deepEqual(JSON.parse(home.bytes()).accounts, { b: { token: "two" } });
});

Deno.test("a file that is read-only or not in UTF-8 is left untouched", async () => {
  const text = '{"accounts": {"a": {"token": "one", "inputDir": "/Büro"}}}';
  for (
    const [encoding, mode, message] of [["latin1", 0o600, /UTF-8/], ["utf8", 0o400, /read-only/]]
  ) {
    await using home = await openAccounts(Buffer.from(text, encoding), mode);
    for (const words of [ADD, ["account", "remove", "a"]]) {
      assert.match((await home.run(words, ENV)).stderr, message);
    }
    assert.equal(home.bytes().toString(encoding), text);
  }
});

Deno.test("a folder below ~ is checked for leftovers, and stored in full", async () => {
  await using home = await openAccounts("");
  await home.write("in/b/old.pdf", "");
  const env = { ...ENV, SEVDESK_INPUT_DIR: "~/in" };
  assert.match((await home.run(ADD, env)).stderr, /already holds files/);
  await home.succeed([...ADD, "--input-dir=~/in/b"], env);
  assert.equal(JSON.parse(home.bytes()).accounts.b.inputDir, home.path("in/b"));
});

Deno.test("companies that are added side by side all arrive", {
  ignore: Deno.build.os === "windows",
}, async () => {
  await using home = await openAccounts("");
  const names = [..."abcdefgh"];
  await Promise.all(names.map((name) => home.succeed(ADD.with(2, name), ENV)));
  assert.deepEqual(Object.keys(JSON.parse(home.bytes()).accounts).sort(), names);
});
