/** Derives what clients see of a tool from its definition. */
import * as z from "zod";
import { text } from "../tools/fields.ts";
import type { Tool } from "../tools/tool.ts";
import { chartMeta } from "./charts/address.ts";
import type { ObjectSchema } from "./json_schema.ts";
import type { ToolEntry } from "./offer.ts";

export const writeFields = {
  dryRun: z.boolean().optional().describe("Only preview"),
  idempotencyKey: text(100).optional().describe("A new key repeats it on purpose"),
};

function inputOf(tool: Tool): z.ZodObject {
  if (tool.tier === "read") return tool.input;
  const { dryRun } = writeFields;
  return tool.input.safeExtend(tool.effect === "repeats" ? writeFields : { dryRun });
}

export function describeTool(tool: Tool, position: number): ToolEntry {
  const { $schema: _, ...schema } = z.toJSONSchema(inputOf(tool), {
    io: "input",
    override: ({ jsonSchema }) => {
      if (jsonSchema.type === "object") jsonSchema.additionalProperties ??= false;
    },
  });
  const reads = tool.tier === "read";
  return {
    position,
    tier: tool.tier,
    toolset: tool.toolset,
    account: reads && tool.overview ? "or_all" : reads && tool.readsNoCompany ? "unused" : "needed",
    definition: {
      name: tool.name,
      title: tool.title,
      description: `${tool.description} Tier: ${tool.tier}.`,
      inputSchema: schema as ObjectSchema,
      annotations: {
        readOnlyHint: reads,
        destructiveHint: !reads && tool.destructive,
        // A replay lasts a day, so a tool that repeats its effect is not idempotent at worst.
        idempotentHint: reads || tool.effect === "converges",
        openWorldHint: tool.tier === "external",
      },
      ...reads && tool.chart && { _meta: chartMeta(tool.name) },
    },
  };
}
