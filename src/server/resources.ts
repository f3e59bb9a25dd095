/** The tables of `sevdesk_reference_lookup` and the pages of charts, as MCP resources. */
import {
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  type Server,
} from "@modelcontextprotocol/server";
import { hasSeveral, mayUse, type Person } from "../core/settings.ts";
import { CHART_MIME_TYPE } from "./charts/address.ts";
import type { Runtime } from "./runtime.ts";

const mimeType = "application/json";

interface Table {
  uri: string;
  name: string;
  args: { type: string; account?: string };
}

function tablesOf({ settings }: Runtime, person: Person, types: readonly string[]): Table[] {
  const table = (name: string, args: Table["args"]): Table => (
    { uri: `sevdesk://reference/${encodeURI(name).replaceAll("#", "%23")}`, name, args }
  );
  if (!hasSeveral(settings)) return types.map((type) => table(type, { type }));
  return settings.companies.filter(({ name }) => mayUse(person, name)).flatMap((
    { name: account },
  ) => types.map((type) => table(`${account}/${type}`, { type, account })));
}

export function serveResources(server: Server, runtime: Runtime, person: Person): void {
  const entry = runtime.tools.find((tool) => tool.definition.name === "sevdesk_reference_lookup");
  const types = entry?.definition.inputSchema.properties?.type?.enum ?? [];

  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/list", () => {
    const tables = tablesOf(runtime, person, types).map(({ uri, name, args: { type } }) => ({
      uri,
      name,
      description: `The company's ${type.replaceAll("_", " ")} in sevDesk`,
      mimeType,
    }));
    const charts = runtime.tools.flatMap(({ definition: { name, _meta } }) =>
      _meta
        ? {
          uri: _meta.ui.resourceUri,
          name: `${name}_chart`,
          description: `The page that draws a result of ${name}; it holds no data`,
          mimeType: CHART_MIME_TYPE,
        }
        : []
    );
    return { resources: [...tables, ...charts] };
  });
  server.setRequestHandler("resources/read", async ({ params: { uri } }, { mcpReq }) => {
    const charted = runtime.tools.find(({ definition }) =>
      definition._meta?.ui.resourceUri === uri
    );
    if (charted) {
      const { readChartPage } = await import("./charts/page.ts");
      return { contents: [await readChartPage(charted, uri)] };
    }
    const table = tablesOf(runtime, person, types).find((known) => known.uri === uri);
    if (!entry || !table) throw new ResourceNotFoundError(uri);
    const { callTool } = await import("./dispatch.ts");
    const rows: string[] = [];
    let cursor: unknown;
    do {
      const args = { ...table.args, limit: 100, cursor };
      const result = await callTool(runtime, { entry, args, person, signal: mcpReq.signal });
      const text = result.content.map((block) => block.type === "text" ? block.text : "").join("");
      if (result.isError) throw new ProtocolError(ProtocolErrorCode.InternalError, text);
      const page = result.structuredContent as { items: unknown[]; nextCursor?: string };
      rows.push(...page.items.map((item) => JSON.stringify(item)));
      cursor = page.nextCursor;
    } while (cursor);
    return { contents: [{ uri, mimeType, text: `[${rows.join(",\n")}]` }] };
  });
}
