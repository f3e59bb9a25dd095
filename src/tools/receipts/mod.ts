import type { ToolLoader } from "../tool.ts";

export const receipts: ToolLoader[] = [
  () => import("./receipt_parse.ts"),
  () => import("./voucher_create.ts"),
  () => import("./voucher_update.ts"),
  () => import("./voucher_book.ts"),
];
