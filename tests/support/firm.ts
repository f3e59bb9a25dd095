/** A bookkeeping firm: several companies on a simulator each, people with logins, and one server. */
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createHttpHandler, openRuntime, readSettings } from "../../mod.ts";
import { hashPassword } from "../../src/core/password.ts";
import { loginsPath, openLogins } from "../../src/server/logins/file.ts";
import { addUser } from "../../src/server/logins/users.ts";
import { clockAt } from "./clock.ts";
import { createDemo, NOW } from "./demo.ts";
import { PASSWORD } from "./page.ts";
import { APPROVE, shorthands } from "./session.ts";

export const PUBLIC_URL = "https://books.example.com";
export const SECRET = "sixteen-letters!";

export const tokenOf = (name) => `token-of-${encodeURIComponent(name)}`.padEnd(32, "0");

let hash;

/**
 * `accounts` are entries of the accounts file without tokens, and `users` people. Requests to the
 * public URL reach the handler in this process, and never the network.
 */
export async function openFirm({ accounts, users = [], env = {}, timing = {}, invoices = 50 }) {
  const folder = await Deno.makeTempDir();
  const entries = Object.entries(accounts);
  const sims = Object.fromEntries(
    entries.map(([name], seed) => [name, createDemo({ invoices, seed, token: tokenOf(name) })]),
  );
  const listed = entries.map(([name, entry]) => [name, { token: tokenOf(name), ...entry }]);
  const file = JSON.stringify({ accounts: Object.fromEntries(listed) });
  await Deno.writeTextFile(`${folder}/accounts.json`, file, { mode: 0o600 });
  const db = users.length > 0 ? openLogins(loginsPath(folder)) : undefined;
  for (const user of users) addUser(db, user, await (hash ??= hashPassword(PASSWORD)));

  const clock = clockAt(NOW);
  const log = [];
  const fetch = (url, init) => {
    const token = new Headers(init.headers).get("authorization");
    const [name] = entries.find(([name]) => tokenOf(name) === token) ?? entries[0];
    return sims[name].fetch(url, init);
  };
  const clients = [];
  let handler;
  const firm = {
    sims,
    log,
    /** The logins, opened beside the server as the `user` command does. */
    db,
    advance: clock.advance,
    async restart(changed = {}) {
      await firm.runtime?.close();
      const settings = readSettings({
        SEVDESK_ACCOUNTS_FILE: `${folder}/accounts.json`,
        SEVDESK_BASE_URL: "http://127.0.0.1:9/api/v1",
        SEVDESK_STATE_DIR: folder,
        SEVDESK_HTTP_TOKEN: SECRET,
        SEVDESK_PUBLIC_URL: PUBLIC_URL,
        ...env,
        ...changed,
      });
      firm.runtime = await openRuntime(settings, {
        fetch,
        now: clock.now,
        timing: { backoffMs: 1, ...timing },
        logins: true,
        log: (entry) => log.push(entry),
      });
      handler = createHttpHandler(firm.runtime);
    },
    web(url, init, peer) {
      const request = new Request(new URL(url, PUBLIC_URL), init);
      if (!request.headers.has("host")) request.headers.set("host", new URL(request.url).host);
      return handler(request, peer);
    },
    /** A client that agrees to every form. */
    async connect(bearer = SECRET) {
      const client = new Client({ name: "test", version: "1" }, {
        versionNegotiation: { mode: { pin: "2026-07-28" } },
        capabilities: { elicitation: { form: {} } },
      });
      const forms = [];
      client.setRequestHandler("elicitation/create", ({ params }) => APPROVE(forms.push(params)));
      const requestInit = { headers: { authorization: `Bearer ${bearer}` } };
      const url = new URL("/mcp", PUBLIC_URL);
      await client.connect(
        new StreamableHTTPClientTransport(url, { fetch: firm.web, requestInit }),
      );
      clients.push(client);
      return { ...shorthands(client), forms };
    },
    requests: () => Object.values(sims).flatMap((sim) => sim.requests),
    async [Symbol.asyncDispose]() {
      await Promise.all(clients.map((client) => client.close()));
      await firm.runtime.close();
      db?.[Symbol.dispose]();
      await Deno.remove(folder, { recursive: true });
    },
  };
  await firm.restart();
  return firm;
}
