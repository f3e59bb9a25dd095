/** Asks by a form in the MCP client. */
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type ElicitRequestFormParams,
  inputRequired,
  inputResponse,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { Asker } from "./asker.ts";

const INPUT = "approval";

const requestedSchema: ElicitRequestFormParams["requestedSchema"] = {
  type: "object",
  properties: {
    approve: { type: "boolean", title: "Approve these changes / Freigeben", default: false },
  },
  required: ["approve"],
};

function approves(answer: { action: string; content?: Record<string, unknown> }): boolean {
  return answer.action === "accept" && answer.content?.approve === true;
}

/** A bare `elicitation: {}` predates the modes and means forms. */
function hasForms({ elicitation }: ClientCapabilities = {}): boolean {
  return Boolean(elicitation && (elicitation.form || !elicitation.url));
}

/** MCP 2026-07-28: the call ends with the question, and the client calls again with the answer. */
function inRounds({ mcpReq }: ServerContext): Asker {
  const ticket = mcpReq.requestState<string>();
  const response = inputResponse(mcpReq.inputResponses, INPUT);
  return {
    via: "form",
    answer: ticket && response.kind === "elicit"
      ? { ticket, approved: approves(response) }
      : undefined,
    ask: ({ text, ticket }) =>
      Promise.resolve(inputRequired({
        requestState: ticket,
        inputRequests: { [INPUT]: inputRequired.elicit({ message: text, requestedSchema }) },
      })),
  };
}

/** The 2025 revisions: a request to the client while the call waits. */
function byRequest({ mcpReq }: ServerContext): Asker {
  return {
    via: "form",
    ask: ({ text, signal }) =>
      mcpReq.send(
        { method: "elicitation/create", params: { message: text, requestedSchema } },
        { signal },
      ).then(approves, () => undefined),
  };
}

export function formAsker(server: Server, context: ServerContext): Asker | undefined {
  const envelope: Record<string, unknown> | undefined = context.mcpReq.envelope;
  const declared = envelope?.[CLIENT_CAPABILITIES_META_KEY] as ClientCapabilities | undefined;
  if (declared) return hasForms(declared) ? inRounds(context) : undefined;
  // Under stateless HTTP this server never saw `initialize`, so it knows of no forms.
  return hasForms(server.getClientCapabilities()) ? byRequest(context) : undefined;
}
