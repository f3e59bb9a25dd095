import { connectStdio } from "../scripts/support/launch.ts";
import { productCommand } from "../scripts/support/deno.ts";
import { assert } from "./support/assert.ts";
import { openDemo, serveDemo } from "./support/demo.ts";
import { shorthands } from "./support/session.ts";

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

/** The arguments that show a receipt of `size` bytes. */
function receiptOf({ office }, size) {
  const voucher = office.addVoucher({ supplierName: "Scan", positions: [{ price: 100 }] });
  const content = { base64: btoa("%PDF-1.4\n".padEnd(size, "0")) };
  office.attachFile(voucher, { name: "scan.pdf", mime: "application/pdf", content });
  return { kind: "voucher", document: `id:${voucher.id}` };
}

Deno.test("a file that would pass a client's limit on one message goes by its link", async () => {
  await using books = await serveDemo({ invoices: 0 });
  await using server = await connectStdio(productCommand(), books.env);
  const { raw } = shorthands(server.client);
  const largest = await raw("document_render", receiptOf(books.sim, 7_000_000));
  assert.equal(atob(largest.content[1].resource.blob).length, 7_000_000);
  const { content, structuredContent } = await raw("document_render", receiptOf(books.sim, 8e6));
  assert.equal(content.length, 1);
  assert.equal((await (await fetch(structuredContent.url)).bytes()).length, 8e6);
});

Deno.test("where no link can be made, such a file is an error", async () => {
  await using demo = await openDemo({ sim: { invoices: 0 } });
  demo.runtime.origin = undefined;
  assert.match(await demo.fails("document_render", receiptOf(demo.sim, 8e6)), /it has 8.0 MB/);
});
