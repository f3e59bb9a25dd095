import type { ToolLoader } from "../tool.ts";

export const lifecycle: ToolLoader[] = [
  () => import("./reminder_create.ts"),
  () => import("./document_finalize.ts"),
  () => import("./document_reset.ts"),
  () => import("./document_enshrine.ts"),
  () => import("./payment_book.ts"),
  () => import("./record_delete.ts"),
  () => import("./invoice_cancel.ts"),
  () => import("./invoice_schedule.ts"),
  () => import("./transaction_update.ts"),
  () => import("./document_send.ts"),
];
