// @ts-check
/** What stands around the picture. Text from the books only ever becomes a text node. */
/** @import { Chart } from "../../../tools/chart.ts" */
/** @import { Table } from "./table.js" */
import { at } from "./table.js";
import { money, say, when } from "./words.js";

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {Chart} chart
 * @param {unknown} result
 */
export function heading({ title, scope }, result) {
  const phrase = "cases" in title ? title.cases[String(at(result, title.path))] : title;
  // With several companies, the server adds `account` to every result.
  const covered = ["account", ...scope].flatMap((path) => at(result, path) ?? []).map(when).join(
    " · ",
  );
  const name = element("h1", {}, phrase ? say(phrase) : "");
  return element("header", {}, name, element("p", {}, covered));
}

/**
 * @param {Chart} chart
 * @param {unknown} result
 */
export function figures(chart, result) {
  const shown = chart.figures.filter(({ path }) => at(result, path) !== undefined).map((figure) => {
    const amount = Number(at(result, figure.path));
    const name = say(figure.name) + (figure.when ? ` · ${when(at(result, figure.when))}` : "");
    const value = element("dd", amount < 0 ? { class: "negative" } : {}, money(amount));
    return element("div", {}, element("dt", {}, name), value);
  });
  return element("dl", {}, ...shown);
}

/**
 * @param {Chart} chart
 * @param {Table} table
 */
export function dataTable(chart, { labels, columns }) {
  const title = say({ en: "Figures as a table", de: "Zahlen als Tabelle" });
  const names = [chart.label, ...columns].map(({ name }) =>
    element("th", { scope: "col" }, say(name))
  );
  const rows = labels.map((label, index) => {
    const cells = columns.map(({ values }) => element("td", {}, money(values[index])));
    return element("tr", {}, element("th", { scope: "row" }, label), ...cells);
  });
  const head = element("thead", {}, element("tr", {}, ...names));
  const table = element("table", { "aria-label": title }, head, element("tbody", {}, ...rows));
  return element("details", {}, element("summary", {}, title), table);
}

/** @param {unknown} result */
export function warnings(result) {
  const texts = [at(result, "warnings") ?? []].flat().map(String);
  if (texts.length === 0) return [];
  const title = say({ en: `Notes (${texts.length})`, de: `Hinweise (${texts.length}, englisch)` });
  const list = element("ul", { lang: "en" }, ...texts.map((text) => element("li", {}, text)));
  return [element("details", {}, element("summary", {}, title), list)];
}
