import type { ToolLoader } from "../tool.ts";

export const masterData: ToolLoader[] = [
  () => import("./contact_create.ts"),
  () => import("./contact_update.ts"),
  () => import("./part_create.ts"),
  () => import("./part_update.ts"),
];
