/** `setup` in an empty home, and what a client then gets from the entry that it wrote. */
import { existsSync, readdirSync } from "node:fs";
import { relative } from "node:path";
import { parse } from "jsonc-parser";
import { CLIENTS } from "../src/cli/setup/clients.ts";
import { verifyPassword } from "../src/core/password.ts";
import { assert } from "./support/assert.ts";
import { serveDemo } from "./support/demo.ts";
import { NOWHERE, openHome, TERMINAL } from "./support/home.ts";
import { PASSWORD, personAt } from "./support/page.ts";
import { TOKEN } from "./support/session.ts";

const SECRETS = ["--token-file", "token.txt", "--password-file", "password.txt"];

async function openComputer() {
  const stack = new AsyncDisposableStack();
  const { sim, env } = stack.use(await serveDemo({ invoices: 50 }));
  const home = stack.use(await openHome({ "token.txt": `${TOKEN}\r\n`, "password.txt": PASSWORD }));
  const configOf = (client) => CLIENTS.get(client).path(home.places);
  return {
    ...home,
    sim,
    configOf,
    loopback: { SEVDESK_BASE_URL: env.SEVDESK_BASE_URL },
    configure: (client, text) => home.write(relative(home.path(""), configOf(client)), text),
    entryOf: (client) =>
      parse(Deno.readTextFileSync(configOf(client)))[CLIENTS.get(client).key].sevdesk,
    /** Every file but Deno's own cache, with its content and time. */
    files: () =>
      Object.fromEntries(
        readdirSync(home.path(""), { recursive: true }).map(home.path)
          .filter((path) => !/[/\\]deno[/\\]/.test(path) && Deno.statSync(path).isFile)
          .map((path) => [path, [Deno.readTextFileSync(path), Deno.statSync(path).mtime]]),
      ),
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

Deno.test("from setup to an answer and a write approved on the page", async () => {
  await using pc = await openComputer();
  const others =
    '{\n\t// Mine.\n\t"mcpServers": {\n\t\t"notes": { "command": "notes" } // Keep.\n\t}\n}\n';
  await pc.configure("claude-desktop", others);
  const given = pc.files();
  const words = ["setup", "claude-desktop", ...SECRETS, "--tier=write", "--input-dir=~/Belege ä"];
  await pc.succeed(words, pc.loopback);

  const config = pc.configOf("claude-desktop");
  const written = pc.files();
  assert.equal(written[`${config}.bak`][0], others);
  assert.equal(
    written[config][0].replace(/,( \/\/ Keep.)\n\t\t"sevdesk": .*?\n\t\t}/s, "$1"),
    others,
  );
  const made = Object.keys(written).filter((path) => !given[path]);
  assert.equal(made.filter((path) => written[path][0].includes(TOKEN)).length, 1);
  assert.ok(!written[config][0].includes(TOKEN));
  for (const path of [config, ...made]) assert.ok(!written[path][0].includes(PASSWORD), path);
  if (Deno.build.os !== "windows") {
    for (const path of made) assert.equal(Deno.statSync(path).mode & 0o777, 0o600, path);
  }
  for (const again of [words, ["setup", "claude-desktop"]]) {
    assert.match(await pc.succeed(again, pc.loopback), /Already up to date/);
  }
  assert.deepEqual(pc.files(), written);

  await using server = await pc.connect(pc.entryOf("claude-desktop"));
  assert.equal((await server.call("account_get")).server.inputFolder, pc.path("Belege ä"));
  const create = () => server.call("contact_create", { name: "Zeisig Druck GmbH" });
  const { approvalUrl } = await create();
  await personAt(fetch).press(approvalUrl);
  assert.equal((await create()).status, "done");

  assert.match(await pc.succeed(["call", "contact_list", "text=Zeisig"]), /Zeisig Druck GmbH/);
  assert.match(await pc.succeed(["doctor"]), /ok +Claude Desktop +tier write/);
});

Deno.test("no server, other client or other token picks up a stored tier", async () => {
  await using pc = await openComputer();
  await pc.succeed(
    ["setup", "cursor", ...SECRETS, "--tier=external", "--vat-basis=cash"],
    pc.loopback,
  );
  const tier = async (env) =>
    JSON.parse(await pc.succeed(["call", "account_get", "--json"], env)).server.tier;
  assert.equal(await tier({}), "external");
  assert.equal(await tier({ SEVDESK_TIER: "read" }), "read");
  assert.equal(await tier({ ...pc.loopback, SEVDESK_API_TOKEN: TOKEN }), "read");
  assert.match((await pc.run([], pc.loopback)).stderr, /SEVDESK_API_TOKEN is not set/);
  const { command, args } = pc.entryOf("cursor");
  const env = { ...pc.loopback, SEVDESK_API_TOKEN: TOKEN };
  await using explicit = await pc.connect({ command, args, env });
  assert.equal((await explicit.call("account_get")).server.tier, "read");

  await pc.succeed(["setup", "vscode"], pc.loopback);
  assert.equal(pc.entryOf("vscode").env.SEVDESK_TIER, "read");
  assert.equal(pc.entryOf("vscode").env.SEVDESK_VAT_BASIS, "cash");
  assert.equal(pc.entryOf("cursor").env.SEVDESK_TIER, "external");

  pc.sim.ledger.company.id = "4711";
  await pc.succeed(["setup", "claude-code", "--token-file=token.txt"], pc.loopback);
  const other = pc.entryOf("claude-code").env;
  assert.notEqual(other.SEVDESK_API_TOKEN_FILE, pc.entryOf("cursor").env.SEVDESK_API_TOKEN_FILE);
  assert.equal(other.SEVDESK_VAT_BASIS, undefined);

  await Deno.remove(pc.entryOf("cursor").env.SEVDESK_API_TOKEN_FILE);
  assert.match(
    (await pc.run(["doctor"], env)).stdout,
    /FAIL +Cursor.*\n.*sevdesk-mcp setup cursor/,
  );
});

Deno.test("an entry made by hand keeps its settings and loses its plain token", async () => {
  await using pc = await openComputer();
  const env = { ...pc.loopback, SEVDESK_API_TOKEN: TOKEN, SEVDESK_DRY_RUN: 1, TZ: "UTC" };
  const sevdesk = { command: "old", timeout: 5, env };
  await pc.configure("claude-code", JSON.stringify({ projects: {}, mcpServers: { sevdesk } }));
  await pc.succeed(["setup", "claude-code"], pc.loopback);
  const { timeout, type, env: now } = pc.entryOf("claude-code");
  assert.deepEqual([timeout, type, now.SEVDESK_DRY_RUN, now.TZ], [5, "stdio", "1", "UTC"]);
  assert.equal(now.SEVDESK_API_TOKEN, undefined);
  assert.equal(Deno.readTextFileSync(now.SEVDESK_API_TOKEN_FILE).trim(), TOKEN);
});

Deno.test("what a client fills in stays, and becomes neither password nor folder", async () => {
  await using pc = await openComputer();
  await pc.succeed(["setup", "cursor", ...SECRETS, "--tier=write"], pc.loopback);
  const hash = () => Deno.readTextFileSync(pc.entryOf("cursor").env.SEVDESK_APPROVAL_PASSWORD_FILE);
  const before = hash();
  const env = {
    SEVDESK_TIER: "write",
    SEVDESK_APPROVAL_PASSWORD: "${input:password}",
    SEVDESK_OUTPUT_DIR: "${workspaceFolder}/out",
  };
  await pc.configure("vscode", JSON.stringify({ servers: { sevdesk: { env } } }));
  await pc.succeed(["setup", "vscode", "--token-file=token.txt"], pc.loopback);
  assert.partialDeepStrictEqual(pc.entryOf("vscode").env, env);
  assert.equal(hash(), before);
  assert.ok(!existsSync(pc.path("${workspaceFolder}")));
  assert.ok(!Deno.readTextFileSync(`${pc.places.config}/sevdesk-mcp/settings.json`).includes("${"));
});

Deno.test("one client's plain password stays its own, and printing shows no secret", async () => {
  await using pc = await openComputer();
  await pc.succeed(["setup", "cursor", ...SECRETS, "--tier=write"], pc.loopback);
  const env = {
    SEVDESK_TIER: "write",
    SEVDESK_APPROVAL_PASSWORD: "geheim, nur hier",
    SEVDESK_HTTP_TOKEN: "geheim".repeat(8),
    OTHER_KEY: "geheim und fremd",
  };
  await pc.configure("vscode", JSON.stringify({ servers: { sevdesk: { env } } }));
  const printed = await pc.succeed(["setup", "vscode", "--print"], pc.loopback);
  assert.doesNotMatch(printed, /geheim/);
  assert.equal(JSON.parse(printed).servers.sevdesk.env.OTHER_KEY, "(hidden)");

  await pc.succeed(["setup", "vscode", "--token-file=token.txt"], pc.loopback);
  assert.equal(pc.entryOf("vscode").env.OTHER_KEY, env.OTHER_KEY);
  for (const [client, password] of [["cursor", PASSWORD], ["vscode", "geheim, nur hier"]]) {
    const hash = Deno.readTextFileSync(pc.entryOf(client).env.SEVDESK_APPROVAL_PASSWORD_FILE);
    assert.ok(await verifyPassword(password, hash.trim()), client);
  }
});

Deno.test("a ~ that no shell has read is the home folder", async () => {
  const entry = { env: { SEVDESK_INPUT_DIR: "~/Belege" } };
  await using home = await openHome({
    "mcp.json": JSON.stringify({ mcpServers: { "sevdesk-demo": entry } }),
  });
  await home.succeed(["setup", "other", "--demo", "--config=~/mcp.json"], {
    SEVDESK_OUTPUT_DIR: "~/Exporte",
  });
  assert.deepEqual(["Belege", "Exporte", "~"].map(home.path).map(existsSync), [true, true, false]);
  await home.succeed(["doctor", "--demo"], entry.env);
});

Deno.test("a setup that fails or only prints writes nothing, and waits for nobody", async () => {
  await using pc = await openComputer();
  await pc.configure("vscode", '{\n  "servers": {\n    "a": { "command" "x" }\n  }\n}');
  const before = pc.files();
  for (
    const [words, env, expected, message] of [
      [["vscode", ...SECRETS], {}, 1, /mcp\.json is not valid JSON.* line 3.*left untouched/],
      [["cursor"], {}, 2, /--token-file/],
      [
        ["cursor", "--lang=de"],
        { SEVDESK_API_TOKEN: "0".repeat(32) },
        1,
        /nimmt diesen Token nicht/,
      ],
      [["cursor", ...SECRETS], { SEVDESK_BASE_URL: NOWHERE }, 1, /HTTPS_PROXY/],
      [["cursor", ...SECRETS], { SEVDESK_CONFIRM: "off" }, 1, /SEVDESK_CONFIRM/],
    ]
  ) {
    const { code, stderr } = await pc.run(["setup", ...words], { ...pc.loopback, ...env });
    assert.equal(code, expected, stderr);
    assert.match(stderr, message);
  }
  const env = { SEVDESK_BASE_URL: NOWHERE, SEVDESK_API_TOKEN: TOKEN };
  const printed = await pc.succeed(["setup", "cursor", "--print", "--tier=commit"], env);
  assert.equal(JSON.parse(printed).mcpServers.sevdesk.env.SEVDESK_TIER, "commit");
  assert.ok(!printed.includes(TOKEN));
  assert.deepEqual(pc.files(), before);
});

Deno.test("the snippet for another client starts the sample company", async () => {
  await using home = await openHome();
  const { mcpServers } = JSON.parse(await home.succeed(["setup", "other", "--demo"]));
  await using server = await home.connect(mcpServers["sevdesk-demo"]);
  assert.equal((await server.call("account_get")).server.demo, true);
});

Deno.test("the interview, in German, shows no secret and asks again", TERMINAL, async () => {
  await using pc = await openComputer();
  const env = { ...pc.loopback, LANG: "de_DE.UTF-8" };
  const token = /unsichtbar\): $/;
  const cancelled = await pc.atTerminal(["setup", "cursor"], env, [[token, TOKEN], [
    /Wahl/,
    "\x03",
  ]]);
  assert.equal(cancelled.code, 1);
  assert.ok(!existsSync(pc.places.config) && !existsSync(pc.configOf("cursor")));

  const { code, screen } = await pc.atTerminal(["setup", "cursor", "--output-dir=out"], env, [
    [token, "falsch"],
    [token, TOKEN],
    [/Wahl \[read/, "9"],
    [/Nummern.*Wahl \[read/s, "3"],
    [/Freigabe-Passwort: $/, PASSWORD],
    [/einmal: $/, PASSWORD],
    [/Belegen.*: /, ""],
    [/Versteuerung.*Wahl/s, "2"],
    [/Voranmeldung.*Wahl/s, "quarterly"],
    [/Dauerfrist.*Wahl/s, "ja"],
    [/Rechtsform.*Wahl/s, ""],
    [/Gründungsjahr/, "2019"],
  ]);
  assert.equal(code, 0, screen);
  assert.ok(!screen.includes(TOKEN) && !screen.includes(PASSWORD));
  const { server, taxProfile } = JSON.parse(await pc.succeed(["call", "account_get", "--json"]));
  assert.deepEqual([server.tier, server.outputFolder], ["commit", pc.path("out")]);
  assert.deepEqual(taxProfile, {
    vatBasis: "cash",
    filingPeriod: "quarterly",
    deadlineExtension: true,
    foundingYear: 2019,
  });
});
