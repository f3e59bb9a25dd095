/** The built program as an operator runs it: its commands, behind nginx, and being restarted. */
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { join } from "node:path";
import { productCommand, ROOT } from "../scripts/support/deno.ts";
import { cleanEnv, listenHttp } from "../scripts/support/launch.ts";
import { sleep } from "../src/core/sleep.ts";
import { assert } from "./support/assert.ts";
import { browserTest } from "./support/browser.ts";
import { serveDemo } from "./support/demo.ts";
import { SECRET } from "./support/firm.ts";
import { PASSWORD } from "./support/page.ts";
import { findProgram, testWith } from "./support/programs.ts";
import { freePort, openProxy } from "./support/proxy.ts";
import { shorthands, TOKEN } from "./support/session.ts";

const POSIX = { ignore: Deno.build.os === "windows" };
const AS_OWNER = { requestInit: { headers: { authorization: `Bearer ${SECRET}` } } };
const NEW_PART = { account: "alpha", name: "Wartung", priceNet: 80, taxRate: 19 };

async function openHost(invoices = 0) {
  const served = await serveDemo({ invoices });
  const folder = await Deno.makeTempDir();
  const file = join(folder, "accounts.json");
  const accounts = { alpha: { token: TOKEN, tier: "write" }, beta: { token: "revoked" } };
  await Deno.writeTextFile(file, `// Mandanten\n${JSON.stringify({ accounts })}`, { mode: 0o600 });
  const env = {
    SEVDESK_ACCOUNTS_FILE: file,
    SEVDESK_BASE_URL: served.env.SEVDESK_BASE_URL,
    SEVDESK_STATE_DIR: join(folder, "state"),
  };
  return {
    sim: served.sim,
    file,
    env,
    parts: () => served.sim.ledger.parts.filter(({ name }) => name === "Wartung").length,
    /** Without `input`, stdin stays open and silent. */
    async run(line, input = undefined, settings = {}) {
      const { command, args } = productCommand(...line.split(" "));
      const pipes = { stdin: "piped", stdout: "piped", stderr: "piped", clearEnv: true };
      const child = new Deno.Command(command, {
        args,
        env: cleanEnv({ ...env, ...settings }),
        ...pipes,
      }).spawn();
      if (input !== undefined) await new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
      const { code, stdout, stderr } = await child.output();
      await child.stdin.close().catch(() => {});
      return { code, text: await new Blob([stdout, stderr]).text() };
    },
    async [Symbol.asyncDispose]() {
      await served[Symbol.asyncDispose]();
      await Deno.remove(folder, { recursive: true });
    },
  };
}

async function connect(url, options) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(url, options));
  return { ...shorthands(client), [Symbol.asyncDispose]: () => client.close() };
}

/** What an app keeps for the SDK's OAuth flow, and the page that it has the person come back to. */
function openApp() {
  const kept = {};
  const back = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response("back"),
  );
  const redirectUrl = `http://127.0.0.1:${back.addr.port}/callback`;
  return {
    kept,
    redirectUrl,
    clientMetadata: { client_name: "Test app", redirect_uris: [redirectUrl] },
    clientInformation: () => kept.client,
    saveClientInformation: (client) => void (kept.client = client),
    tokens: () => kept.tokens,
    saveTokens: (tokens) => void (kept.tokens = tokens),
    codeVerifier: () => kept.verifier,
    saveCodeVerifier: (verifier) => void (kept.verifier = verifier),
    discoveryState: () => kept.discovery,
    saveDiscoveryState: (discovery) => void (kept.discovery = discovery),
    invalidateCredentials: () => delete kept.tokens,
    redirectToAuthorization: (url) => void (kept.loginUrl = url.href),
    [Symbol.asyncDispose]: () => back.shutdown(),
  };
}

