/** The checks of this computer. */
import { existsSync } from "node:fs";
import type { Environment } from "../../config/environment.ts";
import { orProblem, UserError } from "../../core/errors.ts";
import { absolutePath } from "../../core/paths.ts";
import type { CompanySettings, Settings } from "../../core/settings.ts";
import { journalPath, openJournal } from "../../server/journal/journal.ts";
import { loginsPath } from "../../server/logins/file.ts";
import { failed, type Finding, ok, RUN_SETUP, warning } from "./finding.ts";

const SECRET_FILES = [
  "SEVDESK_API_TOKEN_FILE",
  "SEVDESK_APPROVAL_PASSWORD_FILE",
  "SEVDESK_HTTP_TOKEN_FILE",
];

const REINSTALL = "Start it by the binary or by the command that `deno task install` leaves.";

function writes({ dryRun, companies }: Settings): boolean {
  return !dryRun && companies.some(({ tier }) => tier !== "read");
}

function granted(permission: Deno.PermissionDescriptor): boolean {
  return Deno.permissions.querySync(permission).state === "granted";
}

export function checkSandbox(): Finding {
  const check = "permissions";
  const wide = (["run", "ffi", "net"] as const).filter((name) => granted({ name }));
  if (wide.length > 0) {
    return warning(
      check,
      `It runs with unlimited ${wide.join(", ")}, outside its sandbox.`,
      REINSTALL,
    );
  }
  if (!granted({ name: "net", host: "127.0.0.1:0" })) {
    return warning(check, "It may not listen on 127.0.0.1, so it has no approval page.", REINSTALL);
  }
  return ok(check, "sandboxed: no host but sevDesk and this computer, and no other programs");
}

/** Windows has no such modes; there the profile folder's own rights protect the files. */
export function checkSecretFiles(env: Environment): Finding[] {
  if (Deno.build.os === "windows") return [];
  return SECRET_FILES.flatMap((name) => env[name]?.trim() || []).filter((path) => existsSync(path))
    .map((path) =>
      (Deno.statSync(path).mode ?? 0) & 0o077
        ? failed("secret file", `Others have access to ${path}.`, `Run: chmod 600 "${path}"`)
        : ok("secret file", `only you can read ${path}`)
    );
}

function checkFolder(check: string, path: string | undefined, use: (dir: string) => void): Finding {
  if (!path) return ok(check, "none is set");
  try {
    use(absolutePath(path));
    return ok(check, path);
  } catch (error) {
    const cause = error instanceof Error ? error.name : "failed";
    const fix = `Create it, correct its rights, or ${RUN_SETUP} and choose another.`;
    return failed(check, `Cannot use ${path} (${cause}).`, fix);
  }
}

export function checkFolders({ inputDir, outputDir }: CompanySettings): Finding[] {
  return [
    checkFolder("input folder", inputDir, (dir) => Array.from(Deno.readDirSync(dir))),
    checkFolder(
      "output folder",
      outputDir,
      (dir) => Deno.removeSync(Deno.makeTempFileSync({ dir })),
    ),
  ];
}

export function checkPassword(settings: Settings): Finding {
  const check = "approval password";
  if (settings.approvalPasswordHash) return ok(check, "set, and stored as a hash");
  if (settings.approvalPassword) return ok(check, "set in SEVDESK_APPROVAL_PASSWORD");
  if (!writes(settings)) return ok(check, "not needed, as nothing is written");
  const detail = "None is set, so neither the approval page nor `call` can approve your writes.";
  // On a server for several people, each approves with their own login.
  const { publicUrl, stateDir } = settings;
  const isServer = publicUrl || (stateDir && existsSync(loginsPath(stateDir)));
  return (isServer ? warning : failed)(check, detail, `Choose one: ${RUN_SETUP}.`);
}

function inspectJournal(settings: Settings): Finding {
  const check = "journal";
  const journal = openJournal(settings);
  try {
    const path = settings.demo ? "in memory" : journalPath(settings.stateDir);
    const { db } = journal;
    if (db.get<{ quick_check: string }>("PRAGMA quick_check")?.quick_check !== "ok") {
      return failed(check, `${path} is damaged.`, "Restore it from a backup, or move it away.");
    }
    const unknown = db.all("SELECT 1 FROM items WHERE status = 'unknown'").length;
    if (unknown === 0) return ok(check, path);
    const fix = "Find them with `sevdesk-mcp journal`, and check each in sevDesk.";
    return warning(check, `Changes with an unknown outcome: ${unknown}.`, fix);
  } finally {
    journal[Symbol.dispose]();
  }
}

export async function checkJournal(settings: Settings): Promise<Finding> {
  if (!writes(settings)) return ok("journal", "not needed, as nothing is written");
  const found = await orProblem(() => inspectJournal(settings));
  if (!(found instanceof UserError)) return found;
  return failed("journal", "The server would not start.", found.message);
}
