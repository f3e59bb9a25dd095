import type { ToolLoader } from "../tool.ts";

export const masterData: ToolLoader[] = [];
