/** nginx on loopback, from the example in `deploy/` with only its addresses and files replaced. */
import { join } from "node:path";
import { ROOT } from "../../scripts/support/deno.ts";
import { sleep } from "../../src/core/sleep.ts";
import { assert } from "./assert.ts";
import { findProgram } from "./programs.ts";

export function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

async function makeCertificate(folder) {
  const args = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test " +
    "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE " +
    "-keyout privkey.pem -out fullchain.pem";
  const made = await new Deno.Command(findProgram("openssl"), {
    args: args.split(" "),
    cwd: folder,
  }).output();
  assert.ok(made.success, new TextDecoder().decode(made.stderr));
  return Deno.readTextFile(join(folder, "fullchain.pem"));
}

/** `fetch` trusts its certificate. */
export async function openProxy(upstreamPort) {
  const folder = await Deno.makeTempDir();
  const port = freePort();
  const http = Deno.createHttpClient({ caCerts: [await makeCertificate(folder)] });
  const example = (await Deno.readTextFile(join(ROOT, "deploy/nginx.conf")))
    .replace(/listen \[::\].*/, "").replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/letsencrypt/live/books.example.com", folder)
    .replace("127.0.0.1:3000", `127.0.0.1:${upstreamPort}`);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((name) => `${name}_temp_path ${folder}/${name};`).join("");
  const config = join(folder, "nginx.conf");
  await Deno.writeTextFile(
    config,
    `daemon off; master_process off; pid ${folder}/pid; events {} http { ${scratch}\n${example} }`,
  );
  const args = ["-c", config, "-e", join(folder, "error.log")];
  const nginx = new Deno.Command(findProgram("nginx"), { args }).spawn();
  const proxy = {
    origin: `https://127.0.0.1:${port}`,
    fetch: (url, init) => fetch(url, { ...init, client: http }),
    async [Symbol.asyncDispose]() {
      http.close();
      await nginx[Symbol.asyncDispose]();
      await Deno.remove(folder, { recursive: true });
    },
  };
  for (let tries = 0; tries < 200; tries++) {
    if (await proxy.fetch(proxy.origin).then((answer) => answer.text(), () => {})) return proxy;
    await sleep(50);
  }
  await proxy[Symbol.asyncDispose]();
  assert.fail("nginx did not start.");
}
