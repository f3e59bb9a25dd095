import { win32 } from "node:path";
import { pathToFileURL } from "node:url";
import { productCommand } from "../scripts/support/deno.ts";
import { connectStdio } from "../scripts/support/launch.ts";
import { facturX, pdf, ubl } from "../scripts/support/samples/receipts.js";
import { createSimulator } from "../src/demo/mod.ts";
import { serveSimulator } from "../src/demo/serve.ts";
import { Fence } from "../src/files/fence/fence.ts";
import { segmentsOf } from "../src/files/fence/folder.ts";
import { Spares } from "../src/files/fence/spares.ts";
import { spawnBare, Supervisor } from "../src/files/fence/supervision.ts";
import { Files } from "../src/files/files.ts";
import { LIMITS, MB } from "../src/files/limits.ts";
import { UPLOAD_LIMITS } from "../src/files/uploads.ts";
import { assert } from "./support/assert.ts";
import { makeFolders } from "./support/folders.ts";

const bytes = (text) => new TextEncoder().encode(text);
const textOf = async (reading) => new TextDecoder().decode((await reading).bytes);

function openFence(companies, now = Date.now) {
  const fence = new Fence(companies, now);
  return {
    uploads: fence.uploads,
    filesOf: (company, person = "owner") =>
      new Files(() => Promise.resolve(fence), { person, company }, new AbortController().signal),
    [Symbol.dispose]: () => fence.close(),
  };
}

Deno.test("reading stays inside the company's input folder", async () => {
  await using tree = await makeFolders({
    "in/Büro Miete/März.txt": "nfc",
    ["in/Grün.txt".normalize("NFD")]: "nfd",
    "in/..odd": "dots",
    "in/.DS_Store": "clutter",
    "in/empty": "",
    "in-other/secret.txt": "secret",
  });
  await Deno.symlink(tree.path("in-other/secret.txt"), tree.path("in/link.txt"));
  await Deno.symlink(tree.path("in-other"), tree.path("in/door"));
  await Deno.symlink(tree.path("in/Büro Miete/März.txt"), tree.path("in/inner.txt"));
  await Deno.symlink(tree.path("in"), tree.path("alias"));
  using fence = openFence([
    { name: "a", inputDir: tree.path("alias") },
    { name: "b", inputDir: tree.path("in-other") },
    { name: "c", inputDir: tree.path("unmounted") },
  ]);
  const files = fence.filesOf("a");

  for (
    const name of [
      "Büro Miete/März.txt",
      "Büro Miete/März.txt".normalize("NFD"),
      "./x/../Büro Miete/März.txt",
      tree.path("alias/Büro Miete/März.txt"),
      `"${tree.path("in/Büro Miete/März.txt")}"`,
    ]
  ) assert.equal((await files.read(name)).file, "Büro Miete/März.txt", name);
  assert.equal(await textOf(files.read("Grün.txt")), "nfd");
  assert.equal(await textOf(files.read("inner.txt")), "nfc");
  assert.equal(await textOf(files.read("..odd")), "dots");
  assert.deepEqual(await files.list("."), [
    "Büro Miete/März.txt",
    "Grün.txt",
    "door",
    "empty",
    "inner.txt",
    "link.txt",
  ]);

  const ways = ["../in-other/secret.txt", "link.txt", "door/secret.txt", "door/nothing", "a\0b"];
  for (const name of [...ways, tree.path("in-other/secret.txt")]) {
    await assert.rejects(files.read(name), /lies outside SEVDESK_INPUT_DIR/, name);
  }
  await assert.rejects(files.list("door"), /lies outside SEVDESK_INPUT_DIR/);
  await assert.rejects(files.read("nothing.pdf"), /nothing.pdf: there is no such file/);
  await assert.rejects(files.read("Grün.txt/x"), /no such file/);
  await assert.rejects(files.read("Büro Miete"), /is a folder/);
  await assert.rejects(files.read("empty"), /is empty/);
  await assert.rejects(files.read("Grün.txt", "0".repeat(64)), /has changed since/);

  assert.equal(await textOf(fence.filesOf("b").read("secret.txt")), "secret");
  await assert.rejects(fence.filesOf("b").read(tree.path("in/..odd")), /lies outside/);
  await assert.rejects(fence.filesOf("c").list("."), /SEVDESK_INPUT_DIR .* does not exist/);

  await Deno.truncate(tree.path("in/empty"), LIMITS.receiptBytes + 1);
  await assert.rejects(files.read("empty"), /the limit is 25 MB/);
});