browserTest(
  "the SDK client signs in through nginx, reads and has a write approved, across restarts",
  async (browser) => {
    await using host = await openHost(50);
    assert.equal((await host.run("user add anna --accounts alpha --tier write", PASSWORD)).code, 0);
    const port = freePort();
    await using proxy = await openProxy(port);
    let server;
    const restart = async () => {
      server?.process.kill("SIGKILL");
      await server?.process.status;
      await server?.[Symbol.asyncDispose]();
      const env = { ...host.env, SEVDESK_PUBLIC_URL: proxy.origin };
      server = await listenHttp(env, productCommand("--http", "--port", `${port}`));
    };
    await using stack = new AsyncDisposableStack();
    stack.defer(() => server?.[Symbol.asyncDispose]());
    await restart();

    const app = stack.use(openApp());
    const url = new URL("/mcp", proxy.origin);
    const options = { authProvider: app, fetch: proxy.fetch };
    await assert.rejects(connect(url, options), /Unauthorized/);
    const page = await browser.newPage({ locale: "de-DE", ignoreHTTPSErrors: true });
    await page.goto(app.kept.loginUrl);
    await page.getByRole("link", { name: "English" }).click();
    await page.getByText(app.redirectUrl).waitFor();
    await page.getByLabel("Name").fill("Anna");
    await page.getByLabel("Password").fill(PASSWORD);
    await page.getByRole("button", { name: "Sign in and connect" }).click();
    await page.waitForURL(`${app.redirectUrl}?*`);
    await restart();
    await new StreamableHTTPClientTransport(url, options).finishAuth(
      new URL(page.url()).searchParams,
    );

    const anna = stack.use(await connect(url, options));
    const list = { account: "alpha", limit: 2 };
    const first = await anna.call("invoice_list", list);
    const { approvalUrl } = await anna.call("part_create", NEW_PART);
    await restart();
    // The client must get a new access token with its refresh token.
    app.kept.tokens.access_token = "expired";
    const second = await anna.call("invoice_list", { ...list, cursor: first.nextCursor });
    const both = await anna.call("invoice_list", { ...list, limit: 4 });
    assert.deepEqual([...first.items, ...second.items], both.items);

    await page.goto(approvalUrl);
    await page.getByLabel("Password").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await page.getByText("(alpha)").waitFor();
    await restart();
    assert.equal(host.parts(), 0);
    await Promise.all([page.waitForEvent("load"), page.locator("[value=approve]").click()]);
    assert.equal((await anna.call("part_create", NEW_PART)).status, "done");
    assert.equal(host.parts(), 1);

    const pdf = { account: "alpha", kind: "invoice", document: "RE-1042" };
    const link = (await anna.call("document_render", pdf)).url;
    assert.match(await (await proxy.fetch(link)).text(), /This link is personal/);
    await page.context().clearCookies();
    await page.goto(link);
    await page.getByLabel("Passwort").fill(PASSWORD);
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      page.keyboard.press("Enter"),
    ]);
    assert.match(await Deno.readTextFile(await saved.path()), /^%PDF/);
    assert.equal((await host.run("user remove anna")).code, 0);
    await assert.rejects(anna.raw("invoice_list", list), /Unauthorized/);
  },
  ["nginx", "openssl"],
);

Deno.test(
  "SIGTERM lets a running write finish; the log has one bare line per call",
  POSIX,
  async () => {
    await using host = await openHost();
    const env = { ...host.env, SEVDESK_HTTP_TOKEN: SECRET, SEVDESK_CONFIRM: "binding" };
    await using first = await listenHttp(env);
    await using before = await connect(first.url, AS_OWNER);
    host.sim.inject({
      match: "POST /Part",
      // sevDesk answers only once the server has shown that it heard.
      before: () => (first.process.kill("SIGTERM"), answer),
    });
    const answer = before.call("part_create", NEW_PART);
    assert.equal((await answer).status, "running");
    assert.equal((await first.process.status).code, 0);

    const second = await listenHttp(env);
    try {
      await using after = await connect(second.url, AS_OWNER);
      assert.equal((await after.call("part_create", NEW_PART)).status, "done");
      await after.fails("contact_get", { account: "beta", contact: "Geheim GmbH" });
    } finally {
      await second[Symbol.asyncDispose]();
    }
    assert.equal(host.parts(), 1);
    const lines = second.said().split("/mcp\n")[1].trim().split("\n").map((line) =>
      JSON.parse(line)
    );
    const common = { event: "call", person: "owner" };
    assert.deepEqual(lines.map(({ time: _, ms: __, ...rest }) => rest), [
      { ...common, account: "alpha", tool: "sevdesk_part_create", outcome: "done" },
      { ...common, account: "beta", tool: "sevdesk_contact_get", outcome: "error" },
    ]);
  },
);

Deno.test("a client that hangs up ends its call", async () => {
  await using host = await openHost();
  await using server = await listenHttp({ ...host.env, SEVDESK_HTTP_TOKEN: SECRET });
  await using owner = await connect(server.url, AS_OWNER);
  host.sim.inject({ count: Infinity, fault: "hang", before: () => owner.client.close() });
  await assert.rejects(owner.raw("contact_list", { account: "alpha" }));
  for (let tries = 0; tries < 200 && !server.said().includes('"call"'); tries++) await sleep(50);
  assert.match(server.said(), /"outcome":"error"/);
});

