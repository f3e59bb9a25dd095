/** How a tool points at its chart in MCP Apps. The library is too heavy for the start-up path. */
export const CHART_MIME_TYPE = "text/html;profile=mcp-app";

export type ChartMeta = {
  "ui": { resourceUri: string };
  /** Where older hosts look. */
  "ui/resourceUri": string;
};

export function chartMeta(toolName: string): ChartMeta {
  const resourceUri = `ui://sevdesk/${toolName}.html`;
  return { "ui": { resourceUri }, "ui/resourceUri": resourceUri };
}
