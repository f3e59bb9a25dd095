/** Installing, and all of a release short of a real binary, whose base cannot be assumed at hand. */
import { readdirSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { getMcpConfigForManifest, unpackExtension } from "@anthropic-ai/mcpb";
import { compileArguments, PLATFORMS } from "../scripts/release/binary.ts";
import { packDesktopBundle } from "../scripts/release/desktop_bundle.ts";
import { planInstallation } from "../scripts/release/installation.ts";
import { NOTICES } from "../scripts/release/notices.ts";
import { BUNDLE, DIST, ROOT } from "../scripts/support/deno.ts";
import server from "../server.json" with { type: "json" };
import { QUESTIONS } from "../src/cli/setup/questions.ts";
import { PERMISSION_FLAGS, runArguments } from "../src/core/permissions.ts";
import { VERSION } from "../src/core/version.ts";
import { assert } from "./support/assert.ts";
import { serveDemo } from "./support/demo.ts";
import { denoDir, openDeadEnd, openHome } from "./support/home.ts";

const UNIX = { ignore: Deno.build.os === "windows" };
const OWN = Object.keys(PLATFORMS).find((name) => PLATFORMS[name] === Deno.build.target);
const DENO = Deno.execPath();
/** The system's programs, and the packages that are already downloaded. */
const TOOLS = { PATH: "/usr/bin:/bin", DENO_DIR: denoDir };

async function succeed(running) {
  const { code, stdout, stderr } = await running;
  assert.equal(code, 0, stderr + stdout);
  return stdout;
}

/** The tester may have compiled before, and then Deno has the base. */
async function cacheWithoutBases({ path }) {
  await Deno.mkdir(path("cache"));
  await Deno.symlink(join(denoDir, "npm"), path("cache/npm"));
  return path("cache");
}

/** The working tree, through a repository of its own. */
async function cloneProject({ path, exec }) {
  for (const name of ["deno.json", "deno.lock", "LICENSE", "README.md", "docs", "src", "scripts"]) {
    await cp(join(ROOT, name), path(`origin/${name}`), { recursive: true });
  }
  const git = (...args) => succeed(exec("git", args, TOOLS, path("origin")));
  await git("init", "-q");
  await git("add", ".");
  await git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "All");
  await git("clone", "-q", pathToFileURL(path("origin")).href, path("checkout"));
}

/** With nothing at all on the PATH, and none of the packages. */
async function assertWorks(home, command) {
  const run = (...args) => succeed(home.exec(command, args, { PATH: "" }));
  assert.match(await run("doctor", "--demo"), /ok +permissions +sandboxed/);
  const { mcpServers } = JSON.parse(await run("setup", "other", "--demo", "--input-dir=in"));
  await home.write("in/note.txt", "No receipt.");
  await using connected = await home.connect(mcpServers["sevdesk-demo"]);
  const { content } = await connected.raw("receipt_parse", { files: ["note.txt"] });
  assert.match(content[0].text, /note\.txt.*PDF/s);
}

Deno.test("an installation outlives its clone, and its archive", UNIX, async () => {
  await using home = await openHome();
  const { path, exec } = home;
  await cloneProject(home);
  const task = (cwd, env, ...args) => succeed(exec(DENO, ["task", ...args], env, path(cwd)));
  assert.match(await task("checkout", TOOLS, "install"), /not on your PATH/);
  await task("checkout", TOOLS, "script", "scripts/archive.ts", "--out", "../out");
  for (const name of ["origin", "checkout"]) await Deno.remove(path(name), { recursive: true });
  await assertWorks(home, path(".local/bin/sevdesk-mcp"));

  const unpacked = `sevdesk-mcp-${VERSION}`;
  await succeed(exec("shasum", ["-a", "256", "--check", "SHA256SUMS"], TOOLS, path("out")));
  await succeed(exec("tar", ["-xzf", `out/${unpacked}.tar.gz`], TOOLS));
  await task(unpacked, { PATH: "" }, "install", "--prefix=~/Anna's Bücher");
  for (const name of [unpacked, ".local"]) await Deno.remove(path(name), { recursive: true });
  await assertWorks(home, path("Anna's Bücher/bin/sevdesk-mcp"));

  const notices = await Deno.readTextFile(path(`Anna's Bücher/share/sevdesk-mcp/${NOTICES}`));
  const named = notices.match(/(?<=^=== )\S+(?=@)/gm);
  // Of the server, of the file worker, inside the charts' library, and inside the MCP SDK.
  for (const name of ["hono", "papaparse", "zrender", "@cfworker/json-schema"]) {
    assert.ok(named.includes(name), name);
  }
  for (const name of ["express", "fast-check"]) assert.ok(!named.includes(name), name);
  assert.match(notices, /--- NOTICE\s+Apache ECharts/);
});

