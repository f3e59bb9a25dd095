import type { Context } from "hono";
import type { Language } from "../core/text.ts";
import type { Runtime } from "../server/runtime.ts";

export interface WebEnv {
  Variables: { runtime: Runtime; language: Language };
}

export type WebContext = Context<WebEnv>;
