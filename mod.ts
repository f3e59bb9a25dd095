/**
 * The sevDesk MCP server, for embedding in another Deno program. Name this project's folder under
 * `links` in that program's `deno.json`, so that Deno finds the dependencies.
 *
 * ```ts
 * import { openRuntime, createServer, readSettings } from "./mod.ts";
 *
 * const runtime = await openRuntime(readSettings({}, { demo: true }));
 * const server = createServer(runtime); // Connect it to any transport of the MCP SDK.
 * await runtime.close();
 * ```
 *
 * @module
 */
export { readSettings } from "./src/config/environment.ts";
export { UserError } from "./src/core/errors.ts";
export type { CompanySettings, Person, Settings, TaxProfile } from "./src/core/settings.ts";
export { openRuntime, type Runtime, type RuntimeOptions } from "./src/server/runtime.ts";
export { createServer } from "./src/server/server.ts";
export { createHttpHandler } from "./src/transport/http.ts";
