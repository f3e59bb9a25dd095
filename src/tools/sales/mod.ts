import type { ToolLoader } from "../tool.ts";

export const sales: ToolLoader[] = [];
