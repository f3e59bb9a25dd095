/** The tables of `sevdesk_reference_lookup` and the pages of charts, as MCP resources. */
import {
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  type Server,
} from "@modelcontextprotocol/server";
import type { Person } from "../core/settings.ts";
import { CHART_MIME_TYPE } from "./charts/address.ts";
import type { Runtime } from "./runtime.ts";

const PREFIX = "sevdesk://reference/";
const mimeType = "application/json";

export function serveResources(server: Server, runtime: Runtime, person: Person): void {
  const entry = runtime.tools.find((tool) => tool.definition.name === "sevdesk_reference_lookup");
  const types = entry?.definition.inputSchema.properties?.type?.enum ?? [];

  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler("resources/list", () => {
    const tables = types.map((name) => ({
      uri: PREFIX + name,
      name,
      description: `The company's ${name.replaceAll("_", " ")} in sevDesk`,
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
    const type = types.find((name) => PREFIX + name === uri);
    if (!entry || !type) throw new ResourceNotFoundError(uri);
    const { callTool } = await import("./dispatch.ts");
    const rows: string[] = [];
    let cursor: unknown;
    do {
      const args = { type, limit: 100, cursor };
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
