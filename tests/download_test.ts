import { assert } from "./support/assert.ts";
import { openDemo } from "./support/demo.ts";

Deno.test("a download link gives the attached file, and only for half an hour", async () => {
  await using demo = await openDemo({ sim: { invoices: 50 } });
  const args = { kind: "invoice", document: "RE-1042" };
  const { content, structuredContent: { url } } = await demo.raw("document_render", args);
  demo.advance(29 * 60_000);
  assert.equal((await (await demo.web(url)).bytes()).toBase64(), content[1].resource.blob);
  assert.equal((await demo.web(url.replace("/download/", "/download/0"))).status, 404);
  demo.advance(2 * 60_000);
  assert.equal((await demo.web(url)).status, 404);
});
