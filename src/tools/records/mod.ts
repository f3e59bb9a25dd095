import type { ToolLoader } from "../tool.ts";

export const records: ToolLoader[] = [
  () => import("./contact_list.ts"),
  () => import("./contact_get.ts"),
  () => import("./invoice_list.ts"),
  () => import("./credit_note_list.ts"),
  () => import("./order_list.ts"),
  () => import("./voucher_list.ts"),
  () => import("./part_list.ts"),
  () => import("./document_get.ts"),
  () => import("./document_render.ts"),
  () => import("./transaction_list.ts"),
];
