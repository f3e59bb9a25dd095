import type { ToolLoader } from "../tool.ts";

export const meta: ToolLoader[] = [
  () => import("./account_get.ts"),
  () => import("./reference_lookup.ts"),
  () => import("./coverage_get.ts"),
  () => import("./api_get.ts"),
];
