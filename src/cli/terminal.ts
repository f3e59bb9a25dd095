/** Questions to the person at the terminal. They go to stderr, so stdout stays the result alone. */
import { UserError } from "../core/errors.ts";
import type { Language } from "../core/text.ts";

const MIN_PASSWORD_LENGTH = 10;

const TEXT = {
  again: { en: "Once more: ", de: "Noch einmal: " },
  differ: { en: "The two differ.", de: "Die Eingaben sind verschieden." },
  short: {
    en: `A password needs at least ${MIN_PASSWORD_LENGTH} characters.`,
    de: `Ein Passwort braucht mindestens ${MIN_PASSWORD_LENGTH} Zeichen.`,
  },
};

/** The person pressed Ctrl-C or Ctrl-D at a question. */
export class Cancelled extends UserError {
  override name = "Cancelled";
}

/** Whether somebody can both see a question and answer it. */
export function hasTerminal(): boolean {
  return Deno.stdin.isTerminal() && Deno.stderr.isTerminal();
}

async function ask(prompt: string, echo: boolean, signal?: AbortSignal): Promise<string> {
  // Loaded only now, as a command that asks nothing starts 30 ms sooner without them.
  const [{ stderr, stdin }, { createInterface }, { Writable }] = await Promise.all([
    import("node:process"),
    import("node:readline"),
    import("node:stream"),
  ]);
  const output = echo ? stderr : new Writable({ write: (_, __, done) => done() });
  const lines = createInterface({ input: stdin, output, terminal: true, historySize: 0, signal });
  // Only now is the terminal's own echo off.
  if (!echo) stderr.write(prompt);
  try {
    return await new Promise((resolve, reject) => {
      lines.once("close", () => reject(new Cancelled("Cancelled.")));
      lines.question(prompt, (answer) => resolve(answer.trim()));
    });
  } finally {
    lines.close();
    if (!echo) stderr.write("\n");
  }
}

export function askLine(prompt: string, signal?: AbortSignal): Promise<string> {
  return ask(prompt, true, signal);
}

export function askSecret(prompt: string, signal?: AbortSignal): Promise<string> {
  return ask(prompt, false, signal);
}

export function readStdin(): Promise<string> {
  return new Response(Deno.stdin.readable).text();
}

export function checkNewPassword(password: string, language: Language = "en"): string {
  if (password.trim().length >= MIN_PASSWORD_LENGTH) return password.trim();
  throw new UserError(TEXT.short[language]);
}

/** Asks until `read` takes the answer, and shows each `UserError` in between. */
export async function untilValid<T>(read: () => Promise<T>): Promise<T> {
  while (true) {
    try {
      return await read();
    } catch (error) {
      if (!(error instanceof UserError) || error instanceof Cancelled) throw error;
      console.error(`  ${error.message}`);
    }
  }
}

/** Asks twice. Where it is `optional`, a bare Enter gives the empty string. */
export function askNewPassword(
  prompt: string,
  { language = "en", optional = false }: { language?: Language; optional?: boolean } = {},
): Promise<string> {
  return untilValid(async () => {
    const password = await askSecret(prompt);
    if (optional && !password) return password;
    checkNewPassword(password, language);
    if (await askSecret(TEXT.again[language]) === password) return password;
    throw new UserError(TEXT.differ[language]);
  });
}
