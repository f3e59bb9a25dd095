/** The command line of the built program: usage, `call` and `doctor`. */
import { VERSION } from "../src/core/version.ts";
import { assert } from "./support/assert.ts";
import { serveDemo } from "./support/demo.ts";
import { NOWHERE, openHome, TERMINAL } from "./support/home.ts";
import { PASSWORD } from "./support/page.ts";
import { TOKEN } from "./support/session.ts";

const CREATE = ["call", "contact_create", "name=Zeisig Druck GmbH"];
const ASKED = /to decline: $/;

async function openBooks(settings = {}) {
  const stack = new AsyncDisposableStack();
  const { sim, env } = stack.use(await serveDemo({ invoices: 50 }));
  const home = stack.use(await openHome());
  return {
    ...home,
    sim,
    env: { ...env, SEVDESK_TIER: "write", SEVDESK_APPROVAL_PASSWORD: PASSWORD, ...settings },
    async created() {
      const found = await home.succeed(
        ["call", "contact_list", "text=Zeisig Druck", "--json"],
        env,
      );
      return JSON.parse(found).total;
    },
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

async function problems(home, env) {
  const { code, stdout } = await home.run(["doctor", "--json"], env);
  const { healthy, findings } = JSON.parse(stdout);
  assert.equal(code, healthy ? 0 : 1);
  assert.ok(!stdout.includes(TOKEN));
  const bad = findings.filter(({ status }) => status !== "ok");
  return Object.fromEntries(bad.map(({ check, detail, fix }) => [check, `${detail} ${fix}`]));
}

Deno.test("help and version need no settings; a wrong word gets the nearest and exit 2", async () => {
  await using home = await openHome();
  assert.equal(await home.succeed(["--version"]), `sevdesk-mcp ${VERSION}\n`);
  assert.match(await home.succeed(["--help"]), /setup CLIENT.*doctor.*call TOOL.*--http/s);
  assert.match(await home.succeed(["call", "-h"]), /Exit codes/);
  for (
    const [words, meant] of [
      [["docter"], /Did you mean "doctor"/],
      [["--verison"], /Did you mean "--version"/],
      [["--prt", "3000"], /Did you mean "--port"/],
      [["setup", "cursr"], /Did you mean "cursor"/],
      [["setup", "cursor", "--tier", "comit"], /Did you mean "commit"/],
      [["call", "sevdesk_invoice_lst"], /Did you mean "invoice_list"/],
      [["call", "invoice_list", "{limit: 5}"], /not a JSON object/],
      [["call", "invoice_list", "limit=1", "limit=2"], /limit is given twice/],
    ]
  ) {
    const { code, stdout, stderr } = await home.run(words, { SEVDESK_BASE_URL: NOWHERE });
    assert.deepEqual([code, stdout], [2, ""], stderr);
    assert.match(stderr, meant);
  }
});

Deno.test("call reads the sample company in an empty home, and saves a file only once", async () => {
  await using home = await openHome();
  const listed = await home.succeed(["--demo", "call", "sevdesk_invoice_list", '{"limit": 2}']);
  assert.match(listed, /^id\|number\|/m);
  const render = [
    "call",
    "--demo",
    "document_render",
    "kind=invoice",
    "document=RE-1042",
    "--json",
  ];
  const [{ base64 }] = JSON.parse(await home.succeed(render)).attachments;
  const [{ path }] = JSON.parse(await home.succeed([...render, "--save", "out"])).attachments;
  assert.match(atob(base64), /^%PDF/);
  assert.equal((await Deno.readFile(path)).toBase64(), base64);
  await Deno.writeTextFile(path, "mine");
  assert.equal((await home.run([...render, "--save", "out"])).code, 1);
  assert.equal(await Deno.readTextFile(path), "mine");

  const wrong = await home.run(["call", "--demo", "invoice_list", "stats=open", "--json"]);
  assert.equal(wrong.code, 1);
  assert.match(JSON.parse(wrong.stdout).error, /Did you mean "status"/);
  assert.match((await home.run(["call", "invoice_list"])).stderr, /sevdesk-mcp setup/);
});

Deno.test("without a terminal a write only previews, even where no approval is needed", async () => {
  await using books = await openBooks({ SEVDESK_CONFIRM: "binding" });
  const { code, stdout } = await books.run([...CREATE, "--json"], books.env);
  assert.deepEqual([code, JSON.parse(stdout).status], [3, "dry_run"]);
  assert.match(JSON.parse(stdout).next, /without a terminal/);
  await books.succeed([...CREATE, "dryRun=true"], books.env);
  assert.equal(await books.created(), 0);
});

Deno.test("at a terminal only the approval password applies a write", TERMINAL, async () => {
  await using books = await openBooks({ SEVDESK_CONFIRM: "binding" });
  const answer = (...typed) =>
    books.atTerminal(CREATE, books.env, typed.map((text) => [ASKED, text]));
  assert.equal((await answer("yes", "")).code, 3);
  assert.equal((await answer("\x03")).code, 3);
  const unset = await books.atTerminal(CREATE, { ...books.env, SEVDESK_APPROVAL_PASSWORD: "" }, []);
  assert.match(unset.screen, /needs the approval password, and none is set/);
  assert.equal(await books.created(), 0);

  const { code, screen } = await answer(PASSWORD);
  assert.equal(code, 0, screen);
  assert.match(screen, /Zeisig Druck GmbH.*to decline.*status: done/s);
  assert.ok(!screen.includes(PASSWORD));
  assert.match((await answer()).screen, /replayed: true/);
  assert.equal(await books.created(), 1);
  assert.match(await books.succeed(["journal"]), /owner by terminal/);
});

Deno.test("guessing the password at the terminal locks it", TERMINAL, async () => {
  await using books = await openBooks();
  const guesses = [..."12345", PASSWORD].map((text) => [ASKED, text]);
  const { code, screen } = await books.atTerminal(CREATE, books.env, guesses);
  assert.equal(code, 1);
  assert.match(screen, /Too many wrong passwords/);
  assert.equal(await books.created(), 0);
});

Deno.test("doctor names each failure with its fix", async () => {
  await using books = await openBooks();
  assert.deepEqual(await problems(books, books.env), {});
  assert.match((await problems(books, {})).settings, /sevdesk-mcp setup/);
  await books.write("state/journal.sqlite", "This is no database, but it is long enough for one.");
  await books.write("token", "0".repeat(32));
  const broken = await problems(books, {
    ...books.env,
    SEVDESK_API_TOKEN: "",
    SEVDESK_API_TOKEN_FILE: books.path("token"),
    SEVDESK_APPROVAL_PASSWORD: "",
    SEVDESK_INPUT_DIR: books.path("gone"),
    SEVDESK_OUTPUT_DIR: books.path("token"),
    SEVDESK_STATE_DIR: books.path("state"),
  });
  assert.match(broken.token, /HTTP 401.*Einstellungen/);
  assert.match(broken["input folder"], /gone.*Create it/);
  assert.match(broken["output folder"], /choose another/);
  assert.match(broken["approval password"], /setup/);
  assert.match(broken.journal, /SEVDESK_STATE_DIR/);
  if (Deno.build.os !== "windows") {
    await Deno.chmod(books.path("token"), 0o644);
    const env = { SEVDESK_API_TOKEN_FILE: books.path("token"), SEVDESK_BASE_URL: NOWHERE };
    const found = await problems(books, env);
    assert.match(found["secret file"], /chmod 600/);
    assert.match(found.network, /HTTPS_PROXY/);
  }
});
