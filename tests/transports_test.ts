/** The built program, under the binary's permissions, with a real client of each protocol era. */
import * as modern from "@modelcontextprotocol/client";
import { StdioClientTransport as ModernStdio } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { request } from "node:http";
import { BUNDLE, productCommand } from "../scripts/support/deno.ts";
import { cleanEnv, connectStdio, listenHttp } from "../scripts/support/launch.ts";
import { PERMISSION_FLAGS } from "../src/core/permissions.ts";
import { assert } from "./support/assert.ts";
import { serveDemo } from "./support/demo.ts";
import { shorthands, TOKEN } from "./support/session.ts";

const SECRET = "0123456789abcdef0123456789abcdef-secret";
const INFO = { name: "test", version: "1" };
const ERAS = {
  "2025": {
    client: () => new Client(INFO),
    Stdio: StdioClientTransport,
    Http: StreamableHTTPClientTransport,
  },
  "2026-07-28": {
    client: () => new modern.Client(INFO, { versionNegotiation: { mode: { pin: "2026-07-28" } } }),
    Stdio: ModernStdio,
    Http: modern.StreamableHTTPClientTransport,
  },
};

async function openBooks() {
  const served = await serveDemo({ invoices: 50 });
  const state = await Deno.makeTempDir();
  const env = {
    ...served.env,
    SEVDESK_API_TOKEN: `Bearer ${TOKEN}\n`,
    SEVDESK_STATE_DIR: state,
    TZ: "America/Los_Angeles",
  };
  const close = () =>
    Promise.all([served[Symbol.asyncDispose](), Deno.remove(state, { recursive: true })]);
  return { sim: served.sim, env, [Symbol.asyncDispose]: close };
}

async function readTheBooks(client, { ledger }) {
  const { tools, nextCursor } = await client.listTools();
  assert.deepEqual([tools.length, nextCursor], [21, undefined]);
  const session = shorthands(client);
  const invoice = ledger.documents.invoice.find(({ number }) => number === "RE-1042");
  const args = { kind: "invoice", document: "RE-1042" };
  assert.equal((await session.call("document_get", args)).date, invoice.date);
  const { items } = await session.call("invoice_list", { period: invoice.date });
  assert.ok(items.some(({ id }) => id === invoice.id));
  assert.equal(
    (await session.raw("document_render", args)).content[1].resource.mimeType,
    "application/pdf",
  );
  await client.close();
}

function run({ command, args }, env) {
  return new Deno.Command(command, { args, env: cleanEnv(env), clearEnv: true }).output()
    .then(({ code, stdout, stderr }) => ({
      code,
      stdout: new TextDecoder().decode(stdout),
      stderr: new TextDecoder().decode(stderr),
    }));
}

for (const [era, { client: makeClient, Stdio, Http }] of Object.entries(ERAS)) {
  Deno.test(`a client of ${era} reads the books over stdio`, async () => {
    await using books = await openBooks();
    const client = makeClient();
    await client.connect(new Stdio({ ...productCommand(), env: cleanEnv(books.env) }));
    await readTheBooks(client, books.sim);
    assert.deepEqual([...Deno.readDirSync(books.env.SEVDESK_STATE_DIR)], []);
  });

  Deno.test(`a client of ${era} reads the books over HTTP`, async () => {
    await using books = await openBooks();
    await using server = await listenHttp({ ...books.env, SEVDESK_HTTP_TOKEN: SECRET });
    const client = makeClient();
    const transport = new Http(server.url, {
      requestInit: { headers: { authorization: `Bearer ${SECRET}` } },
    });
    await client.connect(transport);
    assert.equal(transport.sessionId, undefined);
    await readTheBooks(client, books.sim);
  });
}

Deno.test("HTTP checks credential, host, origin and size before anything else", async () => {
  await using books = await openBooks();
  await using server = await listenHttp({ ...books.env, SEVDESK_HTTP_TOKEN: SECRET });
  const call = {
    jsonrpc: "2.0",
    id: 1,
    method: "tools/call",
    params: { name: "sevdesk_account_get" },
  };
  const post = (headers, body = JSON.stringify(call)) =>
    new Promise((resolve, reject) => {
      const base = {
        authorization: `Bearer ${SECRET}`,
        accept: "application/json, text/event-stream",
        "content-type": "application/json",
      };
      request(server.url, { method: "POST", agent: false, headers: { ...base, ...headers } })
        .on("response", (answer) => answer.resume().on("end", () => resolve(answer.statusCode)))
        .on("error", reject).end(body);
    });
  assert.equal(await post({ authorization: "" }), 401);
  assert.equal(await post({ authorization: `Bearer ${TOKEN}` }), 401);
  assert.equal(await post({ host: "example.com" }), 403);
  assert.equal(await post({ origin: "https://example.com" }), 403);
  assert.equal(await post({ "content-length": 50_000_000 }), 413);
  assert.equal(await post({}, "{"), 400);
  assert.deepEqual(books.sim.requests, []);
  assert.equal(await post({}), 200);
});

