/** Calls every tool that the server lists, as a client would. */
import type { Client, Tool } from "@modelcontextprotocol/client";
import { isObject } from "../../src/core/json.ts";
import { DOCUMENT_KINDS } from "../../src/core/toolsets.ts";
import type { Document } from "../../src/sevdesk/wire/document.ts";
import { ask } from "../support/ask.ts";
import type { Account } from "./account.ts";
import { failure, type Finding } from "./finding.ts";

/** A name for each call, and its arguments: none if the account has no record for it. */
type Calls = Record<string, Record<string, unknown> | undefined>;

function eachOf(tool: Tool, key: string): Calls {
  const field = tool.inputSchema.properties?.[key];
  const values = isObject(field) && Array.isArray(field.enum) ? field.enum : [];
  return Object.fromEntries(values.map((value) => [value, { [key]: value }]));
}

async function eachKind(account: Account, fits: (row: Document) => boolean): Promise<Calls> {
  const calls = await Promise.all(DOCUMENT_KINDS.map(async (kind) => {
    const found = (await account.documents(kind)).find(fits);
    return [kind, found && { kind, document: `id:${found.id}` }];
  }));
  return Object.fromEntries(calls);
}

/** A draft's PDF is redrawn by a POST, and fetching it is safe only thanks to a flag. */
function hasFinishedFile({ kind, status, fileId, sentDate }: Document): boolean {
  return kind === "voucher" ? fileId !== null : status !== "draft" && sentDate !== null;
}

async function callsOf(name: string, tool: Tool, account: Account): Promise<Calls> {
  switch (name) {
    case "reference_lookup":
      return eachOf(tool, "type");
    case "contact_get": {
      const [contact] = await account.raw("/Contact", { depth: 1 });
      return { "": contact && { contact: `id:${contact.id}` } };
    }
    case "document_get":
      return eachKind(account, () => true);
    case "document_render":
      return eachKind(account, hasFinishedFile);
    case "ledger_summarize":
      return { ...eachOf(tool, "groupBy"), expenses: { side: "expenses", groupBy: "account" } };
    case "open_item_list":
      return eachOf(tool, "side");
    case "vat_summarize":
      return eachOf(tool, "basis");
    case "api_get":
      return { "": { path: "/Unity" } };
    default:
      return { "": {} };
  }
}

async function tryTool(client: Client, tool: Tool, account: Account): Promise<Finding[]> {
  const name = tool.name.replace("sevdesk_", "");
  const findings: Finding[] = [];
  for (const [variant, args] of Object.entries(await callsOf(name, tool, account))) {
    const subject = `${name} ${variant}`.trim();
    const start = performance.now();
    try {
      if (args) await ask(client, [name, args]);
      const note = args && `${((performance.now() - start) / 1000).toFixed(1)} s`;
      findings.push({ subject, verdict: args ? "ok" : "no data", note });
    } catch (error) {
      findings.push(failure(subject, error));
    }
  }
  return findings;
}

export async function tryTools(client: Client, account: Account): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const tool of (await client.listTools()).tools) {
    findings.push(
      ...await tryTool(client, tool, account).catch((error) => [failure(tool.name, error)]),
    );
  }
  return findings;
}
