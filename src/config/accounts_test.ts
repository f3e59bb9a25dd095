import { join } from "node:path";
import { assert } from "../../tests/support/assert.ts";
import { readSettings } from "./environment.ts";

function read(content, env = {}, mode = 0o600) {
  const folder = Deno.makeTempDirSync();
  const path = join(folder, "accounts.json");
  try {
    const text = typeof content === "string" ? content : JSON.stringify({ accounts: content });
    Deno.writeTextFileSync(path, text, { mode });
    Deno.writeTextFileSync(join(folder, "b.token"), "filed\n");
    return readSettings({ SEVDESK_ACCOUNTS_FILE: path, ...env }).companies;
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

Deno.test("an accounts file may have comments, a BOM, Windows line ends and trailing commas", () => {
  const [a, b] = read(
    '\uFEFF// Mandanten\r\n{"accounts": {\r\n"Müller & Co": {"token": "one", /* § 20 */ ' +
      '"vatBasis": "cash", "vatExtension": false, "foundingYear": 2019},\r\n' +
      '"b": {"tokenFile": "b.token"},\r\n}}\r\n',
    { SEVDESK_VAT_EXTENSION: "1" },
  );
  assert.deepEqual([a.name, a.token, b.token], ["Müller & Co", "one", "filed"]);
  const { vatBasis, deadlineExtension, foundingYear } = a.tax;
  assert.deepEqual([vatBasis, deadlineExtension, foundingYear], ["cash", false, 2019]);
  assert.equal(b.tax.deadlineExtension, true);
});

Deno.test("SEVDESK_TIER is the default of each company, and its ceiling", () => {
  const accounts = {
    a: { token: "a" },
    b: { token: "b", tier: "read" },
    c: { token: "c", tier: "external" },
  };
  const tiers = (SEVDESK_TIER) => read(accounts, { SEVDESK_TIER }).map(({ tier }) => tier).join();
  assert.equal(tiers(undefined), "read,read,external");
  assert.equal(tiers("write"), "write,read,write");
  assert.equal(tiers("read"), "read,read,read");
});

Deno.test("companies never share a folder by default", () => {
  const accounts = { a: { token: "a" }, b: { token: "b", inputDir: "/own" } };
  const companies = read(accounts, { SEVDESK_INPUT_DIR: "/in" });
  assert.deepEqual(companies.map(({ inputDir }) => inputDir), [join("/in", "a"), "/own"]);
});

Deno.test("a wrong accounts file is one line with the fix, and never shows a token", () => {
  const token = "s3cr3t";
  const cases = [
    [{ a: { token, teir: "read" } }, /a has the unknown key "teir". Did you mean "tier"/],
    [`{"acounts": {}}`, /unknown key "acounts". Did you mean "accounts"/],
    [`{"accounts": {"a": {"token": "${token}"}, "A": {"token": "x"}}}`, /"A" twice/],
    [`{"accounts": {\n"a": {"token": "${token}" "tier": "read"}}}`, /CommaExpected in line 2/],
    [{ a: { token, tier: "admin" } }, /a\.tier: unknown value "admin"/],
    [{ a: { token: [token] } }, /a\.token must be a single value/],
    [{ a: { token, tokenFile: "b.token" } }, /a\.token and .*a\.tokenFile are both set/],
    [{ a: token }, /a must be an object/],
    [{ a: {} }, /a has no "token"/],
    [{ "../a": { token } }, /cannot name a company/],
    [{}, /names no company/],
    ["", /must be an object in braces/],
  ];
  for (const [content, expected] of cases) {
    assert.throws(() => read(content), ({ name, message }) => {
      assert.match(message, expected);
      return name === "UserError" && !/\n|s3cr3t/.test(message);
    });
  }
  assert.throws(() => read({ a: { token } }, { SEVDESK_API_TOKEN: "x" }), /both set/);
  if (Deno.build.os === "windows") return;
  for (const mode of [0o640, 0o604]) {
    assert.throws(() => read({ a: { token } }, {}, mode), /chmod 600 .*accounts\.json$/);
  }
});

Deno.test("the public URL is an https origin", () => {
  const origin = (SEVDESK_PUBLIC_URL) =>
    readSettings({ SEVDESK_PUBLIC_URL }, { demo: true }).publicUrl;
  assert.equal(origin("https://Books.example.com:443/mcp"), "https://books.example.com");
  assert.equal(origin("http://localhost:8080/"), "http://localhost:8080");
  for (const bad of ["http://example.com", "example.com", "https://example.com/books"]) {
    assert.throws(() => origin(bad), /SEVDESK_PUBLIC_URL must be https/);
  }
});
