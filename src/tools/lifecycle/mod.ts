import type { ToolLoader } from "../tool.ts";

export const lifecycle: ToolLoader[] = [];