Deno.test("on Windows the command is a batch file with the same permissions", () => {
  const env = { USERPROFILE: "C:\\Users\\Jörg", LOCALAPPDATA: "C:\\Users\\Jörg\\Local" };
  const { launchers, script } = planInstallation(env, "windows");
  assert.deepEqual(launchers, ["C:\\Users\\Jörg\\Local\\Programs\\sevdesk-mcp\\sevdesk-mcp.cmd"]);
  for (const flag of PERMISSION_FLAGS) assert.ok(script.includes(` "${flag}" `), flag);
  assert.match(script, /^[ -~\r\n]+ %\*\r\n$/);
});

Deno.test("compiling embeds every chunk and the permissions", UNIX, async () => {
  await using home = await openHome();
  // With Deno itself as the base, compiling runs to its end; the output cannot run the program.
  await succeed(home.exec(DENO, compileArguments(OWN, "probe"), { DENORT_BIN: DENO }));
  const probe = Buffer.from((await Deno.readFile(home.path("probe"))).buffer);
  const chunks = new Set(["sevdesk-mcp.js"]);
  for (const name of chunks) {
    const code = await Deno.readTextFile(join(DIST, name));
    for (const [chunk] of code.matchAll(/(?<="\.\/)[\w-]+-[A-Z\d]{8}\.(js|packed\.txt)/g)) {
      chunks.add(chunk);
    }
  }
  assert.ok(chunks.values().some((name) => name.startsWith("worker_url-")));
  assert.ok(chunks.values().some((name) => name.startsWith("pdfjs-")));
  const marks = [...chunks].map((name) => `"n":"${name}"`);
  const from = probe.lastIndexOf('"allow_net":["my.sevdesk.de:443",');
  assert.ok(from > 0);
  assert.deepEqual(marks.filter((mark) => !probe.includes(mark, from)), []);
  assert.ok(probe.includes('"allow_run":null', from));
});

Deno.test("compile releases nothing that has no base or does not run", UNIX, async () => {
  await using home = await openHome();
  const compile = (env) => {
    const args = ["task", "-q", "script", "scripts/compile.ts", OWN, "--out", home.path("out")];
    return home.exec(DENO, args, { ...TOOLS, ...env }, ROOT);
  };
  const wrongBase = await compile({ DENORT_BIN: DENO });
  assert.equal(wrongBase.code, 1);
  assert.match(wrongBase.stderr, /does not run the program/);
  assert.deepEqual(readdirSync(home.path("out")), []);

  await using proxy = await openDeadEnd();
  const offline = await compile({
    HTTPS_PROXY: `http://127.0.0.1:${proxy.port}`,
    DENO_DIR: await cacheWithoutBases(home),
  });
  assert.equal(offline.code, 1);
  assert.match(offline.stderr, /base binary could not be downloaded.*deno task install/);
  assert.deepEqual(readdirSync(home.path("out")), []);
});

Deno.test(
  "the Claude Desktop bundle asks what setup asks, and starts with a token alone",
  UNIX,
  async () => {
    await using books = await serveDemo({ invoices: 50 });
    const standIn = `#!/bin/sh\nexec '${[DENO, ...runArguments(BUNDLE)].join("' '")}'\n`;
    await using home = await openHome({ standIn });
    await Deno.chmod(home.path("standIn"), 0o755);
    const mcpbPath = home.path(`out/sevdesk-mcp-${VERSION}-${OWN}.mcpb`);
    await packDesktopBundle(OWN, home.path("standIn"), "Their terms.", mcpbPath);
    await unpackExtension({ mcpbPath, outputDir: home.path("in"), silent: true });
    assert.equal(await Deno.readTextFile(home.path(`in/${NOTICES}`)), "Their terms.");
    const manifest = JSON.parse(await Deno.readTextFile(home.path("in/manifest.json")));
    const { api_token, approval_password } = manifest.user_config;
    assert.ok(api_token.sensitive && approval_password.sensitive);
    const config = await getMcpConfigForManifest({
      manifest,
      extensionPath: home.path("in"),
      userConfig: { api_token: books.env.SEVDESK_API_TOKEN },
    });
    for (const { setting } of QUESTIONS) assert.doesNotMatch(config.env[setting], /\$/);
    const env = { ...config.env, SEVDESK_BASE_URL: books.env.SEVDESK_BASE_URL };
    await using connected = await home.connect({ ...config, env });
    assert.equal((await connected.call("account_get")).server.tier, "read");

    const args = ["task", "-q", "registry-entry", "example/books", "--out", home.path("out")];
    await succeed(home.exec(DENO, args, TOOLS, ROOT));
    const { name, packages } = JSON.parse(await Deno.readTextFile(home.path("out/server.json")));
    assert.equal(name, "io.github.example/sevdesk-mcp");
    assert.match(packages[0].identifier, /example\/books\/releases\/download\/v.*\.mcpb$/);
    assert.equal(server.version, VERSION);
  },
);
