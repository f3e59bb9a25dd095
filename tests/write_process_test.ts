/** Writes through the built program, under the binary's permissions, on the simulator. */
import {
  Client as ModernClient,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createInterface } from "node:readline";
import { productCommand } from "../scripts/support/deno.ts";
import { cleanEnv, connectStdio, listenHttp } from "../scripts/support/launch.ts";
import { sleep } from "../src/core/sleep.ts";
import { assert } from "./support/assert.ts";
import { serveDemo } from "./support/demo.ts";
import { makeFolders } from "./support/folders.ts";
import { PASSWORD, personAt } from "./support/page.ts";
import { APPROVE, shorthands } from "./support/session.ts";

const INFO = { name: "test", version: "1" };
const MODERN = {
  versionNegotiation: { mode: { pin: "2026-07-28" } },
  capabilities: { elicitation: { form: {} } },
};
const WRITES = /^(PUT|POST) (?!.*render$)/;
const POSIX = { ignore: Deno.build.os === "windows" };

/** Books with two drafts, and the call that finalizes and mails them. */
async function openBooks() {
  const held = new AsyncDisposableStack();
  const { sim, env } = held.use(await serveDemo({ invoices: 0, now: Date.now() }));
  const folders = held.use(await makeFolders());
  const contact = sim.office.addContact({ name: "Beispiel GmbH", email: "post@example.com" });
  const drafts = [100, 200]
    .map((price) => sim.office.addInvoice({ contact, status: 100, positions: [{ price }] }));
  return {
    sim,
    drafts,
    send: ["document_send", { kind: "invoice", documents: drafts.map(({ id }) => id) }],
    env: {
      ...env,
      SEVDESK_TIER: "external",
      SEVDESK_STATE_DIR: folders.path("out"),
      SEVDESK_APPROVAL_PASSWORD: PASSWORD,
    },
    writes: () => sim.requests.filter(({ changed }) => changed).map(({ path }) => path),
    [Symbol.asyncDispose]: () => held.disposeAsync(),
  };
}

/** The server over stdio, with a client of 2025 that answers forms with `form`. */
async function start({ env }, form = APPROVE) {
  const client = new Client(INFO, { capabilities: form ? { elicitation: {} } : {} });
  const forms = [];
  if (form) client.setRequestHandler(ElicitRequestSchema, ({ params }) => form(forms.push(params)));
  const transport = new StdioClientTransport({
    ...productCommand(),
    env: cleanEnv(env),
    stderr: "pipe",
  });
  const says = async (text) => {
    for await (const line of createInterface(transport.stderr)) if (line.includes(text)) return;
  };
  await client.connect(transport);
  const { promise: exited, resolve } = Promise.withResolvers();
  client.onclose = resolve;
  const { pid } = transport;
  return {
    ...shorthands(client),
    forms,
    pid,
    exited,
    says,
    [Symbol.asyncDispose]: () => client.close(),
  };
}

async function journal({ env }, ...flags) {
  const { command, args } = productCommand("journal", ...flags);
  const { code, stdout, stderr } = await new Deno.Command(command, {
    args,
    clearEnv: true,
    env: cleanEnv({ SEVDESK_STATE_DIR: env.SEVDESK_STATE_DIR }),
  }).output();
  return { code, text: new TextDecoder().decode(code ? stderr : stdout) };
}

