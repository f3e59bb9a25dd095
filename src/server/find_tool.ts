import { nearest, truncate } from "../core/text.ts";
import type { ToolEntry } from "./offer.ts";
import type { Runtime } from "./runtime.ts";
import { TOOL_INDEX } from "./tool_index.ts";

/** The offered tool of that name, or a sentence that says why there is none. */
export function findTool({ tools }: Runtime, name: string): ToolEntry | string {
  const named = (entry: ToolEntry): boolean => entry.definition.name === name;
  const offered = tools.find(named);
  if (offered) return offered;
  const known = TOOL_INDEX.find(named);
  if (known) {
    const toolset = known.toolset === "docs" ? "a kind of document" : known.toolset;
    return `Tool ${name} is not on: it needs SEVDESK_TIER=${known.tier} or above, ` +
      `and ${toolset} in SEVDESK_TOOLSETS.`;
  }
  const meant = nearest(name, tools.map((entry) => entry.definition.name));
  return `Unknown tool ${truncate(name, 80)}. Did you mean ${meant}?`;
}
