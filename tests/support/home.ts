/** A new user's computer: an empty home, and a shell that has none of the tester's variables. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { capture } from "../../scripts/support/capture.ts";
import { productCommand } from "../../scripts/support/deno.ts";
import { connectStdio } from "../../scripts/support/launch.ts";
import { readPlaces } from "../../src/config/config_dir.ts";
import { assert } from "./assert.ts";
import { makeFolders } from "./folders.ts";
import { shorthands } from "./session.ts";

/** For tests at a terminal, which util-linux's `script` provides. */
export const TERMINAL = { ignore: Deno.build.os !== "linux" || !existsSync("/usr/bin/script") };

/** A port that `fetch` never connects to, so that no test can reach sevDesk by leaving out its simulator. */
export const NOWHERE = "http://127.0.0.1:9/api/v1";

/** Deno's cache. An empty one would have each start compile the program anew, in twice the time. */
export const { denoDir } = JSON.parse((await capture(Deno.execPath(), ["info", "--json"])).stdout);

/** A loopback port that hangs up on everyone. */
export async function openDeadEnd() {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: server.address().port,
    [Symbol.asyncDispose]: () => new Promise((closed) => server.close(closed)),
  };
}

/** Types each answer once the output shows its prompt. */
async function converse({ command, args }, env, cwd, dialogue) {
  const line = [command, ...args].map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(" ");
  const child = spawn("/usr/bin/script", ["-qec", line, "/dev/null"], {
    env,
    cwd,
    timeout: 60_000,
  });
  const waiting = [...dialogue];
  let screen = "";
  let seen = 0;
  child.stdout.setEncoding("utf8").on("data", (text) => {
    screen += text;
    if (!waiting[0]?.[0].test(screen.slice(seen))) return;
    seen = screen.length;
    child.stdin.write(`${waiting.shift()[1]}\r`);
  });
  const [code] = await once(child, "close");
  assert.deepEqual(waiting, [], screen);
  return { code, screen };
}

export async function openHome(files = {}) {
  const folders = await makeFolders(files);
  const { path } = folders;
  const base = {
    HOME: path(""),
    USERPROFILE: path(""),
    NO_COLOR: "1",
    DENO_NO_UPDATE_CHECK: "1",
    LANG: "en_US.UTF-8",
    // Windows finds its network stack by it.
    SYSTEMROOT: Deno.env.get("SYSTEMROOT") ?? "",
  };
  const exec = (command, args, env = {}, cwd = path("")) =>
    capture(command, args, { env: { ...base, ...env }, clearEnv: true, cwd });
  const run = (words, env = {}) => {
    const { command, args } = productCommand(...words);
    return exec(command, args, { DENO_DIR: denoDir, ...env });
  };
  return {
    ...folders,
    places: readPlaces(base),
    exec,
    run,
    /** The stdout of a command that must succeed. */
    async succeed(words, env = {}) {
      const { code, stdout, stderr } = await run(words, env);
      assert.equal(code, 0, stderr + stdout);
      return stdout;
    },
    atTerminal: (words, env, dialogue) =>
      converse(productCommand(...words), { ...base, ...env }, path(""), dialogue),
    /** Starts a server from its entry in a configuration, as a client does. */
    async connect({ command, args, env }) {
      const dirs = ["APPDATA", "LOCALAPPDATA", "XDG_STATE_HOME", "XDG_CONFIG_HOME"];
      const blank = Object.fromEntries(dirs.map((name) => [name, ""]));
      const connected = await connectStdio({ command, args }, { ...blank, ...base, ...env });
      return { ...connected, ...shorthands(connected.client) };
    },
  };
}
