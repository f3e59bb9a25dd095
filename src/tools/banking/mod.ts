import type { ToolLoader } from "../tool.ts";

export const banking: ToolLoader[] = [
  () => import("./transaction_match.ts"),
  () => import("./transaction_import.ts"),
];
