/** The program as an operator's own script starts it: with Deno's flags of their choice. */
import { join } from "node:path";
import { createHttpHandler, openRuntime, readSettings } from "../mod.ts";
import { capture } from "../scripts/support/capture.ts";
import { BUNDLE, ROOT } from "../scripts/support/deno.ts";
import { cleanEnv, connectStdio, listenHttp } from "../scripts/support/launch.ts";
import { sleep } from "../src/core/sleep.ts";
import { assert } from "./support/assert.ts";
import { serveDemo } from "./support/demo.ts";
import { makeFolders } from "./support/folders.ts";
import { NOWHERE } from "./support/home.ts";
import { shorthands, TOKEN } from "./support/session.ts";

const BARE = ["run", "--no-prompt", "--allow-net=127.0.0.1", "--allow-env"];
const SECRET = "0123456789abcdef-secret";
const deno = (...args) => ({ command: Deno.execPath(), args: [...BARE, ...args] });
const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
const LIST = request(2, "tools/call", { name: "sevdesk_invoice_list", arguments: { limit: 1 } });

Deno.test("HTTP with a bearer secret needs no file access", async () => {
  await using books = await serveDemo({ invoices: 50 });
  await using server = await listenHttp(
    { ...books.env, SEVDESK_HTTP_TOKEN: SECRET, SEVDESK_STATE_DIR: join(ROOT, "none") },
    deno("--no-config", BUNDLE, "--http", "--port", "0"),
  );
  const headers = {
    authorization: `Bearer ${SECRET}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
  };
  const response = await fetch(server.url, { method: "POST", headers, body: LIST });
  assert.match(await response.text(), /"hasMore":true/);
});

Deno.test("a missing permission is one line that names the flag", async () => {
  await using folders = await makeFolders({});
  const cases = [
    [["--demo"], { SEVDESK_INPUT_DIR: folders.path("") }],
    [["call", "invoice_list"], { HOME: folders.path(""), USERPROFILE: folders.path("") }],
  ];
  for (const [words, env] of cases) {
    const { command, args } = deno("--no-config", BUNDLE, ...words);
    const { code, stderr } = await capture(command, args, { env: cleanEnv(env), clearEnv: true });
    assert.equal(code, 1);
    assert.match(stderr, /^sevdesk-mcp: .*--allow-read.*\n$/);
  }
});

Deno.test("a read under way when stdin closes gets its answer, past a line of noise", async () => {
  await using books = await serveDemo({ invoices: 50 });
  const clientInfo = { name: "script", version: "1" };
  const hello = { protocolVersion: "2025-03-26", capabilities: {}, clientInfo };
  const { command, args } = deno("--no-config", BUNDLE);
  const options = { args, env: cleanEnv(books.env), clearEnv: true };
  const child = new Deno.Command(command, { ...options, stdin: "piped", stdout: "piped" }).spawn();
  const writer = child.stdin.getWriter();
  books.sim.inject({ match: /Invoice/, before: () => writer.close().then(() => sleep(200)) });
  await writer.write(
    new TextEncoder().encode(`${request(1, "initialize", hello)}\nnoise\n${LIST}\n`),
  );
  const { code, stdout } = await child.output();
  assert.equal(code, 0);
  assert.match(new TextDecoder().decode(stdout), /"hasMore":true/);
});

Deno.test("run from source, the server reads its input folder", async () => {
  await using folders = await makeFolders({ "note.txt": "no receipt" });
  await using server = await connectStdio(
    deno("--allow-read", "--allow-write", join(ROOT, "src/main.ts"), "--demo"),
    { SEVDESK_INPUT_DIR: folders.path("") },
  );
  const said = await shorthands(server.client).fails("receipt_parse", { files: ["."] });
  assert.match(said, /note.txt: it is no PDF/);
});

Deno.test("an embedded HTTP handler for real books needs a credential too", async () => {
  const settings = readSettings({ SEVDESK_API_TOKEN: TOKEN, SEVDESK_BASE_URL: NOWHERE });
  const runtime = await openRuntime(settings);
  assert.throws(() => createHttpHandler(runtime), /SEVDESK_HTTP_TOKEN/);
  await runtime.close();
});

Deno.test("a token in the wrong setting is not quoted back", () => {
  assert.throws(() => readSettings({ SEVDESK_TOKEN: TOKEN }), /mean SEVDESK_API_TOKEN\?/);
  for (const name of ["SEVDESK_TIER", "SEVDESK_API_TOKEN_FILE", "SEVDESK_ACCOUNTS_FILE"]) {
    assert.throws(
      () => readSettings({ [name]: TOKEN }),
      ({ message }) => message.startsWith(name) && !message.includes(TOKEN),
    );
  }
});
