/** Decides once, at start-up, which tools a server offers. */
import type { Settings } from "../core/settings.ts";
import { allows, highestTier, type Tier } from "../core/tiers.ts";
import { KIND_TOOLSETS, type Toolset } from "../core/toolsets.ts";
import type { ChartMeta } from "./charts/address.ts";
import type { JsonSchema, ObjectSchema } from "./json_schema.ts";

export interface ToolEntry {
  /** Its place in the catalogue. */
  position: number;
  tier: Tier;
  toolset: Toolset | "docs";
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

export function offerTools(index: readonly ToolEntry[], settings: Settings): ToolEntry[] {
  const tier = highestTier(...settings.companies.map((company) => company.tier));
  return index.filter((entry) => allows(tier, entry.tier)).flatMap((entry) => {
    if (entry.toolset === "docs") return withKinds(entry, settings.toolsets);
    return settings.toolsets.includes(entry.toolset) ? [entry] : [];
  });
}
