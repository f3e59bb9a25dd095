import type { ToolLoader } from "../tool.ts";

export const records: ToolLoader[] = [];
