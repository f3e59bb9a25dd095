/**
 * Headless Chromium, where the machine has one. Playwright looks for WSL under `/proc/sys`, which
 * Deno opens only to a process without limits; the test task hides that folder instead.
 */
import { findProgram, testWith } from "./programs.ts";

const CHROMIUM = ["chromium", "chromium-browser"];

/** A test that gets a Playwright browser. `programs` are what else it needs on PATH. */
export function browserTest(name, run, programs = []) {
  testWith([CHROMIUM, ...programs], name, async (t) => {
    const { chromium } = await import("playwright-core");
    await using browser = await chromium.launch({
      executablePath: findProgram(...CHROMIUM),
      args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    });
    await run(browser, t);
  });
}

/** Serves a session's HTTP side on a loopback port. `at` moves one of its links there. */
export function serveSession(session) {
  const server = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    (request) => session.web(request),
  );
  return {
    at: (link) => Object.assign(new URL(link), { port: server.addr.port }).href,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}
