/** Behind a company proxy with a certificate authority of its own. All of it is on loopback. */
import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { connect } from "node:net";
import { createServer as createTlsServer } from "node:tls";
import { capture } from "../scripts/support/capture.ts";
import { runArguments } from "../src/core/permissions.ts";
import { assert } from "./support/assert.ts";
import { serveDemo } from "./support/demo.ts";
import { openDeadEnd, openHome } from "./support/home.ts";

const ignore = await capture("openssl", ["version"]).then(() => false, () => true);

async function issueCertificate({ path, write }) {
  await write("extensions", "subjectAltName=DNS:localhost\n");
  const key = "-newkey rsa:2048 -nodes";
  for (
    const line of [
      `req -x509 ${key} -keyout ca.key -out ca.pem -subj /CN=Test-CA -days 2`,
      `req ${key} -keyout host.key -out host.csr -subj /CN=localhost`,
      "x509 -req -in host.csr -CA ca.pem -CAkey ca.key -set_serial 1 -days 2 -extfile extensions -out host.pem",
    ]
  ) {
    const { code, stderr } = await capture("openssl", line.split(" "), { cwd: path("") });
    assert.equal(code, 0, stderr);
  }
  const read = (name) => Deno.readTextFileSync(path(name));
  return { key: read("host.key"), cert: read("host.pem") };
}

function relay(socket, port) {
  const onward = connect(port, "127.0.0.1");
  for (const [one, other] of [[socket, onward], [onward, socket]]) {
    one.on("error", () => {}).on("close", () => other.destroy()).pipe(other);
  }
}

/** Nothing answers at the base URL, so every answer has come through the proxy. */
async function openOffice() {
  const stack = new AsyncDisposableStack();
  const { env } = stack.use(await serveDemo({ invoices: 50 }));
  const home = stack.use(await openHome());
  const listen = async (server) => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    stack.defer(() => new Promise((closed) => server.close(closed)));
    return server.address().port;
  };
  const sevdesk = Number(new URL(env.SEVDESK_BASE_URL).port);
  const tls = await listen(
    createTlsServer(await issueCertificate(home), (socket) => relay(socket, sevdesk)),
  );
  const tunnels = [];
  const proxy = await listen(
    createHttpServer().on("connect", ({ headers }, socket) => {
      tunnels.push(headers["proxy-authorization"]);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      relay(socket, tls);
    }),
  );
  return {
    ...home,
    tunnels,
    env: {
      ...env,
      SEVDESK_BASE_URL: `https://localhost:${stack.use(await openDeadEnd()).port}/api/v1`,
      HTTPS_PROXY: `http://127.0.0.1:${proxy}`,
    },
    [Symbol.asyncDispose]: () => stack.disposeAsync(),
  };
}

Deno.test("a company proxy", { ignore }, async (t) => {
  await using office = await openOffice();
  const doctor = async (env) => (await office.run(["doctor"], { ...office.env, ...env })).stdout;
  const trusted = { DENO_CERT: "ca.pem" };

  await t.step("doctor names the fix for each obstacle", async () => {
    assert.match(await doctor({}), /FAIL +certificate.*\n.*DENO_TLS_CA_STORE=system.*DENO_CERT/);
    assert.match(await doctor({ DENO_CERT: "gone.pem" }), /FAIL +certificate.*\n.*readable PEM/);
    assert.match(
      await doctor({ ...trusted, NO_PROXY: "localhost" }),
      /FAIL +network.*\n.*NO_PROXY/,
    );
    const system = { DENO_TLS_CA_STORE: "system,mozilla", SSL_CERT_FILE: "ca.pem" };
    assert.match(await doctor(system), /ok +token/);
  });

  await t.step("after setup, reads and writes go through it with nothing exported", async () => {
    const env = { ...office.env, ...trusted, SEVDESK_CONFIRM: "binding" };
    const snippet = await office.succeed(["setup", "other", "--tier=write"], env);
    await using server = await office.connect(JSON.parse(snippet).mcpServers.sevdesk);
    assert.equal(
      (await server.call("contact_create", { name: "Zeisig Druck GmbH" })).status,
      "done",
    );
    assert.match(await office.succeed(["call", "contact_list", "text=Zeisig"]), /Zeisig Druck/);
  });

  await t.step("its password is used, and stays out of the client's configuration", async () => {
    const HTTPS_PROXY = office.env.HTTPS_PROXY.replace("//", "//anna:geheim@");
    const env = { ...office.env, ...trusted, HTTPS_PROXY };
    const { stdout, stderr } = await office.run(["setup", "other"], env);
    assert.equal(office.tunnels.at(-1), `Basic ${btoa("anna:geheim")}`);
    assert.match(stderr, /holds a password/);
    assert.doesNotMatch(stdout + stderr, /geheim/);
  });

  await t.step("once it serves, the program cannot choose a proxy for itself", async () => {
    const { HTTPS_PROXY, SEVDESK_BASE_URL } = office.env;
    await office.write(
      "probe.js",
      `import { dropFileAccess } from "${import.meta.resolve("../src/core/permissions.ts")}";
      if (Deno.args[0] === "serving") dropFileAccess();
      Deno.env.set("HTTPS_PROXY", "${HTTPS_PROXY}");
      await fetch("${SEVDESK_BASE_URL}");`,
    );
    for (const [phase, expected] of [["starting", 1], ["serving", 0]]) {
      office.tunnels.length = 0;
      await office.exec(Deno.execPath(), [...runArguments("probe.js"), phase]);
      assert.equal(office.tunnels.length, expected, phase);
    }
  });
});
