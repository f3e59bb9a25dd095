/** A picture of a tool's result, as data. A `path` such as `totals.net` points into the result. */
import type { Phrase } from "../core/text.ts";

/** An amount of the result. Where the result lacks it, it is left out. */
interface Amount {
  path: string;
  name: Phrase;
}

interface Series extends Amount {
  mark: "bar" | "line";
  colour: "accent" | "quiet" | "good" | "bad";
  /** Money going out: drawn below the axis, under the bar of the series before it. */
  downward?: boolean;
}

export interface Chart {
  /** One title, or one for each value at `path`. */
  title: Phrase | { path: string; cases: Record<string, Phrase> };
  /** The paths of the days, periods and names that say what the chart covers. */
  scope: string[];
  /** Shown large above the chart, with the day or period at the path `when`. */
  figures: (Amount & { when?: string })[];
  /** The list to draw. The paths of `label` and `series` start at its rows. */
  rows: string;
  label: { path: string; name: Phrase; words?: Record<string, Phrase> };
  series: Series[];
  /** The labels of the rows to draw in the colour of a warning. */
  alarming?: string[];
}
