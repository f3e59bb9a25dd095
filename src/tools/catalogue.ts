import { banking } from "./banking/mod.ts";
import { lifecycle } from "./lifecycle/mod.ts";
import { masterData } from "./master_data/mod.ts";
import { meta } from "./meta/mod.ts";
import { receipts } from "./receipts/mod.ts";
import { records } from "./records/mod.ts";
import { reports } from "./reports/mod.ts";
import { sales } from "./sales/mod.ts";
import type { ToolLoader } from "./tool.ts";

/** Every tool. Clients see them by tier, and within a tier in this order. */
export const CATALOGUE: readonly ToolLoader[] = [
  ...meta,
  ...records,
  ...reports,
  ...masterData,
  ...sales,
  ...receipts,
  ...banking,
  ...lifecycle,
];