Deno.test("a port in use, a weak secret or a public demo stops the start with one line", async () => {
  await using host = await openHost();
  using taken = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const cases = [
    ["", { SEVDESK_HTTP_TOKEN: SECRET }, /port \d+ of 127.0.0.1: it is in use.*--port/],
    ["", { SEVDESK_HTTP_TOKEN: SECRET.slice(1) }, /under 16 characters/],
    ["", { SEVDESK_HTTP_TOKEN: TOKEN }, /is a sevDesk token/],
    [" --demo", { SEVDESK_PUBLIC_URL: "https://books.example.com" }, /needs a credential/],
  ];
  for (const [flags, settings, message] of cases) {
    const { code, text } = await host.run(`--http --port ${taken.addr.port}${flags}`, "", settings);
    assert.deepEqual([code, text.trim().split("\n").length], [1, 1], text);
    assert.match(text, message);
  }
});

Deno.test(
  "account keeps the file's comments and rights, and a refusal changes nothing",
  POSIX,
  async () => {
    await using host = await openHost();
    assert.match(
      (await host.run("account add gamma --tier commit", "g4mma\n")).text,
      /tier commit/,
    );
    assert.equal((await host.run("account remove beta", "")).code, 0);
    const saved = await Deno.readTextFile(host.file);
    assert.match(saved, /^\/\/ Mandanten/);
    assert.equal((await Deno.stat(host.file)).mode & 0o777, 0o600);
    const [list, ...refused] = await Promise.all([
      host.run("account list", ""),
      host.run("account add Alpha", "x"),
      host.run("account add delta --tier root", "x"),
      host.run("account add delta"),
      host.run("account remove beta", ""),
    ]);
    assert.equal(list.text, "accounts:\nname|tier\nalpha|write\ngamma|commit\n");
    assert.deepEqual(refused.map(({ code }) => code), [1, 1, 2, 1]);
    assert.equal(await Deno.readTextFile(host.file), saved);
  },
);

Deno.test("a company under a used name inherits neither people nor files", POSIX, async () => {
  await using host = await openHost();
  const rights = async () => (await host.run("user list", "")).text.split("\n").slice(2, -1);
  await host.run("user add anna --accounts alpha,beta", PASSWORD);
  await host.run("user add ben --all-accounts", PASSWORD);
  assert.match((await host.run("account remove beta", "")).text, /ended for anna\./);

  const inbox = { SEVDESK_INPUT_DIR: join(host.file, "..") };
  const folder = join(inbox.SEVDESK_INPUT_DIR, "beta");
  await Deno.mkdir(join(folder, "2026"), { recursive: true });
  assert.match((await host.run("account add beta", "other", inbox)).text, /already holds files/);
  assert.equal((await host.run(`account add beta --input-dir ${folder}`, "other", inbox)).code, 0);
  assert.deepEqual(await rights(), ["anna|read|alpha", "ben|read|(all)"]);

  await Deno.writeTextFile(host.file, '{"accounts": {}}');
  assert.match((await host.run("account add alpha", "other")).text, /ended for anna\./);
  assert.doesNotMatch((await rights()).join(), /alpha/);
});

Deno.test("user stores a hash in a private file, and gives no company unasked", POSIX, async () => {
  await using host = await openHost();
  const refused = await Promise.all([
    host.run("user add anna", PASSWORD),
    host.run("user add anna --accounts alpah", PASSWORD),
    host.run("user add anna --all-accounts", "short"),
    host.run("user add owner --all-accounts", PASSWORD),
  ]);
  [/--all-accounts/, /Did you mean "alpha"/, /at least 10/, /cannot name a user/]
    .forEach((message, index) => assert.match(refused[index].text, message));
  assert.equal((await host.run("user add anna --all-accounts", "first password")).code, 0);
  assert.equal((await host.run("user password anna --password-file -", PASSWORD)).code, 0);
  assert.equal(
    (await host.run("user list", "")).text,
    "users:\nname|tier|accounts\nanna|read|(all)\n",
  );
  assert.match((await host.run("doctor", "")).text, /WARN +approval password/);
  const path = join(host.env.SEVDESK_STATE_DIR, "logins.sqlite");
  assert.equal((await Deno.stat(path)).mode & 0o777, 0o600);
  const content = await Deno.readTextFile(path);
  assert.ok(content.includes("$scrypt$") && !/first password|vom Amt/.test(content));
});

testWith(["systemd-analyze"], "the systemd unit passes systemd-analyze verify", async () => {
  const args = ["verify", join(ROOT, "deploy/sevdesk-mcp.service")];
  const { code, stderr } = await new Deno.Command(findProgram("systemd-analyze"), { args })
    .output();
  assert.equal(code, 0);
  assert.doesNotMatch(new TextDecoder().decode(stderr), /sevdesk-mcp/);
});