Deno.test("killed at any step, a batch doubles nothing, and finishes what never started", async () => {
  await using whole = await openBooks();
  await using calm = await start(whole);
  assert.equal((await calm.call(...whole.send)).status, "done");
  const steps = whole.writes().length;
  assert.equal(steps, 4);
  for (let nth = 1; nth <= steps; nth++) {
    for (const fault of ["drop_before", "drop_after"]) {
      await using books = await openBooks();
      await using doomed = await start(books);
      const kill = () => (Deno.kill(doomed.pid, "SIGKILL"), doomed.exited);
      books.sim.inject({ match: WRITES, nth, fault, before: kill });
      await assert.rejects(doomed.raw(...books.send));
      await using next = await start(books);
      const { items } = await next.call(...books.send);
      const hit = Math.floor((nth - 1) / 2);
      const context = `${fault} at step ${nth}: ${JSON.stringify(items)}`;
      assert.deepEqual(books.writes(), [...new Set(books.writes())], context);
      assert.equal(items[1 - hit].status, "done", context);
      assert.match(
        items[hit].status,
        fault === "drop_before" ? /unknown/ : /done|unknown/,
        context,
      );
      const mailed = books.sim.ledger.mails.length;
      assert.ok(mailed >= items.filter(({ status }) => status === "done").length, context);
      assert.equal(next.forms.length, 0, context);
    }
  }
});

for (const how of ["SIGTERM", "a closed stdin"]) {
  Deno.test(`after ${how} the running step finishes, and no other starts`, POSIX, async () => {
    await using books = await openBooks();
    await using first = await start(books);
    books.sim.inject({
      match: /sendViaEmail/,
      // sevDesk answers only once the server has shown that it heard.
      before() {
        if (how === "SIGTERM") return Deno.kill(first.pid, "SIGTERM"), answer;
        first.client.close();
        return first.says("stdin closed");
      },
    });
    const answer = first.raw(...books.send).catch(() => {});
    await first.exited;
    assert.equal(books.writes().length, 2);
    const { changes } = JSON.parse((await journal(books, "--json")).text);
    assert.deepEqual(changes[0].requests.map(({ state }) => state), ["done", "done"]);
    await using next = await start(books);
    assert.equal((await next.call(...books.send)).status, "done");
    assert.equal(books.sim.ledger.mails.length, 2);
  });
}

Deno.test(
  "a browser that keeps the page busy wins no further step after SIGTERM",
  POSIX,
  async () => {
    await using books = await openBooks();
    await using server = await start(books, null);
    const { approvalUrl } = await server.call(...books.send);
    const person = personAt(fetch);
    const form = await person.fill(approvalUrl, "approve");
    const whileServing = async () => {
      while (await person.send(approvalUrl).catch(() => false)) await sleep(20);
    };
    books.sim.inject({
      match: /sendViaEmail/,
      // The server has heard once it ends a poll, or stops serving the page.
      before() {
        const poll = server.raw(...books.send).catch(() => {});
        Deno.kill(server.pid, "SIGTERM");
        return Promise.race([poll, whileServing()]);
      },
    });
    await Promise.all([person.send(approvalUrl, form), server.exited]);
    assert.equal(books.writes().length, 2);
  },
);

Deno.test("two processes, two approvals at once, one plan", async () => {
  await using books = await openBooks();
  const { promise: both, resolve } = Promise.withResolvers();
  let asked = 0;
  const form = () => (++asked === 2 && resolve(), both.then(APPROVE));
  const servers = await Promise.all([start(books, form), start(books, form)]);
  await using _ = servers[0];
  await using __ = servers[1];
  const results = await Promise.all(servers.map((server) => server.call(...books.send)));
  assert.deepEqual(results.map(({ status }) => status), ["done", "done"]);
  assert.equal(books.sim.ledger.mails.length, 2);
});

Deno.test("two plans in two processes cannot both pay one invoice", async () => {
  await using books = await openBooks();
  const { office, ledger } = books.sim;
  const invoice = office.addInvoice({ contact: ledger.contacts[0], positions: [{ price: 5000 }] });
  const bankAccount = "Kasse";
  const payments = [{ kind: "invoice", document: invoice.id, amount: 40, bankAccount }];
  const { promise: both, resolve } = Promise.withResolvers();
  let asked = 0;
  const form = () => (++asked === 2 && resolve(), both.then(APPROVE));
  await using one = await start(books, form);
  await using two = await start(books, form);
  const results = await Promise.all([
    one.raw("payment_book", { payments, idempotencyKey: "one" }),
    two.raw("payment_book", { payments, idempotencyKey: "two" }),
  ]);
  const failed = results.filter(({ isError }) => isError).map(({ content }) => content[0].text);
  assert.match(failed.join(), /^error: \S+ changed nothing/);
  assert.equal(failed.length, 1, failed.join());
  assert.equal(ledger.payments.length, 1);
});

