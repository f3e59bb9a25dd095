// @ts-check
/** Draws a tool's result in the host's frame, and again whenever the host changes its look. */
/// <reference lib="dom" />
/** @import * as Apps from "@modelcontextprotocol/ext-apps" */
/** @import * as ECharts from "echarts" */
/** @import { Chart } from "../../../tools/chart.ts" */
/** @import { Table } from "./table.js" */
import { dataTable, element, figures, heading, warnings } from "./parts.js";
import { layoutOf, optionsOf } from "./picture.js";
import { tableOf } from "./table.js";
import { chooseLocale, say } from "./words.js";

/** @type {{ App: typeof Apps.App, echarts: typeof ECharts, chart: Chart, version: string }} */
const { App, echarts, chart, version } = /** @type {never} */ (globalThis);
const main = document.body.appendChild(element("main", {}));

const WAITING = { en: "Reading the books…", de: "Die Buchhaltung wird gelesen …" };
const NOTHING = { en: "This answer has no chart.", de: "Zu dieser Antwort gibt es kein Diagramm." };
const PICTURE = {
  en: "Chart; its figures follow as a table",
  de: "Diagramm; die Zahlen folgen als Tabelle",
};

/** `undefined` until the call has ended. @type {unknown} */
let result;
/** @type {ECharts.EChartsType | undefined} */
let drawn;

/** @param {Table} table */
function show(table) {
  const opened = [...main.querySelectorAll("details")].map(({ open }) => open);
  const picture = element("div", { "role": "img", "aria-label": say(PICTURE) });
  main.replaceChildren(
    heading(chart, result),
    figures(chart, result),
    picture,
    dataTable(chart, table),
    ...warnings(result),
  );
  main.querySelectorAll("details").forEach((details, index) =>
    details.open = opened[index] ?? false
  );
  const layout = layoutOf(table, picture.clientWidth);
  if (layout.count < table.labels.length) {
    const en = `The first ${layout.count} are drawn; the table has all.`;
    const de = `Gezeichnet sind die ersten ${layout.count}; die Tabelle enthält alle.`;
    picture.after(element("p", {}, say({ en, de })));
  }
  const style = `height: ${layout.height}px`;
  const surface = picture.appendChild(element("div", { "aria-hidden": "true", style }));
  drawn = echarts.init(surface, null, { renderer: "svg" });
  drawn.setOption(optionsOf(table, layout));
}

function render() {
  drawn?.dispose();
  drawn = undefined;
  const table = tableOf(chart, result);
  if (table) show(table);
  else main.replaceChildren(element("p", {}, say(result === undefined ? WAITING : NOTHING)));
}

/** @param {Apps.McpUiHostContext} [context] */
function adopt({ theme, styles, locale } = {}) {
  const root = document.documentElement;
  root.lang = chooseLocale(locale ?? navigator.language);
  root.style.colorScheme = theme ?? "";
  for (const [name, value] of Object.entries(styles?.variables ?? {})) {
    root.style.setProperty(name, value ?? null);
  }
  render();
}

/** @param {unknown} answer */
function receive(answer) {
  result = answer ?? null;
  render();
}

const app = new App({ name: "sevdesk-mcp", version });
app.addEventListener("toolresult", ({ structuredContent }) => receive(structuredContent));
app.addEventListener("toolcancelled", () => receive(null));
app.addEventListener("hostcontextchanged", () => adopt(app.getHostContext()));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", render);
let drawnWidth = 0;
new ResizeObserver(() => {
  // The frame's height follows the page, so only a new width calls for a new drawing.
  if (drawn && drawnWidth !== main.clientWidth) requestAnimationFrame(render);
  drawnWidth = main.clientWidth;
}).observe(main);
await app.connect();
adopt(app.getHostContext());
