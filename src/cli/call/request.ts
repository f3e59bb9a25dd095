/** Reads a tool's name and arguments from the command line. */
import { messageOf, UserError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";
import { nearest, truncate } from "../../core/text.ts";
import type { ToolEntry } from "../../server/offer.ts";
import { TOOL_INDEX } from "../../server/tool_index.ts";
import { UsageError } from "../arguments.ts";
import { readStdin } from "../terminal.ts";

const PREFIX = "sevdesk_";
const PAIR = /^(\w+)=(.*)$/s;

/** Any tool of the catalogue, whether or not the settings turn it on. */
export function namedTool(given: string | undefined): ToolEntry {
  const names = TOOL_INDEX.map(({ definition }) => definition.name.slice(PREFIX.length));
  if (given === undefined) throw new UsageError(`call needs a tool: ${names.join(", ")}.`);
  const short = given.startsWith(PREFIX) ? given.slice(PREFIX.length) : given;
  const entry = TOOL_INDEX[names.indexOf(short)];
  if (entry) return entry;
  throw new UsageError(
    `Unknown tool ${truncate(given, 80)}. Did you mean "${nearest(short, names)}"?`,
  );
}

function parseObject(text: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text.trim());
    if (isObject(value)) return value;
    throw new UserError("it is not in braces");
  } catch (error) {
    throw new UsageError(
      `The arguments are not a JSON object (${messageOf(error)}). ` +
        `Write '{"limit": 5}' with its quotes, or limit=5.`,
    );
  }
}

/** Pairs spare Windows users their shells' quoting. Dispatch reads `"5"` as a number anyway. */
export async function readToolArguments(words: string[]): Promise<Record<string, unknown>> {
  const pairs = words.flatMap((word) => {
    const [, name, value] = PAIR.exec(word) ?? [];
    return name ? [[name, value] as const] : [];
  });
  const twice = pairs.find(([name], index) => pairs.findIndex(([other]) => other === name) < index);
  if (twice) throw new UsageError(`${twice[0]} is given twice; write a list as '["a", "b"]'.`);
  const [json, extra] = words.filter((word) => !PAIR.test(word));
  if (extra !== undefined) {
    throw new UsageError(
      `call takes one JSON object, and ${truncate(extra, 60)} follows it. Quote it whole.`,
    );
  }
  const object = json === undefined ? {} : parseObject(json === "-" ? await readStdin() : json);
  return { ...object, ...Object.fromEntries(pairs) };
}