Deno.test("beside stdio the page and downloads are on loopback; the journal names it all", async () => {
  await using books = await openBooks();
  assert.match((await journal(books)).text, /changes: none/);
  await using server = await start(books, () => Promise.reject(new Error("No form today.")));
  const { approvalUrl } = await server.call(...books.send);
  assert.match(approvalUrl, /^http:\/\/127\.0\.0\.1:\d+\/approve\//);
  const person = personAt(fetch);
  assert.equal(
    (await person.send(approvalUrl, {}, { origin: "https://evil.example" })).status,
    403,
  );
  await person.press(approvalUrl, "approve", [1]);
  assert.equal((await server.call(...books.send)).status, "partial");
  assert.equal(server.forms.length, 1);

  const [{ id, number }] = books.drafts;
  const { url } = await server.call("document_render", { kind: "invoice", document: id });
  const file = await fetch(url);
  assert.equal(file.headers.get("content-disposition"), "attachment");
  assert.match(await file.text(), /^%PDF/);

  const { text } = await journal(books);
  assert.match(
    text,
    new RegExp(`\\|owner\\|owner by page\\|sevdesk_document_send\\|done\\|${id}\\|`),
  );
  assert.match(text, new RegExp(number));
  assert.equal(text.match(/sevdesk_document_send/g).length, 1);
  assert.match((await journal(books, "--period", "2001")).text, /changes: none/);
  assert.equal((await journal(books, "--limt", "1")).code, 2);
});

Deno.test("a client of 2026-07-28 approves by form over stdio, and over HTTP with progress", async () => {
  const params = (books) => ({ name: "sevdesk_document_send", arguments: books.send[1] });
  await using books = await openBooks();
  await using stdio = await connectStdio(productCommand(), books.env, MODERN);
  stdio.client.setRequestHandler("elicitation/create", APPROVE);
  assert.equal((await stdio.client.callTool(params(books))).structuredContent.status, "done");

  await using remote = await openBooks();
  const secret = "0123456789abcdef0123456789abcdef-secret";
  await using server = await listenHttp({ ...remote.env, SEVDESK_HTTP_TOKEN: secret });
  const client = new ModernClient(INFO, MODERN);
  client.setRequestHandler("elicitation/create", APPROVE);
  const requestInit = { headers: { authorization: `Bearer ${secret}` } };
  await client.connect(new StreamableHTTPClientTransport(server.url, { requestInit }));
  let notified = 0;
  const result = await client.callTool(params(remote), { onprogress: () => notified++ });
  assert.equal(result.structuredContent.status, "done");
  assert.ok(notified >= 4);
  const rendered = await shorthands(client)
    .call("document_render", { kind: "invoice", document: remote.drafts[0].id });
  assert.equal(new URL(rendered.url).origin, server.url.origin);
  await client.close();
});

Deno.test("each start of the demo has new books, and so no outcome to replay", async () => {
  await using folders = await makeFolders();
  const env = { SEVDESK_TIER: "write", SEVDESK_STATE_DIR: folders.path("out") };
  const create = ["contact_create", { name: "Sturmvogel GmbH", idempotencyKey: "k" }];
  for (const _ of ["first", "second"]) {
    await using demo = await connectStdio(productCommand("--demo"), env, MODERN);
    demo.client.setRequestHandler("elicitation/create", APPROVE);
    const { status, replayed } = await shorthands(demo.client).call(...create);
    assert.deepEqual([status, replayed], ["done", undefined]);
  }
});
