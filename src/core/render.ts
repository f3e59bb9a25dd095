/** Renders a result as compact text. It is derived from the data, so both are always complete. */
import { isJsonArray, isJsonObject, type Json, type JsonObject } from "./json.ts";

function isBlank(value: Json): boolean {
  return value === undefined || value === null || value === "";
}

/** A value on one line. Text from outsiders can neither end its cell nor start a new line. */
export function renderCell(value: Json): string {
  if (isBlank(value)) return "";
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
      if (!columns.includes(key)) columns.splice(place, 0, key);
      place = columns.indexOf(key) + 1;
    }
  }
  return columns.filter((key) => rows.some((row) => renderCell(row[key]) !== ""));
}

function renderTable(rows: readonly JsonObject[]): string[] {
  const columns = columnsOf(rows);
  return [columns, ...rows.map((row) => columns.map((key) => row[key]))]
    .map((cells) => cells.map(renderCell).join("|"));
}

function renderLines(object: JsonObject, prefix: string): string[] {
  return Object.entries(object).flatMap(([key, value]) => {
    const label = prefix + renderCell(key);
    if (isBlank(value)) return [];
    if (isJsonArray(value)) {
      if (value.length === 0) return [`${label}: none`];
      if (value.every(isJsonObject)) return [`${label}:`, ...renderTable(value), ""];
      return [`${label}:`, ...value.map((item) => `- ${renderCell(item)}`)];
    }
    const nested = isJsonObject(value) &&
      Object.values(value).some((inner) => isJsonArray(inner) || isJsonObject(inner));
    return nested ? renderLines(value, `${label}.`) : [`${label}: ${renderCell(value)}`];
  });
}

export function render(result: JsonObject): string {
  return renderLines(result, "").join("\n").trimEnd();
}
