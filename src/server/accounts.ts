/** Which company a call means, and saying so in its answer. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import { UserError } from "../core/errors.ts";
import { renderCell } from "../core/render.ts";
import { type CompanySettings, hasSeveral, mayUse, type Person } from "../core/settings.ts";
import { fold, truncate } from "../core/text.ts";
import type { Runtime } from "./runtime.ts";

/** All that a person may learn of: no answer tells another company from one that does not exist. */
export function companiesOf({ settings }: Runtime, person: Person): CompanySettings[] {
  return settings.companies.filter(({ name }) => mayUse(person, name));
}

/** Among several nothing is guessed, not even for a person who has only one of them. */
export function chooseCompany(runtime: Runtime, person: Person, said?: string): CompanySettings {
  const own = companiesOf(runtime, person);
  const [first] = own;
  if (!first) throw new UserError("You have access to no company; ask the server's operator.");
  if (said === undefined && !hasSeveral(runtime.settings)) return first;
  const meant = own.find(({ name }) => name === said) ??
    own.find(({ name }) => fold(name) === fold(said ?? ""));
  if (meant) return meant;
  const problem = said ? `You have no company "${truncate(said, 60)}".` : "Say which company.";
  throw new UserError(`${problem} Pass account: ${own.map(({ name }) => name).join(", ")}.`);
}

export function withAccount(result: CallToolResult, account: string): CallToolResult {
  const { content, structuredContent } = result;
  return {
    ...result,
    content: content.map((block, index) =>
      index === 0 && block.type === "text"
        ? { ...block, text: `account: ${renderCell(account)}\n${block.text}` }
        : block
    ),
    ...structuredContent ? { structuredContent: { account, ...structuredContent } } : {},
  };
}
