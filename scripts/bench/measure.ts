/** Clocks, memory and the table that every section prints. */
import { table } from "../support/markdown.ts";

export async function timed<T>(work: () => Promise<T>): Promise<{ ms: number; value: T }> {
  const start = performance.now();
  const value = await work();
  return { ms: performance.now() - start, value };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;
}

/** Resident memory of a process in MB, now and at its peak. Only Linux tells the peak. */
export async function memoryOf(pid: number): Promise<{ now: number; peak: number }> {
  const output = async (command: string, ...args: string[]): Promise<string> =>
    new TextDecoder().decode((await new Deno.Command(command, { args }).output()).stdout);
  if (Deno.build.os !== "linux") {
    return { now: Number(await output("ps", "-o", "rss=", "-p", `${pid}`)) / 1024, peak: NaN };
  }
  // Deno lets nothing short of all permissions read /proc.
  const status = await output("cat", `/proc/${pid}/status`);
  const field = (name: string): number => Number(status.match(`${name}:\\s+(\\d+)`)?.[1]) / 1024;
  return { now: field("VmRSS"), peak: field("VmHWM") };
}

/** A bound on our figure divided by the other one or, without another, on our figure itself. */
export type Target = { atMost: number } | { atLeast: number };

export interface Figure {
  name: string;
  ours: number;
  /** What it is compared with: the peer's, a bare library's or a floor. */
  other?: number;
  ratioTarget?: Target;
  target?: Target;
}

export function format(value: number | undefined): string {
  if (value === undefined || Number.isNaN(value)) return "";
  return value.toLocaleString("en", { maximumFractionDigits: value < 20 ? 2 : 0 });
}

function judge(label: string, value: number, target: Target | undefined): string {
  if (!target) return "";
  const [bound, met] = "atMost" in target
    ? [`≤ ${format(target.atMost)}`, value <= target.atMost]
    : [`≥ ${format(target.atLeast)}`, value >= target.atLeast];
  return `${label}${bound}${Number.isNaN(value) ? "" : met ? ": met" : ": MISSED"}`;
}

export function printTable(title: string, head: string[], rows: string[][]): void {
  console.log(`\n## ${title}\n\n${table(head, rows)}`);
}

export function printFigures(title: string, otherName: string, figures: readonly Figure[]): void {
  const rows = figures.map(({ name, ours, other = NaN, ratioTarget, target }) => [
    name,
    format(ours),
    format(other),
    format(ours / other),
    judge("ratio ", ours / other, ratioTarget) || judge("", ours, target),
  ]);
  printTable(title, ["", "Ours", otherName, "Ratio", "Target"], rows);
}
