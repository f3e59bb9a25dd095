import type { ToolLoader } from "../tool.ts";

export const sales: ToolLoader[] = [
  () => import("./invoice_create.ts"),
  () => import("./credit_note_create.ts"),
  () => import("./order_create.ts"),
  () => import("./document_update.ts"),
];
