import type { ToolLoader } from "../tool.ts";

export const receipts: ToolLoader[] = [];
