/** Who may connect: OAuth, the bearer secret, and what each gets for bad input. */
import { hashPassword } from "../src/core/password.ts";
import { dropCompany } from "../src/server/logins/companies.ts";
import { removeUser, setPassword } from "../src/server/logins/users.ts";
import { PER_MINUTE } from "../src/transport/limits.ts";
import { MAX_UNUSED_CLIENTS } from "../src/web/oauth/clients.ts";
import { assert } from "./support/assert.ts";
import { HOUR } from "./support/clock.ts";
import { openFirm, PUBLIC_URL, SECRET, tokenOf } from "./support/firm.ts";
import { CALLBACK, connectAs, openApp, register } from "./support/oauth_app.ts";
import { PASSWORD, personAt } from "./support/page.ts";

const METADATA = `${PUBLIC_URL}/.well-known/oauth-protected-resource/mcp`;
const NEW_PART = { account: "alpha", name: "Wartung", priceNet: 80, taxRate: 19 };

function open(options = {}) {
  return openFirm({
    accounts: { alpha: { tier: "write" }, beta: {} },
    users: [{ name: "anna", tier: "write" }, { name: "ben", tier: "write" }],
    invoices: 0,
    ...options,
  });
}

async function knock(firm, bearer, headers = {}, peer = undefined) {
  const params = { name: "sevdesk_account_get", arguments: { account: "alpha" } };
  const response = await firm.web("/mcp", {
    method: "POST",
    headers: {
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      ...bearer && { authorization: `Bearer ${bearer}` },
      ...headers,
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
  }, peer);
  await response.text();
  return response;
}

const statusWith = async (...args) => (await knock(...args)).status;

Deno.test("OAuth is off until there is a login", async () => {
  await using firm = await open({ users: [] });
  assert.equal((await knock(firm)).headers.get("www-authenticate"), 'Bearer realm="sevdesk-mcp"');
  assert.equal((await firm.web(METADATA)).status, 404);
  assert.equal((await register(firm)).status, 404);
  assert.equal(await statusWith(firm, SECRET), 200);
});

Deno.test("a missing, wrong, expired or foreign credential gets 401, and sevDesk no request", async () => {
  await using firm = await open();
  const app = await openApp(firm);
  const code = await app.code("anna");
  const challenge = async (bearer) => {
    const { status, headers } = await knock(firm, bearer);
    assert.equal(status, 401);
    return headers.get("www-authenticate");
  };
  const refused =
    `Bearer realm="sevdesk-mcp", error="invalid_token", resource_metadata="${METADATA}"`;
  assert.equal(await challenge(), refused.replace(' error="invalid_token",', ""));
  assert.equal(await challenge(code), refused);
  const { access_token, refresh_token } = await app.redeem(code);
  for (const wrong of ["x", tokenOf("alpha"), refresh_token, PASSWORD.slice(-4)]) {
    assert.equal(await challenge(wrong), refused);
  }
  await firm.restart({ SEVDESK_PUBLIC_URL: "https://books.example.com:8443" });
  assert.match(await challenge(access_token), /invalid_token/);
  assert.equal((await app.refresh(refresh_token)).error, "invalid_grant");
  await firm.restart();
  firm.advance(HOUR);
  assert.equal(await challenge(access_token), refused);
  assert.deepEqual(firm.requests(), []);
  assert.equal(await statusWith(firm, (await app.refresh(refresh_token)).access_token), 200);
});

Deno.test("Host and Origin are checked against the public URL, whatever is forwarded", async () => {
  await using firm = await open();
  const cases = [
    [{ host: "example.org", "x-forwarded-host": "books.example.com" }, 403],
    [{ origin: "https://example.org" }, 403],
    [{ origin: "http://books.example.com" }, 403],
    [{ origin: "null" }, 403],
    [{ origin: PUBLIC_URL }, 200],
    [{ host: "127.0.0.1:3000", origin: PUBLIC_URL }, 200],
  ];
  for (const [headers, status] of cases) {
    assert.equal(await statusWith(firm, SECRET, headers), status);
  }
  const headers = { host: "127.0.0.1:3000", "x-forwarded-host": "example.org" };
  const server = await (await firm.web("/.well-known/oauth-authorization-server", { headers }))
    .json();
  assert.deepEqual([server.issuer, server.token_endpoint], [PUBLIC_URL, `${PUBLIC_URL}/token`]);
  for (const url of [METADATA, METADATA.replace(/\/mcp$/, "")]) {
    const { resource, authorization_servers } = await (await firm.web(url)).json();
    assert.deepEqual([resource, authorization_servers], [`${PUBLIC_URL}/mcp`, [PUBLIC_URL]]);
  }
  const health = await firm.web("/health", { headers: { host: "192.0.2.1" } });
  assert.deepEqual(await health.json(), { status: "ok" });
});

Deno.test("the consent page names the way back, and redirects only a decided request", async () => {
  await using firm = await open();
  const app = await openApp(firm, { client_name: "<b>Claude</b>" });
  const html = await (await firm.web(app.url({ scope: "anything" }))).text();
  assert.match(html, /<strong class="text">app\.example\.org</);
  assert.match(html, /&lt;b&gt;Claude/);
  assert.match(html, /href="\?client_id=[^"]*lang=de"/);
  const cases = [
    [{ redirect_uri: `${CALLBACK}/other` }, /redirect_uri is not registered/],
    [{ client_id: "unknown" }, /not registered here/],
    [{ code_challenge: undefined }, /PKCE/],
    [{ code_challenge: "" }, /PKCE/],
    [{ code_challenge_method: "plain" }, /PKCE/],
    [{ response_type: "token" }, /response_type=code/],
    [{ resource: "https://example.org/mcp" }, /another server/],
  ];
  for (const [query, message] of cases) {
    for (
      const response of [await firm.web(app.url(query)), await app.submit({ name: "anna" }, query)]
    ) {
      assert.deepEqual([response.status, response.headers.get("location")], [400, null]);
      assert.match(await response.text(), message);
    }
  }
  const back = new URL((await app.submit({ action: "deny" })).headers.get("location"));
  assert.deepEqual(Object.fromEntries(back.searchParams), {
    error: "access_denied",
    state: "a&b c",
    iss: PUBLIC_URL,
  });
  assert.deepEqual(firm.db.all("SELECT * FROM grants"), []);
});

Deno.test("a code works once, for its client, verifier, redirect and audience", async () => {
  await using firm = await open();
  const app = await openApp(firm, { token_endpoint_auth_method: "client_secret_post" });
  const code = await app.code(" Anna");
  const cases = [
    [{ code_verifier: "w".repeat(43) }, "invalid_grant"],
    [{ code_verifier: undefined }, "invalid_request"],
    [{ redirect_uri: "https://example.org/" }, "invalid_grant"],
    [{ resource: "https://example.org/mcp" }, "invalid_target"],
    [{ client_secret: "wrong" }, "invalid_client"],
    [{ client_id: (await openApp(firm)).client.client_id }, "invalid_grant"],
    [{ grant_type: "password" }, "unsupported_grant_type"],
  ];
  for (const [fields, expected] of cases) {
    const { status, error } = await app.redeem(code, fields);
    assert.deepEqual([status, error], [400, expected]);
  }
  const { access_token } = await app.redeem(code);
  assert.equal((await app.refresh(access_token)).error, "invalid_grant");
  assert.equal(await statusWith(firm, access_token), 200);
  assert.doesNotMatch(
    JSON.stringify(firm.db.all("SELECT * FROM secrets")),
    new RegExp(access_token),
  );
  assert.equal((await app.redeem(code)).error, "invalid_grant");
  assert.equal(await statusWith(firm, access_token), 401);
  const late = await app.code("anna");
  firm.advance(HOUR / 12);
  assert.equal((await app.redeem(late)).error, "invalid_grant");
});

Deno.test("refresh tokens rotate; one that comes back or is revoked ends the connection", async () => {
  await using firm = await open();
  const app = await openApp(firm);
  const first = await app.tokens("anna");
  const second = await app.refresh(first.refresh_token);
  assert.equal(await statusWith(firm, second.access_token), 200);
  assert.equal((await app.refresh(first.refresh_token)).error, "invalid_grant");
  assert.equal(await statusWith(firm, second.access_token), 401);
  const third = await app.tokens("anna");
  assert.equal((await app.revoke(third.refresh_token)).status, 200);
  assert.equal(await statusWith(firm, third.access_token), 401);
});

Deno.test("only the plan's person approves, with their password and never by token", async () => {
  await using firm = await open();
  const { access_token } = await (await openApp(firm)).tokens("anna");
  const anna = await firm.connect(access_token);
  const { status, approvalUrl } = await anna.call("part_create", NEW_PART);
  assert.deepEqual([status, anna.forms], ["approval_pending", []]);
  const browser = personAt(firm.web);
  const fields = { action: "approve", revision: "0", row: "0" };
  const byToken = await browser.send(approvalUrl, fields, {
    authorization: `Bearer ${access_token}`,
  });
  assert.match(byToken.html, /password of your login/);
  assert.equal((await browser.send(approvalUrl, { password: access_token })).status, 403);
  await browser.open(
    (await (await connectAs(firm, "ben")).call("part_create", NEW_PART)).approvalUrl,
  );
  assert.doesNotMatch((await browser.send(approvalUrl, fields)).html, /Wartung/);
  assert.equal((await anna.call("part_create", NEW_PART)).status, "approval_pending");
  await browser.press(approvalUrl);
  assert.equal((await anna.call("part_create", NEW_PART)).status, "done");
  assert.equal(firm.sims.alpha.ledger.parts.filter(({ name }) => name === "Wartung").length, 1);
});

const ENDINGS = {
  "removing a person": (db) => removeUser(db, "anna"),
  "a new password": async (db) => setPassword(db, "anna", await hashPassword(PASSWORD)),
};
for (const [ending, end] of Object.entries(ENDINGS)) {
  Deno.test(`${ending} ends their tokens, session and links in a running server`, async () => {
    await using firm = await open({ invoices: 50 });
    const app = await openApp(firm);
    const tokens = await app.tokens("anna");
    const anna = await firm.connect(tokens.access_token);
    const account = "alpha";
    const links = [
      (await anna.call("document_render", { account, kind: "invoice", document: "RE-1042" })).url,
      (await anna.call("receipt_parse", { account })).uploadUrl,
    ];
    const statuses = () => Promise.all(links.map(async (link) => (await firm.web(link)).status));
    assert.ok(links.every((link) => link.startsWith(`${PUBLIC_URL}/`)));
    assert.deepEqual(await statuses(), [200, 200]);
    const { approvalUrl } = await anna.call("part_create", NEW_PART);
    const browser = personAt(firm.web);
    assert.match(await browser.open(approvalUrl), /Wartung/);

    await end(firm.db);
    assert.equal(await statusWith(firm, tokens.access_token), 401);
    assert.equal((await app.refresh(tokens.refresh_token)).error, "invalid_grant");
    assert.deepEqual(await statuses(), [404, 404]);
    assert.doesNotMatch((await browser.send(approvalUrl)).html, /Wartung/);
  });
}

const PDF = { account: "alpha", kind: "invoice", document: "RE-1042" };

Deno.test("a login's link needs that login, also on a server that writes nothing", async () => {
  await using firm = await open({ invoices: 50, env: { SEVDESK_TIER: "read" } });
  const linkOf = async (client) => (await client.call("document_render", PDF)).url;
  const annas = await linkOf(await connectAs(firm, "anna"));
  const [anna, ben] = [personAt(firm.web), personAt(firm.web)];
  assert.match(await ben.open(await linkOf(await connectAs(firm, "ben"))), /^%PDF/);
  assert.match((await ben.send(annas)).html, /This link is personal/);
  assert.match((await anna.send(await linkOf(await firm.connect()))).html, /^%PDF/);
  assert.match(await anna.open(annas), /^%PDF/);
});

Deno.test("signing in leads back to the link as it was, since that names the file", async () => {
  await using firm = await open({ invoices: 50 });
  const { url } = await (await connectAs(firm, "anna")).call("document_render", PDF);
  const link = new URL("B%C3%BCro%20M%C3%A4rz.pdf", url);
  const { headers } = await personAt(firm.web).send(link, { password: PASSWORD });
  assert.equal(headers.get("location"), link.pathname);
});

Deno.test("wrong passwords on any page count together, and a new password lifts the lock", async () => {
  await using firm = await open();
  const anna = await connectAs(firm, "anna");
  const { approvalUrl } = await anna.call("part_create", NEW_PART);
  const browser = personAt(firm.web);
  await Promise.all([..."12345"].map((password) => browser.send(approvalUrl, { password })));
  assert.equal((await (await openApp(firm)).submit({ name: "anna" })).status, 429);
  setPassword(firm.db, "anna", await hashPassword(PASSWORD));
  assert.match(await browser.open(approvalUrl), /Wartung/);
});

Deno.test("losing a company ends its links and plans at once", async () => {
  const users = [{ name: "anna", tier: "write", companies: ["alpha", "beta"] }];
  await using firm = await open({ invoices: 50, users });
  const anna = await connectAs(firm, "anna");
  const links = [
    (await anna.call("document_render", PDF)).url,
    (await anna.call("receipt_parse", { account: "alpha" })).uploadUrl,
    (await anna.call("part_create", NEW_PART)).approvalUrl,
  ];
  const browser = personAt(firm.web);
  for (const link of links) await browser.open(link);
  dropCompany(firm.db, "alpha");
  for (const link of links) assert.equal((await browser.send(link)).status, 404);
});

Deno.test("a company that left the file keeps its people only if its token comes back", async () => {
  const users = [{ name: "anna", tier: "read", companies: ["alpha", "beta"] }];
  await using firm = await open({ users });
  const anna = await connectAs(firm, "anna");
  const file = `${firm.runtime.settings.stateDir}/edited.json`;
  const startWith = async (tokens) => {
    const accounts = Object.fromEntries(tokens.map(([name, token]) => [name, { token }]));
    await Deno.writeTextFile(file, JSON.stringify({ accounts }), { mode: 0o600 });
    await firm.restart({ SEVDESK_ACCOUNTS_FILE: file });
  };
  const beta = ["beta", tokenOf("beta")];
  const reachesAlpha = async () =>
    !/have no company/.test(JSON.stringify(await anna.raw("account_get", { account: "alpha" })));
  await startWith([beta]);
  await firm.restart();
  assert.ok(await reachesAlpha());
  await startWith([["alpha", tokenOf("renewed")], beta]);
  assert.ok(await reachesAlpha());
  await startWith([beta]);
  await firm.restart();
  assert.ok(!await reachesAlpha());
  assert.equal((await anna.call("contact_list", { account: "beta" })).account, "beta");
});

Deno.test("an upload through the public URL is seen by its person in its company alone", async () => {
  await using firm = await open();
  const [anna, owner] = [await connectAs(firm, "anna"), await firm.connect()];
  const { uploadUrl } = await anna.call("receipt_parse", { account: "alpha" });
  const body = new FormData();
  body.append("files", new File(["<x/>"], "quittung.xml"));
  const send = (cookie) =>
    firm.web(uploadUrl, {
      method: "POST",
      body,
      headers: { origin: PUBLIC_URL, host: "127.0.0.1:3000", cookie },
    });
  assert.match(await (await send("")).text(), /This link is personal/);
  assert.doesNotMatch(await anna.text("receipt_parse", { account: "alpha" }), /quittung/);
  const browser = personAt(firm.web);
  await browser.open(uploadUrl);
  assert.equal((await send(browser.cookie)).status, 303);
  assert.match(await anna.text("receipt_parse", { account: "alpha" }), /quittung/);
  assert.doesNotMatch(await anna.text("receipt_parse", { account: "beta" }), /quittung/);
  assert.doesNotMatch(await owner.text("receipt_parse", { account: "alpha" }), /quittung/);
});

Deno.test("five wrong passwords lock a name, and an unknown name looks the same", async () => {
  await using firm = await open();
  const app = await openApp(firm);
  const wrong = (name) => app.submit({ name, password: "not the password" });
  const [known, unknown] = await Promise.all([wrong("anna"), wrong("zoe")]);
  assert.equal((await known.text()).replace('"anna"', '"zoe"'), await unknown.text());
  const more = await Promise.all(Array.from({ length: 6 }, () => wrong("anna")));
  assert.deepEqual(more.map(({ status }) => status).sort(), [403, 403, 403, 403, 429, 429]);
  assert.equal((await app.submit({ name: "anna" })).status, 429);
  firm.advance(HOUR / 4);
  assert.equal((await app.submit({ name: "anna" })).status, 303);
  assert.doesNotMatch(JSON.stringify(firm.log), /zoe|password/);
});

Deno.test("a bad registration or body gets a short refusal", async () => {
  await using firm = await open();
  const unsafe = [
    "http://example.org/",
    "javascript:alert(1)",
    "file:///x",
    `${CALLBACK}#x`,
    "https://claude.ai@example.org/",
  ];
  for (const redirect_uris of [[], ...unsafe.map((uri) => [uri])]) {
    const response = await register(firm, { redirect_uris });
    assert.deepEqual([response.status, (await response.json()).error], [
      400,
      "invalid_client_metadata",
    ]);
  }
  const native = await openApp(firm, {
    redirect_uris: ["cursor://app/back", "http://localhost:1/back"],
  });
  assert.equal(
    (await firm.web(native.url({ redirect_uri: "http://localhost:2/back" }))).status,
    200,
  );
  const headers = { "content-type": "application/json" };
  for (const path of ["/register", "/token", "/revoke"]) {
    for (const [body, status] of [["{", 400], ["[]", 400], ["x".repeat(20_000), 413]]) {
      const response = await firm.web(path, { method: "POST", headers, body });
      assert.equal(response.status, status);
      assert.ok((await response.text()).length < 400);
    }
  }
});

Deno.test("registrations are limited and bounded, and push out no connected client", async () => {
  await using firm = await open();
  const app = await openApp(firm);
  const { refresh_token } = await app.tokens("anna");
  for (let count = 1; count < PER_MINUTE.registrations; count++) await register(firm);
  const refused = await register(firm);
  assert.deepEqual([refused.status, refused.headers.get("retry-after")], [429, "60"]);
  firm.db.transaction(() => {
    for (let id = 0; id < MAX_UNUSED_CLIENTS; id++) {
      firm.db.run("INSERT INTO clients VALUES (?, '{}')", `${id}`);
    }
  });
  assert.equal((await register(firm, {}, "192.0.2.1")).status, 201);
  assert.equal(firm.db.all("SELECT 1 FROM clients").length, MAX_UNUSED_CLIENTS + 1);
  assert.equal((await app.refresh(refresh_token)).status, 200);
});

Deno.test("requests are limited per person, and without a credential per address", async () => {
  await using firm = await open({ env: { SEVDESK_HTTP_RATE_LIMIT: "2" } });
  const { access_token } = await (await openApp(firm)).tokens("anna");
  const statuses = [];
  for (const bearer of [SECRET, SECRET, SECRET, access_token]) {
    statuses.push(await statusWith(firm, bearer));
  }
  assert.deepEqual(statuses, [200, 200, 429, 200]);
  firm.advance(60_000);
  assert.equal(await statusWith(firm, SECRET), 200);

  const signIn = async (forwarded, peer) =>
    (await firm.web(
      "/authorize",
      { method: "POST", headers: { "x-forwarded-for": forwarded } },
      peer,
    )).status;
  for (let count = 0; count < PER_MINUTE.signIns; count++) {
    await signIn(`198.51.100.${count}, 192.0.2.1`);
  }
  assert.deepEqual(
    [await signIn("192.0.2.1"), await signIn("192.0.2.2"), await signIn("192.0.2.2", "192.0.2.1")],
    [429, 400, 429],
  );
  for (let count = 0; count < PER_MINUTE.address; count++) await knock(firm, "x", {}, "192.0.2.3");
  assert.equal(await statusWith(firm, "x", {}, "192.0.2.3"), 429);
});
