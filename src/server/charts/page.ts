/** The page of a chart. It holds all of its code and none of the books: the host sends those. */
import type { TextResourceContents } from "@modelcontextprotocol/server";
import { VERSION } from "../../core/version.ts";
import { loadTool } from "../dispatch.ts";
import type { ToolEntry } from "../offer.ts";
import { CHART_MIME_TYPE } from "./address.ts";
import { appLibrary, chartLibrary } from "./libraries.ts";
import main from "./view/main.js" with { type: "text" };
import parts from "./view/parts.js" with { type: "text" };
import picture from "./view/picture.js" with { type: "text" };
import style from "./view/style.css" with { type: "text" };
import table from "./view/table.js" with { type: "text" };
import words from "./view/words.js" with { type: "text" };

/**
 * The view is sent as written, which is why it is JavaScript. Its modules become one, so no two of
 * them may declare the same name.
 */
const VIEW = [words, table, parts, picture, main].join("\n").replace(/^import [^;]+;$/gm, "");

/** Hosts allow inline scripts only, and nothing can import those: `App` becomes a global. */
function appScript(): string {
  const local = /([\w$]+) as App\b/.exec(appLibrary)?.[1];
  if (!local) throw new Error("The MCP Apps library no longer exports App under an alias.");
  return `${appLibrary}\nglobalThis.App = ${local};`;
}

export async function readChartPage(entry: ToolEntry, uri: string): Promise<TextResourceContents> {
  const tool = await loadTool(entry);
  if (tool.tier !== "read" || !tool.chart) throw new Error(`${tool.name} has no chart.`);
  const setup = JSON.stringify({ chart: tool.chart, version: VERSION }).replaceAll("<", "\\u003c");
  const text = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>sevDesk</title>
<style>${style}</style>
<body>
<script>Object.assign(globalThis, ${setup});</script>
<script>${chartLibrary}</script>
<script type="module">${appScript()}</script>
<script type="module">${VIEW}</script>
</html>`;
  return { uri, mimeType: CHART_MIME_TYPE, text, _meta: { ui: { prefersBorder: true } } };
}
