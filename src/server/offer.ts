/** Decides once, at start-up, which tools a server offers. */
import { hasSeveral, type Settings } from "../core/settings.ts";
import { allows, highestTier, type Tier } from "../core/tiers.ts";
import { KIND_TOOLSETS, type Toolset } from "../core/toolsets.ts";
import type { ChartMeta } from "./charts/address.ts";
import type { JsonSchema, ObjectSchema } from "./json_schema.ts";

const ACCOUNT_HINTS = {
  needed: "Company",
  or_all: "Company. Without it: all of them, and what is overdue, unbooked or due in each",
  unused: "Not needed",
} as const;

export interface ToolEntry {
  /** Its place in the catalogue. */
  position: number;
  tier: Tier;
  toolset: Toolset | "docs";
  /** What the `account` argument is to it, where there are several companies. */
  account: keyof typeof ACCOUNT_HINTS;
  definition: {
    name: string;
    title: string;
    description: string;
    inputSchema: ObjectSchema;
    annotations: Record<`${"readOnly" | "destructive" | "idempotent" | "openWorld"}Hint`, boolean>;
    _meta?: ChartMeta;
  };
}

/** The schemas of all `kind` arguments, at any depth. */
function kindFields(schema: JsonSchema): JsonSchema[] {
  if (schema.items) return kindFields(schema.items);
  return Object.entries(schema.properties ?? {})
    .flatMap(([key, field]) => key === "kind" && field.enum ? [field] : kindFields(field));
}

/** The tool with only the kinds whose toolset is on, or nothing if none is left. */
function withKinds(entry: ToolEntry, toolsets: readonly Toolset[]): ToolEntry[] {
  const narrowed = structuredClone(entry);
  const fields = kindFields(narrowed.definition.inputSchema);
  for (const field of fields) {
    field.enum = field.enum?.filter((kind) => toolsets.some((on) => on === KIND_TOOLSETS[kind]));
  }
  return fields.every((field) => field.enum?.length) ? [narrowed] : [];
}

/** It lists no names, since everyone gets the same tools. */
function withAccountField(entry: ToolEntry): ToolEntry {
  const { definition, account } = entry;
  const { properties, required = [] } = definition.inputSchema;
  const field = { type: "string", maxLength: 40, description: ACCOUNT_HINTS[account] };
  const inputSchema = {
    ...definition.inputSchema,
    properties: { account: field, ...properties },
    ...account === "needed" && { required: ["account", ...required] },
  };
  return { ...entry, definition: { ...definition, inputSchema } };
}

export function offerTools(index: readonly ToolEntry[], settings: Settings): ToolEntry[] {
  const tier = highestTier(...settings.companies.map((company) => company.tier));
  return index.filter((entry) => allows(tier, entry.tier)).flatMap((entry) => {
    if (entry.toolset === "docs") return withKinds(entry, settings.toolsets);
    return settings.toolsets.includes(entry.toolset) ? [entry] : [];
  }).map((entry) => hasSeveral(settings) ? withAccountField(entry) : entry);
}
