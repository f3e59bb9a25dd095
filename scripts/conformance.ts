/** Runs the server scenarios of the MCP conformance suite that need none of its fixtures. */
import { stripVTControlCharacters } from "node:util";
import { capture } from "./support/capture.ts";
import { productCommand } from "./support/deno.ts";
import { listenHttp } from "./support/launch.ts";

const SUITE = "npm:@modelcontextprotocol/conformance@0.2.0-alpha.12";
const FLAGS = ["--allow-read", "--allow-env", "--allow-sys", "--allow-net=127.0.0.1,localhost"];
const BOTH_ERAS = [
  "tools-list",
  "resources-list",
  "prompts-list",
  "completion-complete",
  "dns-rebinding-protection",
  "server-sse-multiple-streams",
];
const SCENARIOS = {
  "2025-11-25": [
    "server-initialize",
    "server-session-lifecycle",
    "ping",
    "logging-set-level",
    ...BOTH_ERAS,
  ],
  "2026-07-28": [
    "server-stateless",
    "sep-2164-resource-not-found",
    "caching",
    "http-header-validation",
    "input-required-result-unsupported-methods",
    ...BOTH_ERAS,
  ],
};

await using server = await listenHttp({}, productCommand("--demo", "--http", "--port", "0"));
for (const [version, scenarios] of Object.entries(SCENARIOS)) {
  for (const scenario of scenarios) {
    const args = ["run", "--quiet", "--no-config", "--no-prompt", ...FLAGS, SUITE, "server"]
      .concat("--url", server.url.href, "--spec-version", version, "--scenario", scenario);
    const { code, stdout } = await capture(Deno.execPath(), args);
    const report = stripVTControlCharacters(stdout);
    // Single checks inside a scenario can call for a fixture tool; the suite then says so.
    const failed = report.match(/\] FAILURE /g)?.length ?? 0;
    const untestable = report.match(/Error: Not testable: server does not list/g)?.length ?? 0;
    const passed = code === 0 || (failed > 0 && failed === untestable);
    const note = untestable > 0 ? ` (${untestable} checks need fixture tools)` : "";
    console.log(passed ? `pass ${version} ${scenario}${note}` : `FAIL ${scenario}\n${report}`);
    if (!passed) Deno.exitCode = 1;
  }
}
