import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { UserError } from "../../src/core/errors.ts";
import { type Tier, TIERS } from "../../src/core/tiers.ts";

const fields = z.record(z.string(), z.unknown());
const listed = z.looseObject({
  name: z.string(),
  inputSchema: fields,
  annotations: fields.default({}),
});

export type Snapshot = z.output<typeof listed> & { tier: Tier };

function readTier(folder: string, tier: Tier): Snapshot[] {
  const path = join(folder, `${tier}.json`);
  if (!existsSync(path)) return [];
  try {
    const tools = z.array(listed).parse(JSON.parse(Deno.readTextFileSync(path)));
    return tools.map((tool) => ({ ...tool, tier }));
  } catch (cause) {
    throw new UserError(
      `Cannot read ${path}: it is not a list of tools. "deno task generate" writes it.`,
      { cause },
    );
  }
}

/** The tools by name, each with the lowest tier that lists it. */
export function readSnapshots(folder: string): Map<string, Snapshot> {
  const tools = new Map<string, Snapshot>();
  for (const tool of TIERS.flatMap((tier) => readTier(folder, tier))) {
    tools.getOrInsert(tool.name, tool);
  }
  return tools;
}
