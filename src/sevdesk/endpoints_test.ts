import { assert } from "../../tests/support/assert.ts";
import { SevdeskClient, TIMING } from "./client.ts";
import { tierOf } from "./endpoints.ts";

Deno.test("a request's tier follows from method, path, query and body", () => {
  const cases = [
    ["GET", "/TextTemplate/7", {}, "read"],
    ["GET", "/Invoice/7/getPdf", { query: { preventSendBy: true } }, "read"],
    ["GET", "/Invoice/7/getPdf", {}, undefined],
    ["GET", "/Invoice/7/cancel", {}, undefined],
    ["GET", "/Invoice/7/../7/getPdf", {}, undefined],
    ["GET", "/Export/datevCSV", {}, undefined],
    ["GET", "/Order/Factory/getNextOrderNumber", { query: { useNextNumber: false } }, "read"],
    ["GET", "/Order/Factory/getNextOrderNumber", {}, "write"],
    ["POST", "/Voucher/Factory/saveVoucher", { body: { voucher: { status: 50 } } }, "write"],
    ["POST", "/Voucher/Factory/saveVoucher", { body: { voucher: { status: 100 } } }, "commit"],
    ["POST", "/Export/createDatevCsvZipExportJob", { query: { enshrineDocuments: 1 } }, undefined],
    ["POST", "/Invoice/7/sendViaEmail", {}, "external"],
    ["PUT", "/Order/7", { body: { status: 500 } }, "write"],
    ["PUT", "/Order/7", { body: { status: 500, header: "Angebot" } }, undefined],
    ["PUT", "/Order/7", { body: { header: "Angebot" } }, undefined],
    ["PUT", "/Invoice/7", { body: { header: "Rechnung" } }, undefined],
    ["GET", "/Invoice/Factory/getNextInvoiceNumber", {}, undefined],
    ["DELETE", "/CheckAccount/7", {}, undefined],
  ];
  for (const [method, path, rest, tier] of cases) {
    assert.equal(tierOf({ method, path, ...rest }), tier, `${method} ${path}`);
  }
});

Deno.test("the client sends nothing that is unlisted or above its tier", async () => {
  const fetch = () => assert.fail("nothing may be sent");
  const api = new SevdeskClient({
    baseUrl: "http://127.0.0.1:9",
    token: "t",
    fetch,
    timing: TIMING,
  })
    .bind("write", new AbortController().signal);
  await assert.rejects(api.send({ method: "PUT", path: "/Invoice/7/sendBy" }), /needs tier commit/);
  await assert.rejects(api.get("/Invoice/7/getPdf"), /never sends/);
});
