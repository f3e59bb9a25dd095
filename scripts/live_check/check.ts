import { type RuntimeOptions, type Settings, UserError } from "../../mod.ts";
import { VERSION } from "../../src/core/version.ts";
import { type Fetch, SevdeskClient, TIMING } from "../../src/sevdesk/client.ts";
import type { Api } from "../../src/sevdesk/request.ts";
import { versionSchema } from "../../src/sevdesk/wire/reference.ts";
import { connectInProcess } from "../support/in_process.ts";
import { table } from "../support/markdown.ts";
import { Account, type Assumption } from "./account.ts";
import { FIGURES } from "./figures.ts";
import { FILTERS } from "./filters.ts";
import { failure, type Finding, isBad } from "./finding.ts";
import { readOnly, type Traffic } from "./guard.ts";
import { tryTools } from "./tools.ts";
import { RATE_LIMIT, TRANSPORT } from "./transport.ts";
import { UNCHECKED } from "./unchecked.ts";

const ASSUMPTIONS: readonly Assumption[] = [...FIGURES, ...FILTERS, ...TRANSPORT, RATE_LIMIT];
const NOBODYS_TOKEN = "0".repeat(32);

/** Also shows that the token works, before every other request fails for the same reason. */
async function readSystem(api: Api): Promise<string> {
  try {
    return versionSchema.parse((await api.get("/Tools/bookkeepingSystemVersion")).objects);
  } catch (error) {
    const { note } = failure("", error);
    throw new UserError(`Cannot start the live check: ${note}. Check the token and the network.`);
  }
}

async function testAssumptions(account: Account): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const { name: subject, test } of ASSUMPTIONS) {
    findings.push(
      await test(account).then(
        (verdict) => ({ subject, verdict }),
        (error) => failure(subject, error),
      ),
    );
  }
  return findings;
}

function findingTable(head: string, findings: readonly Finding[]): string {
  const rows = findings.map(({ subject, verdict, note }) => [subject, verdict, note ?? ""]);
  return table([head, "Result", "Note"], rows);
}

function trafficTable({ slowestMs, rateLimits, deprecated }: Traffic): string {
  const waits = rateLimits.every(Boolean) ? "with Retry-After" : "without Retry-After";
  return table(["Seen", "Value"], [
    ["Slowest answer", `${(slowestMs / 1000).toFixed(1)} s`],
    ["HTTP 429", rateLimits.length > 0 ? waits : "never"],
    ["Deprecation header", deprecated ? "yes" : "never"],
  ]);
}

/** Runs the tools and tests the assumptions on the first company of `settings`. */
export async function liveCheck(
  settings: Settings,
  options: RuntimeOptions & { fetch: Fetch },
): Promise<{ report: string; passed: boolean }> {
  const { baseUrl, companies: [company] } = settings;
  const { fetch, traffic } = readOnly(baseUrl, options.fetch);
  const timing = { ...TIMING, ...options.timing };
  const apiFor = (token = ""): Api =>
    new SevdeskClient({ baseUrl, token, fetch, timing }).bind("read", new AbortController().signal);
  const account = new Account(apiFor(company?.token), apiFor(NOBODYS_TOKEN), traffic);
  const system = await readSystem(account.api);

  await using server = await connectInProcess(settings, { ...options, fetch });
  const tools = await tryTools(server.client, account);
  const assumptions = await testAssumptions(account);
  const bad = [...tools, ...assumptions].filter(isBad).map(({ subject }) => subject);
  const report = [
    `# Live check of sevdesk-mcp ${VERSION}, bookkeeping ${system}`,
    bad.length > 0
      ? `Broken or failed: ${bad.join(", ")}.`
      : "Nothing is broken, and nothing failed.",
    "This report holds nothing from the books. docs/live-check.md explains each line.",
    "## Assumptions",
    findingTable("Assumption", assumptions),
    "## Tools",
    findingTable("Call", tools),
    "## Requests",
    trafficTable(traffic),
    "## Not checked: only a write or a browser could tell",
    table(["Assumption", "Says"], Object.entries(UNCHECKED)),
  ].join("\n\n");
  return { report, passed: bad.length === 0 };
}
