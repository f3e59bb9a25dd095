/** Takes the answer to a question from its flag, or from the person at the terminal. */
import { statSync } from "node:fs";
import { readChoice, readSwitch, readYear } from "../../config/values.ts";
import { UserError } from "../../core/errors.ts";
import { absolutePath } from "../../core/paths.ts";
import type { Language } from "../../core/text.ts";
import { UsageError } from "../arguments.ts";
import type { Variables } from "../stored.ts";
import { askLine, untilValid } from "../terminal.ts";
import type { Question } from "./questions.ts";
import { TEXT } from "./texts.ts";

export interface Interview {
  /** The settings so far. Each answer changes them. */
  env: Variables;
  flags: Readonly<Record<string, string | boolean | undefined>>;
  language: Language;
  interactive: boolean;
}

const UNSET = "-";

/** Takes a path as a terminal pastes a dropped folder: in quotes, or with its blanks escaped. */
function readFolder(text: string, { language }: Interview): string {
  const unquoted = text.replace(/^(["'])(.*)\1$/s, "$2");
  const plain = Deno.build.os === "windows" ? unquoted : unquoted.replace(/\\(.)/g, "$1");
  const path = absolutePath(plain);
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new UserError(`${path} ${TEXT.notFolder[language]}`);
  }
  return path;
}

function readAnswer(question: Question, label: string, text: string, interview: Interview): string {
  const { folder, choices } = question;
  if (folder) return readFolder(text, interview);
  if (!choices) return String(readYear(label, text));
  if ("yes" in choices) return readSwitch(label, text) ? "yes" : "no";
  return readChoice(label, text, Object.keys(choices));
}

function record(question: Question, label: string, text: string, interview: Interview): void {
  if (text === UNSET) delete interview.env[question.setting];
  else if (text) interview.env[question.setting] = readAnswer(question, label, text, interview);
}

export function takeFlag(question: Question, interview: Interview): void {
  const given = interview.flags[question.flag];
  try {
    if (typeof given === "string") record(question, `--${question.flag}`, given.trim(), interview);
  } catch (error) {
    throw error instanceof UserError ? new UsageError(error.message) : error;
  }
}

export async function ask(question: Question, interview: Interview): Promise<void> {
  const { env, flags, language, interactive } = interview;
  if (!interactive || flags[question.flag] !== undefined) return;
  const title = question.title[language];
  const choices = Object.entries(question.choices ?? {});
  const menu = choices.map(([word, meaning], index) =>
    `\n  ${index + 1}  ${word.padEnd(12)} ${meaning[language]}`
  );
  console.error(choices.length > 0 ? `\n${title}${menu.join("")}` : "");
  const label = choices.length > 0 ? TEXT.choice[language] : title;
  await untilValid(async () => {
    const text = await askLine(`${label} [${env[question.setting] ?? UNSET}]: `);
    const [chosen] = choices.find(([word, meaning], index) =>
      [word, meaning[language], `${index + 1}`].includes(text.toLowerCase())
    ) ?? [];
    if (choices.length > 0 && !chosen && text && text !== UNSET) {
      throw new UserError(TEXT.badChoice[language]);
    }
    record(question, title, chosen ?? text, interview);
  });
}
