import { assert } from "../../tests/support/assert.ts";
import { readSettings } from "./environment.ts";

const SEVDESK_API_TOKEN = "5f4dcc3b5aa765d61d8327deb882cf99";

Deno.test("by default the server only reads, from sevDesk, without the raw API", () => {
  const settings = readSettings({ SEVDESK_API_TOKEN, SEVDESK_TIER: " ", SEVDESK_MCP_BIN: "x" });
  assert.equal(settings.companies[0].tier, "read");
  assert.equal(settings.baseUrl, "https://my.sevdesk.de/api/v1");
  assert.equal(settings.confirm, "all");
  assert.ok(!settings.toolsets.includes("advanced"));
});

Deno.test("a token works as people paste it", async () => {
  const token = SEVDESK_API_TOKEN;
  for (const pasted of [` ${token}\r\n`, `Bearer ${token}`, `"${token}"`, `bearer  ${token}\n`]) {
    assert.equal(readSettings({ SEVDESK_API_TOKEN: pasted }).companies[0].token, token);
  }
  const file = await Deno.makeTempFile();
  await Deno.writeTextFile(file, `\ufeff${token}\r\n`);
  assert.equal(readSettings({ SEVDESK_API_TOKEN_FILE: file }).companies[0].token, token);
  await Deno.remove(file);
});

Deno.test("a wrong setting is one line that names it", () => {
  const cases = [
    [{ SEVDESK_API_TOKEN: "" }, /^SEVDESK_API_TOKEN is not set/],
    [{ SEVDESK_API_TOKEN: "", SEVDESK_API_TOKEN_FILE: "/no/such" }, /^SEVDESK_API_TOKEN_FILE/],
    [{ SEVDESK_TIER: "wirte" }, /^SEVDESK_TIER.*"write"/],
    [{ SEVDESK_TOOLSETS: "contacts,invoice" }, /^SEVDESK_TOOLSETS.*"invoices"/],
    [{ SEVDESK_TOOLSETS: "," }, /^SEVDESK_TOOLSETS/],
    [{ SEVDESK_DRY_RUN: "ture" }, /^SEVDESK_DRY_RUN/],
    [{ SEVDESK_CONFIRM: "off" }, /^SEVDESK_CONFIRM/],
    [{ SEVDESK_VAT_BASIS: "ist" }, /^SEVDESK_VAT_BASIS/],
    [{ SEVDESK_DRYRUN: "1" }, /^SEVDESK_DRYRUN.*SEVDESK_DRY_RUN/],
    [{ SEVDESK_dry_run: "1" }, /SEVDESK_DRY_RUN/],
    ...[
      "http://my.sevdesk.de/api/v1",
      "https://my.sevdesk.de.example.com/api/v1",
      "https://my.sevdesk.de@example.com/api/v1",
      "http://127.0.0.1.example.com",
      "sevdesk",
    ].map((url) => [{ SEVDESK_BASE_URL: url }, /^SEVDESK_BASE_URL/]),
  ];
  for (const [env, message] of cases) {
    assert.throws(() => readSettings({ SEVDESK_API_TOKEN, ...env }), (error) => {
      assert.match(error.message, message);
      return !error.message.includes("\n") && !error.message.includes(SEVDESK_API_TOKEN);
    });
  }
});
