import type { ToolLoader } from "../tool.ts";

export const reports: ToolLoader[] = [];
