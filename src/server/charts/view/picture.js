// @ts-check
/** Lays a table out for the chart library. */
/** @import { EChartsOption, SeriesOption } from "echarts" */
/** @import { Column, Table } from "./table.js" */
import { element } from "./parts.js";
import { money, say, wholeMoney } from "./words.js";

const MAX_NAMES = 20;
/** The width in pixels that an upright bar needs to carry a name or an amount. */
const LABEL_ROOM = 80;

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {number} count How many rows are drawn.
 * @property {boolean} lying Names need the room that only bars on their side leave them.
 * @property {boolean} split A balance would dwarf the bars, so a line gets a panel of its own.
 */

/**
 * @param {Table} table
 * @param {number} width
 * @returns {Layout}
 */
export function layoutOf({ labels, dated, columns }, width) {
  const lying = !dated &&
    labels.some((label) => label.length > 16 || labels.length * LABEL_ROOM * 1.25 > width);
  const count = lying ? Math.min(labels.length, MAX_NAMES) : labels.length;
  const split = !lying && columns.some(({ mark }) => mark === "line");
  const upright = split ? 330 : 260;
  const height = lying ? count * (16 + 10 * columns.length) + 40 * columns.length : upright;
  return { width, height, count, lying, split };
}

/** The library needs plain colours, and the style sheet's depend on the theme. @param {string} name */
function colour(name) {
  const probe = document.body.appendChild(element("i", { style: `color: var(--${name})` }));
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/**
 * @param {Column} column
 * @param {Table} table
 * @param {Layout} layout
 * @returns {SeriesOption}
 */
function seriesOf(column, { columns, alarms }, { width, count, lying, split }) {
  const values = column.values.slice(0, count).map((value) => column.downward ? 0 - value : value);
  const panel = split && column.mark === "bar" ? 1 : 0;
  const shared = {
    name: say(column.name),
    color: colour(column.colour),
    emphasis: { disabled: true },
    xAxisIndex: panel,
    yAxisIndex: panel,
  };
  if (column.mark === "line") {
    return { ...shared, type: "line", data: values, symbol: "circle", areaStyle: { opacity: 0.1 } };
  }
  const alarm = { color: colour("bad") };
  return {
    ...shared,
    type: "bar",
    stack: columns.some(({ downward }) => downward) ? "flows" : undefined,
    barMaxWidth: 44,
    barGap: "12%",
    itemStyle: { borderRadius: 3 },
    label: {
      show: columns.length === 1 && (lying || width / count > LABEL_ROOM),
      position: lying ? "right" : "top",
      color: colour("text"),
      formatter: ({ value }) => value ? wholeMoney(value) : "",
    },
    data: values.map((value, index) => ({ value, itemStyle: alarms[index] ? alarm : undefined })),
  };
}

/**
 * @param {Table} table
 * @param {Layout} layout
 */
function panelsOf({ columns }, { width, lying, split }) {
  const legend = columns.length === 1 ? 8 : split && width < 440 ? 76 : 56;
  if (!split) return [{ left: 0, right: lying ? 64 : 8, top: lying ? 0 : 20, bottom: legend }];
  // Panels line up only with a margin that fits the longest amount of both.
  const digits = columns.flatMap(({ values }) => values.map((value) => wholeMoney(-value).length));
  const sides = { left: 8 * Math.max(...digits) + 8, right: 8 };
  return [{ ...sides, top: 8, height: 130 }, { ...sides, top: 164, bottom: legend }];
}

/**
 * @param {Table} table
 * @param {Layout} layout
 * @returns {EChartsOption}
 */
export function optionsOf(table, layout) {
  const { width, count, lying, split } = layout;
  const color = colour("label");
  const grid = panelsOf(table, layout);
  const cut = { width: width * 0.35, overflow: "truncate" };
  const names = grid.map((_, gridIndex) => /** @type {object} */ ({
    type: "category",
    gridIndex,
    data: table.labels.slice(0, count),
    inverse: lying,
    axisLine: { lineStyle: { color: colour("quiet") } },
    axisTick: { show: false },
    axisLabel: {
      show: gridIndex === grid.length - 1,
      color,
      interval: table.dated ? "auto" : 0,
      ...lying && cut,
    },
  }));
  const amounts = grid.map((_, gridIndex) => /** @type {object} */ ({
    type: "value",
    gridIndex,
    minInterval: 1,
    splitNumber: split || lying ? 3 : 4,
    splitLine: { lineStyle: { color: colour("line") } },
    axisLabel: { color, formatter: wholeMoney, hideOverlap: true },
  }));
  return {
    animation: false,
    textStyle: { fontFamily: getComputedStyle(document.body).fontFamily },
    grid,
    legend: {
      show: table.columns.length > 1,
      bottom: 0,
      itemWidth: 14,
      itemHeight: 10,
      selectedMode: false,
      textStyle: { color },
    },
    axisPointer: split ? { link: [{ xAxisIndex: "all" }] } : {},
    tooltip: {
      trigger: "axis",
      confine: true,
      axisPointer: { type: "shadow" },
      backgroundColor: colour("page"),
      borderColor: colour("line"),
      textStyle: { color: colour("text") },
      valueFormatter: (value) => money(value),
    },
    xAxis: lying ? amounts : names,
    yAxis: lying ? names : amounts,
    series: table.columns.map((column) => seriesOf(column, table, layout)),
  };
}
