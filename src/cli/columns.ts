/** Wider cells are left to overflow, so that one long text does not stretch every row. */
const MAX_WIDTH = 40;

function alignTable(table: string): string {
  const indent = /^ +/.exec(table)?.[0] ?? "  ";
  const rows = table.split("\n").map((line) => line.trimStart().split("|"));
  const count = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const columns = Array.from({ length: count }, (_, index) => {
    const cells = rows.map((row) => row[index] ?? "");
    return {
      width: Math.min(MAX_WIDTH, cells.reduce((most, cell) => Math.max(most, cell.length), 0)),
      numeric: cells.slice(1).every((cell) => /^(-?\d+(\.\d+)?)?$/.test(cell)),
    };
  });
  const pad = (row: string[]): string[] =>
    columns.map(({ width, numeric }, index) =>
      (row[index] ?? "")[numeric ? "padStart" : "padEnd"](width)
    );
  return rows.map((row) => (indent + pad(row).join("  ")).trimEnd()).join("\n");
}

/** Lines up the tables in the text of `render` for a person. There, a bar only ever ends a cell. */
export function alignColumns(text: string): string {
  return text.replace(/^( *)(?! )[^\n|]*\|.*(\n\1(?! )[^\n|]*\|.*)*/gm, alignTable);
}

/** In a pipe the bars stay, so that `cut` can split the rows. */
export function printRendered(text: string): void {
  console.log(Deno.stdout.isTerminal() ? alignColumns(text) : text);
}