Deno.test("a bad start is one line on stderr that names the fix", async () => {
  await using books = await openBooks();
  const cases = [
    [[], {}, /SEVDESK_API_TOKEN/],
    [[], { ...books.env, SEVDESK_TEIR: "write" }, /SEVDESK_TEIR.*SEVDESK_TIER/],
    [["--http", "--port", "0"], books.env, /SEVDESK_HTTP_TOKEN/],
    [["--demo", "--http", "--host", "0.0.0.0", "--port", "0"], {
      SEVDESK_STATE_DIR: books.env.SEVDESK_STATE_DIR,
    }, /SEVDESK_HTTP_TOKEN/],
  ];
  for (const [args, env, message] of cases) {
    const { code, stdout, stderr } = await run(productCommand(...args), env);
    assert.deepEqual([code > 0, stdout, stderr.trim().split("\n").length], [true, "", 1], stderr);
    assert.match(stderr, message);
  }
});

Deno.test("stdout carries only JSON-RPC, even 300 KB through a slow pipe; closing stdin ends it", async () => {
  await using books = await openBooks();
  const bytes = new TextEncoder().encode(`%PDF-1.4\n${"0123456789".repeat(30_000)}`);
  const voucher = books.sim.ledger.documents.voucher.find((row) => row.fileId);
  books.sim.ledger.files.find(({ id }) => id === voucher.fileId).content = {
    base64: bytes.toBase64(),
  };
  const { command, args } = productCommand();
  const options = {
    args,
    env: cleanEnv(books.env),
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
  };
  const child = new Deno.Command(command, options).spawn();
  const writer = child.stdin.getWriter();
  const send = (id, method, params) =>
    writer.write(
      new TextEncoder().encode(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`),
    );
  await send(1, "initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: INFO,
  });
  await send(2, "tools/call", {
    name: "sevdesk_document_render",
    arguments: { kind: "voucher", document: `id:${voucher.id}` },
  });
  let output = "";
  for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) {
    output += chunk;
    await new Promise((resolve) => setTimeout(resolve, 20));
    if (output.split("\n").length === 3) await writer.close();
  }
  const [, answer] = output.trimEnd().split("\n").map((line) => JSON.parse(line));
  assert.equal(answer.result.content[1].resource.blob, bytes.toBase64());
  assert.equal((await child.status).code, 0);
});

Deno.test("stdin may be cut anywhere, and a line that is no message spoils no other", async () => {
  const { command, args } = productCommand("--demo");
  const options = { args, env: cleanEnv({}), clearEnv: true, stdin: "piped", stdout: "piped" };
  const child = new Deno.Command(command, options).spawn();
  const ping = (id) => JSON.stringify({ jsonrpc: "2.0", id, method: "ping" });
  const bytes = new TextEncoder().encode(`${ping(1)}\r\nnonsense\n\n{}\n${ping("ä")}\n`);
  const insideLetter = bytes.indexOf(0xc3) + 1;
  const writer = child.stdin.getWriter();
  await writer.write(bytes.subarray(0, insideLetter));
  let output = "";
  for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) {
    if (!output) await writer.write(bytes.subarray(insideLetter)).then(() => writer.close());
    output += chunk;
  }
  assert.deepEqual(output.trimEnd().split("\n").map((line) => JSON.parse(line).id), [1, "ä"]);
  assert.equal((await child.status).code, 0);
});

Deno.test("the read tools need nothing but sevDesk and the environment", async () => {
  const args = [
    "run",
    "--no-config",
    "--no-prompt",
    "--allow-net=my.sevdesk.de",
    "--allow-env",
    BUNDLE,
    "--demo",
  ];
  await using server = await connectStdio({ command: Deno.execPath(), args }, {});
  const session = shorthands(server.client);
  assert.ok(
    (await session.call("invoice_list", { contact: "Nordlicht GmbH", status: "open" })).total > 0,
  );
  const file = await session.call("document_render", { kind: "invoice", document: "RE-1042" });
  assert.deepEqual([file.mimeType, file.url], ["application/pdf", undefined]);
});

Deno.test("under the binary's permissions the runtime itself refuses another host", async () => {
  // 127.0.0.2 is on this machine, but not among the hosts that the sandbox grants.
  const probe = `
    const refused = (attempt) => Promise.try(attempt).then(() => "allowed", (error) => error.name);
    console.log(await refused(() => fetch("http://127.0.0.2:4599/")));
    console.log(await refused(() => new Deno.Command(Deno.execPath()).spawn()));
    console.log(Deno.permissions.querySync({ name: "net", host: "my.sevdesk.de:443" }).state);`;
  const args = [
    "run",
    "--no-config",
    ...PERMISSION_FLAGS,
    `data:text/javascript,${encodeURIComponent(probe)}`,
  ];
  const { stdout } = await run({ command: Deno.execPath(), args }, {});
  assert.equal(stdout, "NotCapable\nNotCapable\ngranted\n");
});
