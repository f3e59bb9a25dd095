import { TIERS } from "../core/tiers.ts";
import { CATALOGUE } from "../tools/catalogue.ts";
import { describeTool } from "./describe.ts";
import type { ToolEntry } from "./offer.ts";

const tools = await Promise.all(CATALOGUE.map((load) => load()));

/** Every tool as clients see it. The build replaces this module by its value: see `build.ts`. */
export const TOOL_INDEX: readonly ToolEntry[] = tools
  .map(({ tool }, position) => describeTool(tool, position))
  .sort((a, b) => TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier));
