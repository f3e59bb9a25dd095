/** `sevdesk-mcp call`: one tool from the shell. */
import { readSettings } from "../../config/environment.ts";
import { hideProcess } from "../../core/node_layer.ts";
import { parseFlags } from "../flags.ts";
import { requireCompany, shellEnvironment } from "../stored.ts";
import { namedTool, readToolArguments } from "./request.ts";

export async function call(words: string[]): Promise<number> {
  const { values, positionals: [tool, ...rest] } = parseFlags(words, {
    demo: { type: "boolean" },
    json: { type: "boolean", default: false },
    save: { type: "string" },
  });
  const entry = namedTool(tool);
  const args = await readToolArguments(rest);
  const settings = readSettings(requireCompany(shellEnvironment(values), values), values);
  hideProcess();
  return (await import("./run.ts")).runTool(entry, args, settings, values);
}
