import type { Context } from "hono";
import type { Phrase } from "../core/text.ts";
import type { Runtime } from "../server/runtime.ts";

export type Language = keyof Phrase;

export interface WebEnv {
  Variables: { runtime: Runtime; language: Language };
}

export type WebContext = Context<WebEnv>;
