import { ProtocolError, ProtocolErrorCode, type Server } from "@modelcontextprotocol/server";
import { dayAt } from "../../core/day.ts";
import { orProblem } from "../../core/errors.ts";
import type { Runtime } from "../runtime.ts";
import { type JobPrompt, PROMPTS } from "./catalogue.ts";
import { promptChoices, promptValue } from "./values.ts";

function offeredPrompts({ tools }: Runtime): JobPrompt[] {
  const isOn = (name: string): boolean => tools.some((tool) => tool.definition.name === name);
  return PROMPTS.filter(({ steps }) => steps.join(" ").match(/sevdesk_\w+/g)?.every(isOn));
}

export function servePrompts(server: Server, runtime: Runtime): void {
  const find = (name: string): JobPrompt | undefined =>
    offeredPrompts(runtime).find((prompt) => prompt.name === name);

  server.setRequestHandler("prompts/list", () => ({
    prompts: offeredPrompts(runtime).map(({ name, title, description, argument }) => (
      { name, title, description, arguments: [argument] }
    )),
  }));
  server.setRequestHandler("prompts/get", async ({ params }) => {
    const prompt = find(params.name);
    if (!prompt) throw new ProtocolError(ProtocolErrorCode.InvalidParams, "Unknown prompt.");
    const { name } = prompt.argument;
    // A misnamed month must not fall back to the last one.
    if (Object.keys(params.arguments ?? {}).some((given) => given !== name)) {
      const message = `The prompt ${prompt.name} takes only the argument "${name}".`;
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
    }
    const today = dayAt(runtime.now());
    const value = await orProblem(() => promptValue(name, params.arguments?.[name], today));
    if (value instanceof Error) {
      throw new ProtocolError(ProtocolErrorCode.InvalidParams, value.message);
    }
    const text = prompt.steps.join(" ").replace("{value}", () => value);
    return { messages: [{ role: "user", content: { type: "text", text } }] };
  });
  server.setRequestHandler("completion/complete", ({ params: { ref, argument } }) => {
    const name = ref.type === "ref/prompt" ? find(ref.name)?.argument.name : undefined;
    const choices = name === argument.name ? promptChoices(name, dayAt(runtime.now())) : [];
    const typed = argument.value.toUpperCase();
    return { completion: { values: choices.filter((choice) => choice.startsWith(typed)) } };
  });
}
