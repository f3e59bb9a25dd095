import type { ToolLoader } from "../tool.ts";

export const banking: ToolLoader[] = [];
