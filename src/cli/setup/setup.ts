/** `sevdesk-mcp setup CLIENT`. Nothing is written until every answer is in and holds. */
import { readConfigDir, readPlaces } from "../../config/config_dir.ts";
import { readSettings } from "../../config/environment.ts";
import { stringsOf } from "../../config/jsonc.ts";
import { orProblem, UserError } from "../../core/errors.ts";
import { absolutePath } from "../../core/paths.ts";
import { type Language, suggest } from "../../core/text.ts";
import { UsageError } from "../arguments.ts";
import { parseFlags } from "../flags.ts";
import { applyNetwork, readStored, type Variables } from "../stored.ts";
import { hasTerminal } from "../terminal.ts";
import { ask, type Interview, takeFlag } from "./answers.ts";
import { type Entry, type EntryPlace, readEntry, writeEntry } from "./client_config.ts";
import { type Client, CLIENTS, entryName, OTHER } from "./clients.ts";
import {
  inheritTaxProfile,
  startingSettings,
  withForeignHidden,
  withoutProxyLogin,
} from "./defaults.ts";
import { ownLaunch } from "./launch.ts";
import { FOLDERS, QUESTIONS, TAX_PROFILE, TIER } from "./questions.ts";
import { nameSecretFiles, type Pending, settlePassword, settleToken } from "./secrets.ts";
import { store } from "./store.ts";
import { TEXT } from "./texts.ts";

const FLAGS = {
  ...Object.fromEntries(QUESTIONS.map(({ flag }) => [flag, { type: "string" } as const])),
  "token-file": { type: "string" },
  "password-file": { type: "string" },
  config: { type: "string" },
  lang: { type: "string" },
  demo: { type: "boolean" },
  yes: { type: "boolean" },
  print: { type: "boolean" },
} as const;

/** Nothing for the client that only gets a snippet. */
function namedClient([given, extra]: string[]): Client | undefined {
  const names = [...CLIENTS.keys(), OTHER.name];
  if (given === undefined) throw new UsageError(`setup needs a client: ${names.join(", ")}.`);
  if (extra !== undefined) throw new UsageError(`setup takes one client: ${names.join(", ")}.`);
  if (names.includes(given.toLowerCase())) return CLIENTS.get(given.toLowerCase());
  throw new UsageError(`Unknown client ${given}. ${suggest(given, names)}`);
}

function readLanguage(given = navigator.language.startsWith("de") ? "de" : "en"): Language {
  if (given === "de" || given === "en") return given;
  throw new UsageError("--lang takes de or en.");
}

async function earlierEntry(place: EntryPlace, language: Language): Promise<Entry | undefined> {
  const entry = await orProblem(() => readEntry(place));
  if (entry instanceof UserError) {
    throw new UserError(`${entry.message} ${TEXT.untouched[language]}`);
  }
  return entry;
}

async function interviewPerson(
  interview: Interview,
  configDir: string,
  lastSetup: Variables,
): Promise<Pending> {
  const pending: Pending = new Map();
  applyNetwork(interview.env);
  if (!interview.flags.demo) await settleToken(interview, configDir, pending);
  inheritTaxProfile(interview, lastSetup);
  await ask(TIER, interview);
  await settlePassword(interview, configDir, pending);
  if (interview.interactive) console.error(`\n${TEXT.optional[interview.language]}`);
  for (const question of [...FOLDERS, ...TAX_PROFILE]) await ask(question, interview);
  return pending;
}

/** What the person added to the entry by hand stays. */
function composeEntry(
  { env, flags, language }: Interview,
  client?: Client,
  earlier?: Entry,
): Entry {
  const launch = ownLaunch();
  const shared = withoutProxyLogin(env, flags.print ? {} : stringsOf(earlier?.env));
  if (Object.keys(shared).length < Object.keys(env).length) {
    console.error(TEXT.proxyLogin[language]);
  }
  const { url: _, headers: __, type: ___, ...kept } = earlier ?? {};
  return {
    ...client?.typed && { type: "stdio" },
    ...kept,
    command: launch.command,
    args: [...launch.args, ...flags.demo ? ["--demo"] : []],
    env: { ...launch.env, ...flags.print ? withForeignHidden(shared, launch.env) : shared },
  };
}

/** Finds a wrong value before any question. The secrets' files may be yet to come. */
function checkSettings(env: Variables): void {
  readSettings({ ...env, SEVDESK_APPROVAL_PASSWORD_FILE: undefined }, { demo: true });
}

function announce(place: EntryPlace, entry: Entry, { language, flags }: Interview): void {
  const { changed, backup } = writeEntry(place, entry);
  console.log(`\n${TEXT[changed ? "written" : "unchanged"][language]} ${place.path}`);
  if (backup) console.log(`${TEXT.backup[language]} ${backup}`);
  console.log(`${TIER.title[language]}: ${stringsOf(entry.env).SEVDESK_TIER}`);
  console.log(`${TEXT.next[language]}${flags.demo ? " --demo" : ""}`);
}

export async function setup(args: string[]): Promise<void> {
  const { values: flags, positionals } = parseFlags(args, FLAGS);
  const client = namedClient(positionals);
  const language = readLanguage(flags.lang);
  if (flags["token-file"] === "-" && flags["password-file"] === "-") {
    throw new UsageError("Only one of --token-file and --password-file can read stdin.");
  }
  const shell = Deno.env.toObject();
  const [places, configDir] = [readPlaces(shell), readConfigDir(shell)];
  if (!places || !configDir) throw new UserError("Cannot find your home folder; set HOME.");

  const { key } = client ?? OTHER;
  const name = entryName(flags.demo);
  const path = flags.config ? absolutePath(flags.config) : client?.path(places);
  const place = path === undefined ? undefined : { path, key, name };
  const earlier = place && await earlierEntry(place, language);
  const env = startingSettings(shell, earlier && stringsOf(earlier.env), flags.demo);
  const interactive = hasTerminal() && !flags.yes && !flags.print;
  const interview = { env, flags, language, interactive };
  for (const question of QUESTIONS) takeFlag(question, interview);
  env.SEVDESK_TIER ??= "read";
  checkSettings(env);

  const lastSetup = earlier ? {} : readStored(shell);
  const pending = flags.print ? undefined : await interviewPerson(interview, configDir, lastSetup);
  if (!pending) nameSecretFiles(interview, configDir);
  const entry = composeEntry(interview, client, earlier);
  if (pending) store(interview, configDir, pending);
  if (pending && place) return announce(place, entry, interview);
  console.error(pending ? `\n${TEXT.paste[language]}` : TEXT.printed[language]);
  console.log(JSON.stringify({ [key]: { [name]: entry } }, null, 2));
}
