/** A real MCP client on a server in this process, with any `fetch` in place of sevDesk. */
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createHttpHandler, openRuntime, readSettings } from "../../mod.ts";
import { assert } from "./assert.ts";

export const TOKEN = "5f4dcc3b5aa765d61d8327deb882cf99";
const HTTP_TOKEN = "test-secret-0123456789abcdef0123456789";

/** Shorthands on a connected client of either SDK line. Tool names go without `sevdesk_`. */
export function shorthands(client) {
  const raw = (name, args = {}) => client.callTool({ name: `sevdesk_${name}`, arguments: args });
  const succeed = async (name, args) => {
    const result = await raw(name, args);
    assert.ok(!result.isError, result.content[0].text);
    return result;
  };
  const call = async (name, args = {}) => (await succeed(name, args)).structuredContent;
  return {
    client,
    raw,
    /** The structured result of a call that must succeed. */
    call,
    /** The text of a call that must succeed. */
    text: async (name, args = {}) => (await succeed(name, args)).content[0].text,
    /** The message of a call that must fail. */
    async fails(name, args = {}) {
      const result = await raw(name, args);
      assert.ok(result.isError, `expected an error, got: ${result.content[0].text}`);
      return result.content[0].text;
    },
    /** Every item of a list, page by page. */
    async walk(name, args = {}) {
      const items = [];
      let cursor;
      do {
        const page = await call(name, { limit: 100, ...args, cursor });
        items.push(...page.items);
        cursor = page.nextCursor;
      } while (cursor);
      return items;
    },
  };
}

export const APPROVE = () => ({ action: "accept", content: { approve: true } });

/**
 * `env` adds settings. `form` answers approval forms, which `forms` collects; with `form: null`
 * the client has none. Use it as `await using session = await openSession(…)`.
 */
export async function openSession({ fetch, now, timing, env = {}, form = APPROVE }) {
  const stateDir = await Deno.makeTempDir();
  const settings = readSettings({
    SEVDESK_API_TOKEN: TOKEN,
    SEVDESK_BASE_URL: "http://127.0.0.1:9/api/v1",
    SEVDESK_TOOLSETS: "all",
    SEVDESK_STATE_DIR: stateDir,
    SEVDESK_HTTP_TOKEN: HTTP_TOKEN,
    ...env,
  });
  const runtime = await openRuntime(settings, { fetch, now, timing: { backoffMs: 1, ...timing } });
  const handler = await createHttpHandler(runtime);
  /** Sends a request to the server's HTTP side: `/mcp` and its pages. */
  const web = (url, init) => {
    const request = new Request(url, init);
    request.headers.set("host", new URL(request.url).host);
    return handler(request);
  };
  const client = new Client({ name: "test", version: "1" }, {
    versionNegotiation: { mode: { pin: "2026-07-28" } },
    capabilities: form ? { elicitation: { form: {} } } : {},
  });
  const forms = [];
  if (form) {
    client.setRequestHandler("elicitation/create", ({ params }) => {
      forms.push(params);
      return form(params);
    });
  }
  await client.connect(
    new StreamableHTTPClientTransport(new URL("http://127.0.0.1/mcp"), {
      fetch: web,
      requestInit: { headers: { authorization: `Bearer ${HTTP_TOKEN}` } },
    }),
  );
  return {
    ...shorthands(client),
    runtime,
    web,
    forms,
    async [Symbol.asyncDispose]() {
      await client.close();
      await runtime.close();
      await Deno.remove(stateDir, { recursive: true });
    },
  };
}
