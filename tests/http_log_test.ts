import { productCommand } from "../scripts/support/deno.ts";
import { listenHttp } from "../scripts/support/launch.ts";
import { assert } from "./support/assert.ts";

Deno.test("answering a request over HTTP writes no warning of the runtime to the log", async () => {
  const server = await listenHttp({}, productCommand("--demo", "--http", "--port", "0"));
  try {
    const response = await fetch(server.url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
    });
    assert.match(await response.text(), /sevdesk_account_get/);
  } finally {
    await server[Symbol.asyncDispose]();
  }
  assert.doesNotMatch(server.said(), /Deno\.serve/);
});
