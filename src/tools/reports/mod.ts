import type { ToolLoader } from "../tool.ts";

export const reports: ToolLoader[] = [
  () => import("./ledger_summarize.ts"),
  () => import("./open_item_list.ts"),
  () => import("./vat_summarize.ts"),
  () => import("./profit_summarize.ts"),
  () => import("./cash_forecast.ts"),
  () => import("./books_audit.ts"),
  () => import("../banking/export_create.ts"),
];