Deno.test("writing stays inside the output folder and overwrites only when asked", async () => {
  await using tree = await makeFolders({ "in/secret.txt": "secret" });
  await Deno.symlink(tree.path("in/secret.txt"), tree.path("out/link.txt"));
  await Deno.symlink(tree.path("in/new.txt"), tree.path("out/dangling.txt"));
  await Deno.symlink(tree.path("in"), tree.path("out/door"));
  using fence = openFence([
    { name: "a", inputDir: tree.path("in"), outputDir: tree.path("out") },
    { name: "b", outputDir: tree.path("fresh") },
    { name: "c" },
  ]);
  const files = fence.filesOf("a");

  const path = tree.path("out/2026/März 1.csv");
  assert.deepEqual(await files.checkWritable("2026/März 1.csv"), { path, exists: false });
  await assert.rejects(Deno.stat(tree.path("out/2026")));
  await files.write("2026/März 1.csv", bytes("one"));
  await assert.rejects(files.write(path.normalize("NFD"), bytes("two")), /already exists/);
  await assert.rejects(files.checkWritable(path), /already exists/);
  assert.equal(await Deno.readTextFile(path), "one");
  await files.write(path, bytes("two"), { overwrite: true });
  assert.equal(await Deno.readTextFile(path), "two");
  assert.equal((await Array.fromAsync(Deno.readDir(tree.path("out/2026")))).length, 1);

  for (const name of ["../in/x", "link.txt", "door/x", "door/deep/x", tree.path("in/x")]) {
    await assert.rejects(
      files.write(name, bytes("x"), { overwrite: true }),
      /lies outside SEVDESK_OUTPUT_DIR/,
      name,
    );
  }
  await assert.rejects(files.write("dangling.txt", bytes("x"), { overwrite: true }), /link to/);
  assert.equal((await Array.fromAsync(Deno.readDir(tree.path("in")))).length, 1);
  assert.equal(await Deno.readTextFile(tree.path("in/secret.txt")), "secret");

  await fence.filesOf("b").write("x.csv", bytes("made"));
  assert.equal(await Deno.readTextFile(tree.path("fresh/x.csv")), "made");
  await assert.rejects(fence.filesOf("c").write("x", bytes("x")), /SEVDESK_OUTPUT_DIR is not set/);
  await assert.rejects(fence.filesOf("c").read("x"), /SEVDESK_INPUT_DIR is not set/);
});

Deno.test("Windows paths: drives, either slash, letter case, shares and streams", () => {
  const path = "D:\\Meine Belege\\Büro";
  const of = (name) => segmentsOf({ setting: "DIR", path, realPath: path }, name, win32);
  for (const name of ["Q1\\a.pdf", "Q1/a.pdf", "d:/meine belege/büro/Q1/a.pdf"]) {
    assert.deepEqual(of(name), ["Q1", "a.pdf"]);
  }
  const ways = ["C:\\a.pdf", "C:a.pdf", "..\\a.pdf", "\\\\host\\share\\a.pdf", "a.pdf:stream"];
  for (const name of [...ways, `${path}2\\a.pdf`]) assert.throws(() => of(name), /outside DIR/);
});

Deno.test("a folder Belege März works on the root of a Windows drive, and so does the root", () => {
  const of = (path, name) => segmentsOf({ setting: "DIR", path, realPath: path }, name, win32);
  const decomposed = "D:\\Belege März\\a.pdf".normalize("NFD");
  for (const path of ["D:\\Belege März", "D:\\Belege März\\", "d:/Belege März"]) {
    for (const name of ["a.pdf", '"D:\\Belege März\\a.pdf"', decomposed]) {
      assert.deepEqual(of(path, name), ["a.pdf"]);
    }
    assert.throws(() => of(path, "D:\\a.pdf"), /outside DIR/);
  }
  for (const name of ["Belege März\\a.pdf", decomposed]) {
    assert.deepEqual(of("D:\\", name), ["Belege März", "a.pdf"]);
  }
});

Deno.test("a worker has its grant and no other right, and a parser has none", async () => {
  await using tree = await makeFolders({
    "in/probe.js": `addEventListener("message", ({ data: { serve: port } }) => {
      port.onmessage = ({ data }) =>
        port.postMessage(data.map((right) => Deno.permissions.querySync(right).state));
    });`,
  });
  const [own, other] = [tree.path("in"), tree.path("out")];
  const rightsOf = async (child) => {
    child.port.postMessage([
      { name: "read", path: own },
      { name: "read", path: other },
      { name: "write", path: other },
      { name: "net", host: "127.0.0.1" },
      { name: "env", variable: "SEVDESK_API_TOKEN" },
      ...["run", "ffi", "sys"].map((name) => ({ name })),
    ]);
    const { data } = await new Promise((resolve) => child.port.onmessage = resolve);
    child.stop();
    return data.map((state) => state === "granted");
  };
  const probe = pathToFileURL(tree.path("in/probe.js")).href;
  const supervisor = new Supervisor({ read: [own, other], write: [other] });
  const granted = await rightsOf(supervisor.spawn({ read: [own], write: [] }, probe));
  supervisor.close();
  assert.deepEqual(granted, [true, ...Array(7).fill(false)]);
  assert.deepEqual(await rightsOf(spawnBare(probe)), Array(8).fill(false));
});

