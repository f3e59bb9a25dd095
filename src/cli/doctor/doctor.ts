/** `sevdesk-mcp doctor`: what would keep the server from working, each with its fix. */
import { type Environment, readSettings } from "../../config/environment.ts";
import { orProblem, UserError } from "../../core/errors.ts";
import type { CompanySettings, Settings } from "../../core/settings.ts";
import { VERSION } from "../../core/version.ts";
import { UsageError } from "../arguments.ts";
import { parseFlags } from "../flags.ts";
import { tryConnection } from "../connection.ts";
import { EXIT } from "../exit.ts";
import { namesCompany, requireCompany, shellEnvironment } from "../stored.ts";
import { checkClients } from "./clients.ts";
import { failed, type Finding, ok, RUN_SETUP } from "./finding.ts";
import {
  checkFolders,
  checkJournal,
  checkPassword,
  checkSandbox,
  checkSecretFiles,
} from "./local.ts";

const MARKS = { ok: "ok", warning: "WARN", failed: "FAIL" };

async function checkConnection(settings: Settings, company: CompanySettings): Promise<Finding[]> {
  const found = await tryConnection(settings, company);
  const reached = ok("network", settings.demo ? "not needed" : `${settings.baseUrl} answers`);
  if (!("fix" in found)) return [reached, ok("token", `${found.name}, tier ${company.tier}`)];
  const { check, cause, fix } = found;
  if (check !== "token") return [failed(check, cause, fix.en)];
  return [reached, failed(check, cause, `${fix.en} To store a new token, ${RUN_SETUP}.`)];
}

async function checkCompany(settings: Settings, company: CompanySettings): Promise<Finding[]> {
  const findings = [...await checkConnection(settings, company), ...checkFolders(company)];
  if (settings.companies.length === 1) return findings;
  return findings.map((finding) => ({ ...finding, check: `${company.name}: ${finding.check}` }));
}

async function checkSettings(env: Environment, demo: boolean): Promise<Finding[]> {
  const settings = readSettings(requireCompany(env, { demo }), { demo });
  const source = demo || namesCompany(Deno.env.toObject()) ? "the environment" : "the last setup";
  const companies = settings.companies.map((company) => checkCompany(settings, company));
  return [
    ok("settings", `from ${source}`),
    ...(await Promise.all(companies)).flat(),
    ...checkSecretFiles(env),
    checkPassword(settings),
    await checkJournal(settings),
  ];
}

function describe(findings: readonly Finding[]): string {
  const width = Math.max(...findings.map(({ check }) => check.length));
  const lines = findings.map(({ check, status, detail, fix }) =>
    `${MARKS[status].padEnd(4)}  ${check.padEnd(width)}  ${detail}${
      fix ? `\n      Fix: ${fix}` : ""
    }`
  );
  return [`sevdesk-mcp ${VERSION} on ${Deno.build.target}`, ...lines].join("\n");
}

export async function doctor(args: string[]): Promise<number> {
  const { values: { demo, json }, positionals } = parseFlags(args, {
    demo: { type: "boolean", default: false },
    json: { type: "boolean" },
  });
  if (positionals.length > 0) throw new UsageError(`doctor takes no ${positionals[0]}.`);
  const ofSettings = await orProblem(() => checkSettings(shellEnvironment({ demo }), demo));
  const findings = [
    ...ofSettings instanceof UserError
      ? [failed("settings", "The server would not start.", ofSettings.message)]
      : ofSettings,
    checkSandbox(),
    ...demo ? [] : await checkClients(Deno.env.toObject()),
  ];
  const healthy = findings.every(({ status }) => status !== "failed");
  const report = { version: VERSION, healthy, findings };
  console.log(json ? JSON.stringify(report, null, 2) : describe(findings));
  return healthy ? EXIT.ok : EXIT.failed;
}
