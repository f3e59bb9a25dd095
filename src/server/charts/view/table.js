// @ts-check
/** Picks the rows of a chart out of a result. */
/** @import { Chart } from "../../../tools/chart.ts" */
import { dayFormat, REST, say } from "./words.js";

/**
 * @typedef {Chart["series"][number] & { values: number[] }} Column
 * @typedef {object} Table
 * @property {string[]} labels
 * @property {boolean} dated Whether the labels are days, months, quarters or years.
 * @property {boolean[]} alarms
 * @property {Column[]} columns
 */

/**
 * @param {unknown} value
 * @param {string} path
 * @returns {unknown}
 */
export function at(value, path) {
  return path.split(".").reduce((inner, key) => Object(inner)[key], value);
}

/**
 * @param {string} key
 * @param {string[]} keys All of the chart's.
 */
function calendarLabel(key, keys) {
  const time = /^\d{4}-\d\d/.test(key) ? Date.parse(key) : NaN;
  if (Number.isNaN(time)) return key;
  if (key.length > 7) return dayFormat({ day: "numeric", month: "short" }).format(time);
  const oneYear = keys.every((other) => other.startsWith(key.slice(0, 4)));
  return dayFormat({ month: "short", year: oneYear ? undefined : "numeric" }).format(time);
}

/**
 * @param {Chart} chart
 * @param {unknown} result
 * @returns {Table | undefined}
 */
export function tableOf(chart, result) {
  const rows = at(result, chart.rows);
  if (!Array.isArray(rows) || rows.length === 0) return undefined;
  const keys = rows.map((row) => String(at(row, chart.label.path)));
  const dated = keys.every((key) => /^\d{4}(-Q\d|(-\d\d){1,2})?$/.test(key) || REST.test(key));
  const words = new Map(Object.entries(chart.label.words ?? {}));
  const labels = keys.map((key) => {
    const phrase = words.get(key) ?? { en: key, de: key.replace(REST, "($1 weitere)") };
    return dated && !REST.test(key) ? calendarLabel(key, keys) : say(phrase);
  });
  const columns = chart.series.filter(({ path }) => at(rows[0], path) !== undefined)
    .map((series) => ({ ...series, values: rows.map((row) => Number(at(row, series.path))) }));
  const alarms = keys.map((key) => chart.alarming?.includes(key) ?? false);
  return { labels, dated, alarms, columns };
}