Deno.test("a library that an update has removed fails its parser, and not the server", async () => {
  const url = URL.createObjectURL(new Blob(['postMessage("gone")'], { type: "text/javascript" }));
  const libraries = new Map([["gone", () => Promise.reject(new Error("no such file"))]]);
  const child = spawnBare(url, { libraries });
  assert.match(await new Promise((resolve) => child.onFailure = resolve), /no such file/);
  child.stop();
});

Deno.test("a spare keeps only its company's folders, also where folders nest", async () => {
  await using tree = await makeFolders({ "in/a": "a", "in/sub/b": "b", "in2/c": "c" });
  const paths = ["in", "in/sub", "in2", "out"].map(tree.path);
  const [outer, inner, beside, out] = paths;
  const whole = { read: paths, write: [inner, out] };
  const supervisor = new Supervisor(whole);
  const spares = new Spares(supervisor, whole, 3);
  // Each folder is named to the worker as if it were its own, so that only its rights refuse.
  const reach = async (own) => {
    const child = await spares.take(own);
    const allowed = { read: [], write: [] };
    for (const path of paths) {
      const folder = { setting: "DIR", path, realPath: path };
      const jobs = { read: ["list", "."], write: ["write", "new", bytes("x"), true] };
      for (const [right, [job, ...args]] of Object.entries(jobs)) {
        child.port.postMessage({ job, args: [folder, ...args] });
        const { data } = await new Promise((resolve) => child.port.onmessage = resolve);
        if ("value" in data) allowed[right].push(path);
      }
    }
    child.stop();
    return allowed;
  };
  const reached = await Promise.all([
    reach({ read: [outer, out], write: [out] }),
    reach({ read: [inner], write: [inner] }),
    reach({ read: [beside], write: [] }),
  ]);
  spares.close();
  supervisor.close();
  assert.deepEqual(reached, [
    { read: [outer, inner, out], write: [out] },
    { read: [inner], write: [inner] },
    { read: [beside], write: [] },
  ]);
});

Deno.test("the bundle's parsers load their libraries, for each company and under the limits", async () => {
  await using tree = await makeFolders({
    "a/1.pdf": facturX({ number: "A-1" }),
    "a/2.pdf": pdf({ files: { "factur-x.xml": new Uint8Array(LIMITS.unpackedBytes + MB) } }),
    "a/3.xml": ubl({ number: "Ä-3" }),
    "b/1.pdf": pdf({ text: "Quittung" }),
  });
  const company = (name) => ({ token: "0".repeat(32), inputDir: tree.path(name) });
  const accounts = JSON.stringify({ accounts: { a: company("a"), b: company("b") } });
  await Deno.writeTextFile(tree.path("accounts.json"), accounts, { mode: 0o600 });
  await using served = await serveSimulator(createSimulator({ invoices: 0 }));
  await using server = await connectStdio(productCommand(), {
    SEVDESK_ACCOUNTS_FILE: tree.path("accounts.json"),
    SEVDESK_BASE_URL: served.baseUrl,
  });
  const read = async (account) => {
    const call = { name: "sevdesk_receipt_parse", arguments: { account, files: ["."] } };
    const { items } = (await server.client.callTool(call)).structuredContent;
    return items.map(({ invoice, text, error }) => invoice?.number ?? text ?? error);
  };
  const [first, bomb, xml] = await read("a");
  assert.deepEqual([first, xml], ["A-1", "Ä-3"]);
  assert.match(bomb, /unpacks to more than the limit/);
  assert.deepEqual(await read("b"), ["Quittung"]);
});

Deno.test("uploads belong to one person in one company, are capped and expire", async () => {
  let now = 0;
  using fence = openFence([{ name: "a" }, { name: "b" }], () => now);
  const owner = { person: "owner", company: "a" };
  const add = (name, text) => fence.uploads.add(owner, name, bytes(text));
  assert.equal(add("../Büro 1.pdf", "one"), "upload:Büro_1.pdf");
  assert.equal(add("again.pdf", "one"), "upload:Büro_1.pdf");
  assert.equal(add("Büro 1.pdf", "two"), "upload:Büro_1-2.pdf");

  assert.equal(await textOf(fence.filesOf("a").read("upload:Büro_1-2.pdf")), "two");
  for (const files of [fence.filesOf("b"), fence.filesOf("a", "guest")]) {
    assert.deepEqual(await files.uploads(), []);
    await assert.rejects(files.read("upload:Büro_1.pdf"), /no such upload/);
  }

  for (let count = 2; count < UPLOAD_LIMITS.files; count++) add(`${count}.pdf`, `${count}`);
  assert.throws(() => add("more.pdf", "more"), /no room/);
  now += UPLOAD_LIMITS.hours * 3_600_000;
  assert.deepEqual(await fence.filesOf("a").uploads(), []);
});
