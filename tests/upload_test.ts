import { Buffer } from "node:buffer";
import { productCommand } from "../scripts/support/deno.ts";
import { connectStdio } from "../scripts/support/launch.ts";
import { UPLOAD_LIMITS } from "../src/files/uploads.ts";
import { assert } from "./support/assert.ts";
import { browserTest, serveSession } from "./support/browser.ts";
import { serveDemo } from "./support/demo.ts";
import { makeFolders } from "./support/folders.ts";
import { BY_PAGE, PASSWORD } from "./support/page.ts";
import { openDesk } from "./support/receipt_desk.ts";
import { facturX, pdf, photo } from "../scripts/support/samples/receipts.js";
import { shorthands } from "./support/session.ts";

const NO_FOLDER = { SEVDESK_INPUT_DIR: "" };

async function send(web, url, files, headers = {}) {
  const body = new FormData();
  for (const [name, content] of Object.entries(files)) {
    body.append("files", new File([content], name));
  }
  const response = await web(url, { method: "POST", body, headers, redirect: "manual" });
  return { status: response.status, html: await response.text() };
}

Deno.test("an upload is read and booked without any folder, and then expires", async () => {
  await using desk = await openDesk({ env: NO_FOLDER });
  desk.supplier();
  assert.match(await desk.fails("receipt_parse", { files: ["a.pdf"] }), /SEVDESK_INPUT_DIR/);
  const { uploadUrl, items } = await desk.call("receipt_parse");
  assert.deepEqual(items, []);

  const foreign = await send(desk.web, uploadUrl, { "x.png": photo() }, {
    origin: "http://127.0.0.1:81",
  });
  assert.equal(foreign.status, 403);
  assert.equal((await send(desk.web, `${uploadUrl}x`, { "x.png": photo() })).status, 404);
  const { status, html } = await send(desk.web, uploadUrl, {
    "Büro März.pdf": facturX(),
    "<b>leer.pdf": "",
    "groß.pdf": new Uint8Array(UPLOAD_LIMITS.fileBytes + 1),
  }, { "accept-language": "de" });
  assert.equal(status, 422);
  assert.match(
    html,
    /&lt;b&gt;leer.pdf ist leer[^]*groß.pdf ist größer als 25 MB[^]*Büro_März.pdf/,
  );

  const [{ proposal }, ...others] = (await desk.call("receipt_parse")).items;
  assert.deepEqual([proposal.file, others], ["upload:Büro_März.pdf", []]);
  const [{ id }] = (await desk.call("voucher_book", { vouchers: [proposal] })).items;
  const stored = desk.ledger.files.find((file) => file.id === desk.voucher(id).fileId);
  assert.deepEqual(stored.content, { base64: facturX().toBase64() });

  const statement = "Buchungstag;Betrag;Verwendungszweck\n08.12.2026;-119,00;MB-1001\n";
  await send(desk.web, uploadUrl, { "konto.csv": statement });
  await desk.call("transaction_import", { bankAccount: "Girokonto", file: "upload:konto.csv" });
  assert.equal(desk.ledger.transactions.at(-1).purpose, "MB-1001");

  desk.advance(UPLOAD_LIMITS.hours * 3_600_000);
  assert.equal((await desk.web(uploadUrl)).status, 404);
  assert.match(await desk.fails("receipt_parse", { files: [proposal.file] }), /no such upload/);
});

Deno.test("the built program reads folders and uploads after giving up file access", async () => {
  await using tree = await makeFolders({
    "in/Büro 1.pdf": facturX(),
    // PDF.js has much to say about this one.
    "in/odd.pdf": pdf({ text: "Beleg 7" }).map((byte, at, all) => at > all.length - 12 ? 32 : byte),
    "secret.pdf": facturX(),
  });
  await Deno.symlink(tree.path("secret.pdf"), tree.path("in/secret.pdf"));
  await using demo = await serveDemo({ invoices: 0 });

  for (const env of [tree.env, {}]) {
    await using server = await connectStdio(productCommand(), { ...demo.env, ...env });
    const noise = [];
    server.client.onerror = (error) => noise.push(error);
    const { call } = shorthands(server.client);
    const { uploadUrl } = await call("receipt_parse");
    assert.equal(
      (await send(fetch, uploadUrl, { "a.pdf": facturX({ number: "U-1" }) })).status,
      303,
    );
    assert.equal((await call("receipt_parse")).items[0].invoice.number, "U-1");
    if (env.SEVDESK_INPUT_DIR) {
      const [invoice, odd, link] = (await call("receipt_parse", { files: ["."] })).items;
      assert.deepEqual([invoice.invoice.number, odd.text], ["MB-1001", "Beleg 7"]);
      assert.match(link.error, /outside SEVDESK_INPUT_DIR/);
    }
    assert.deepEqual(noise, []);
  }
});

browserTest("in a browser, an uploaded photo stands beside its row", async (browser) => {
  await using desk = await openDesk({ ...BY_PAGE, env: { ...BY_PAGE.env, ...NO_FOLDER } });
  await using site = serveSession(desk);
  const page = await browser.newPage();
  await page.goto(site.at((await desk.call("receipt_parse")).uploadUrl));
  const file = { name: "bon.png", mimeType: "image/png", buffer: Buffer.from(photo()) };
  await page.getByLabel("Receipts or bank statements").setInputFiles(file);
  await page.getByRole("button", { name: "Upload" }).click();
  await page.getByText("bon.png").waitFor();

  const { approvalUrl } = await desk.call("voucher_book", {
    vouchers: [{
      file: "upload:bon.png",
      supplier: "Taxi Hansen",
      number: "Q-17",
      date: "2026-12-03",
      account: "4670",
      positions: [{ gross: 21.4, taxRate: 7 }],
    }],
  });
  await page.goto(site.at(approvalUrl));
  await page.locator("input[type=password]").fill(PASSWORD);
  await page.keyboard.press("Enter");
  const width = await page.locator(".row img").evaluate(async (image) => {
    await image.decode();
    return image.naturalWidth;
  });
  assert.equal(width, 1);
});
