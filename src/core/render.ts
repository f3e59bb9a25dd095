/** Renders a result as compact text. It is derived from the data, so both are always complete. */
import { isJsonArray, isJsonObject, type Json, type JsonObject } from "./json.ts";

/** Most cells have none of this, and are done with one test. */
const NEEDS_CARE = /\||[^\S ]| {2}/;

function isBlank(value: Json): boolean {
  return value === undefined || value === null || value === "";
}

/** A value on one line. Text from outsiders can neither end its cell nor start a new line. */
export function renderCell(value: Json): string {
  if (isBlank(value)) return "";
  if (typeof value === "string" && !NEEDS_CARE.test(value)) return value;
  if (isJsonArray(value)) return value.map(renderCell).join("; ");
  if (isJsonObject(value)) {
    return Object.entries(value).filter(([, inner]) => !isBlank(inner))
      .map(([key, inner]) => `${renderCell(key)}=${renderCell(inner)}`).join(" ");
  }
  return String(value).replaceAll("|", "¦").replace(
    /\s+/g,
    (gap) => gap.includes("\n") ? " ⏎ " : " ",
  );
}

/** The keys that hold a value in at least one row, in the order of the rows' own keys. */
export function columnsOf(rows: readonly JsonObject[]): string[] {
  const columns: string[] = [];
  for (const row of rows) {
    let place = 0;
    for (const key of Object.keys(row)) {
      const known = columns[place] === key ? place : columns.indexOf(key);
      if (known < 0) columns.splice(place, 0, key);
      place = (known < 0 ? place : known) + 1;
    }
  }
  return columns.filter((key) => rows.some((row) => renderCell(row[key]) !== ""));
}

/** An object with lists or objects in it reads badly on one line. */
function needsLines(value: Json): value is JsonObject {
  return isJsonObject(value) &&
    Object.values(value).some((inner) => isJsonArray(inner) || isJsonObject(inner));
}

/** What does not fit a cell follows its row, indented. */
function renderTable(rows: readonly JsonObject[]): string[] {
  const { below = [], columns = [] } = Object.groupBy(
    columnsOf(rows),
    (key) => rows.some((row) => needsLines(row[key])) ? "below" : "columns",
  );
  const lines = [columns.map(renderCell).join("|")];
  for (const row of rows) {
    lines.push(columns.map((key) => renderCell(row[key])).join("|"));
    for (const key of below) lines.push(...renderBelow(key, row[key]));
  }
  return lines;
}

function renderBelow(key: string, value: Json): string[] {
  const inner = isJsonObject(value) ? renderLines(value, "") : [renderCell(value)];
  const lines = inner.filter(Boolean).map((text) => `    ${text}`);
  return lines.length > 0 ? [`  ${renderCell(key)}:`, ...lines] : [];
}

function renderLines(object: JsonObject, prefix: string): string[] {
  return Object.entries(object).flatMap(([key, value]) => {
    const label = prefix + renderCell(key);
    if (isBlank(value)) return [];
    if (isJsonArray(value)) {
      if (value.length === 0) return key === "warnings" ? [] : [`${label}: none`];
      if (value.every(isJsonObject)) return [`${label}:`, ...renderTable(value), ""];
      return [`${label}:`, ...value.map((item) => `- ${renderCell(item)}`)];
    }
    if (needsLines(value)) return renderLines(value, `${label}.`);
    return [`${label}: ${renderCell(value)}`];
  });
}

export function render(result: JsonObject): string {
  return renderLines(result, "").join("\n").trimEnd();
}
