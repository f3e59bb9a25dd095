/** The token and the approval password. They go into files, and the settings only name those. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readSettings } from "../../config/environment.ts";
import { readPasswordHash, readSettingFile, readToken } from "../../config/values.ts";
import { orProblem, UserError } from "../../core/errors.ts";
import { randomToken } from "../../core/hash.ts";
import { hashPassword, verifyPassword } from "../../core/password.ts";
import { safeFileName } from "../../core/text.ts";
import { UsageError } from "../arguments.ts";
import { tryConnection, WHERE_TOKEN } from "../connection.ts";
import { obtainSecret } from "../secret.ts";
import { isPlaceholder } from "../stored.ts";
import { askNewPassword, askSecret, checkNewPassword, untilValid } from "../terminal.ts";
import type { Interview } from "./answers.ts";
import { TEXT } from "./texts.ts";

/** What is to be written once every question has its answer, by path. */
export type Pending = Map<string, string>;

const TOKEN = "SEVDESK_API_TOKEN";
const TOKEN_FILE = "SEVDESK_API_TOKEN_FILE";
const PASSWORD = "SEVDESK_APPROVAL_PASSWORD";
const PASSWORD_FILE = "SEVDESK_APPROVAL_PASSWORD_FILE";

function passwordPath(configDir: string, suffix = ""): string {
  return join(configDir, `approval-password${suffix}.hash`);
}

function fromFlag(
  name: "token" | "password",
  { flags, language }: Interview,
): Promise<string> | undefined {
  const file = flags[`${name}-file`];
  if (typeof file !== "string") return undefined;
  const ask = (): Promise<string> => askSecret(`${TEXT[name][language]}: `);
  return obtainSecret({ flag: `--${name}-file`, file, ask });
}

/** The company's id, or an error in the person's language. */
async function checkToken(token: string, { env, language }: Interview): Promise<string> {
  const settings = readSettings({ [TOKEN]: token, SEVDESK_BASE_URL: env.SEVDESK_BASE_URL });
  const [company] = settings.companies;
  if (!company) throw new Error("Settings with a token have no company.");
  const found = await tryConnection(settings, company);
  if ("fix" in found) {
    const cause = found.fix === WHERE_TOKEN ? TEXT.badToken[language] : found.cause;
    throw new UserError(`${cause} ${found.fix[language]}`);
  }
  console.error(`${TEXT.connected[language]} ${found.name}.`);
  return found.id;
}

async function obtainToken(interview: Interview): Promise<{ token: string; id: string }> {
  const { env, language, interactive } = interview;
  const checked = async (text: string): Promise<{ token: string; id: string }> => {
    const token = readToken("The token", text);
    return { token, id: await checkToken(token, interview) };
  };
  const flagged = await fromFlag("token", interview);
  if (flagged !== undefined) return checked(flagged);
  const file = env[TOKEN_FILE];
  const known = env[TOKEN] ?? (file && existsSync(file) ? readSettingFile(TOKEN_FILE, file) : "");
  if (!interactive) {
    if (known) return checked(known);
    throw new UsageError(
      `setup needs the API token and may not ask for it here: pass --token-file or set ${TOKEN}. ` +
        WHERE_TOKEN.en,
    );
  }
  console.error(WHERE_TOKEN[language]);
  const prompt = `${TEXT.token[language]}${known ? ` [${TEXT.keep[language]}]` : ""}: `;
  return untilValid(async () => {
    const text = await askSecret(prompt) || known;
    if (!text) throw new UserError(TEXT.noToken[language]);
    return checked(text);
  });
}

export async function settleToken(
  interview: Interview,
  configDir: string,
  pending: Pending,
): Promise<void> {
  const { env, flags } = interview;
  if (env.SEVDESK_ACCOUNTS_FILE && flags["token-file"] === undefined) return;
  const { token, id } = await obtainToken(interview);
  // One file per company: a new token reaches all its clients, and another company's none of them.
  const path = join(configDir, safeFileName(`company-${id}`, "token"));
  pending.set(path, `${token}\n`);
  delete env[TOKEN];
  delete env.SEVDESK_ACCOUNTS_FILE;
  env[TOKEN_FILE] = path;
}

async function obtainPassword(interview: Interview, isSet: boolean): Promise<string | undefined> {
  const { env, language, interactive } = interview;
  const given = await fromFlag("password", interview) ?? env[PASSWORD];
  if (given !== undefined) return checkNewPassword(given, language);
  if (!interactive || env.SEVDESK_TIER === "read") return undefined;
  console.error(`\n${TEXT.aboutPassword[language]}`);
  const prompt = `${TEXT.password[language]}${isSet ? ` [${TEXT.keep[language]}]` : ""}: `;
  return askNewPassword(prompt, { language, optional: isSet });
}

export async function settlePassword(
  interview: Interview,
  configDir: string,
  pending: Pending,
): Promise<void> {
  const { env, flags, language } = interview;
  // Hashed, the placeholder's own text would become the password of every client.
  if (isPlaceholder(env[PASSWORD]) && flags["password-file"] === undefined) return;
  const earlier = env[PASSWORD_FILE] ?? passwordPath(configDir);
  const hash = await orProblem(() => readPasswordHash(PASSWORD_FILE, earlier));
  const isSet = typeof hash === "string";
  const password = await obtainPassword(interview, isSet);
  // A password that stood in one client's entry must not replace that of the others.
  const isGiven = flags["password-file"] !== undefined || Boolean(Deno.env.get(PASSWORD)?.trim());
  const isOwn = isSet && PASSWORD in env && !isGiven;
  delete env[PASSWORD];
  delete env[PASSWORD_FILE];
  // A new hash has a new salt, which would change the file and sign every browser out.
  if (password && !(isSet && await verifyPassword(password, hash))) {
    const path = passwordPath(configDir, isOwn ? `-${randomToken().slice(0, 8)}` : "");
    env[PASSWORD_FILE] = path;
    pending.set(path, `${await hashPassword(password)}\n`);
  } else if (isSet) env[PASSWORD_FILE] = earlier;
  else if (env.SEVDESK_TIER !== "read") console.error(TEXT.noPassword[language]);
}

/** For an entry that is only printed: files stand in for the secrets, whether or not they exist. */
export function nameSecretFiles({ env, flags }: Interview, configDir: string): void {
  if (!flags.demo && !env.SEVDESK_ACCOUNTS_FILE) {
    env[TOKEN_FILE] ??= join(configDir, "company-ID.token");
  }
  if (env.SEVDESK_TIER !== "read") env[PASSWORD_FILE] ??= passwordPath(configDir);
  delete env[TOKEN];
  delete env[PASSWORD];
}
