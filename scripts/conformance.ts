/** Runs the server scenarios of the MCP conformance suite that need none of its fixture tools. */
import { productCommand } from "./support/deno.ts";
import { listenHttp } from "./support/launch.ts";

const SUITE = "npm:@modelcontextprotocol/conformance@0.2.0-alpha.12";
const BOTH_ERAS = [
  "tools-list",
  "resources-list",
  "dns-rebinding-protection",
  "server-sse-multiple-streams",
];
const SCENARIOS = {
  "2025-11-25": [
    "server-initialize",
    "server-session-lifecycle",
    "ping",
    "logging-set-level",
    "completion-complete",
    "prompts-list",
    "resources-subscribe",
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
const permissions = [
  "--allow-read",
  "--allow-env",
  "--allow-sys",
  "--allow-net=127.0.0.1,localhost",
];
for (const [version, scenarios] of Object.entries(SCENARIOS)) {
  for (const scenario of scenarios) {
    const args = ["run", "--quiet", "--no-config", "--no-prompt", ...permissions, SUITE, "server"]
      .concat("--url", server.url.href, "--spec-version", version, "--scenario", scenario);
    const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
    console.log(`${success ? "pass" : "FAIL"} ${version} ${scenario}`);
    if (success) continue;
    console.log(new TextDecoder().decode(stdout), new TextDecoder().decode(stderr));
    Deno.exitCode = 1;
  }
}
