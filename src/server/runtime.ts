import type { Settings } from "../core/settings.ts";
import type { Fetch, Timing } from "../sevdesk/client.ts";
import type { Company } from "./company.ts";
import { offerTools, type ToolEntry } from "./offer.ts";
import { TOOL_INDEX } from "./tool_index.ts";

/** What a test or an embedding program may put in place of the real thing. */
export interface RuntimeOptions {
  fetch?: Fetch;
  /** Epoch milliseconds. */
  now?: () => number;
  timing?: Partial<Timing>;
}

/** All that outlives a request. An MCP server is made per connection, or per HTTP request. */
export interface Runtime {
  settings: Settings;
  options: RuntimeOptions;
  now(): number;
  tools: readonly ToolEntry[];
  /** By name; each is set up on its first call. */
  companies: Map<string, Promise<Company>>;
  /** What must be shut down with it. */
  resources: AsyncDisposableStack;
  close(): Promise<void>;
}

/** Opens what the settings call for. Afterwards the process needs no file access of its own. */
export function openRuntime(settings: Settings, options: RuntimeOptions = {}): Promise<Runtime> {
  const resources = new AsyncDisposableStack();
  return Promise.resolve({
    settings,
    options,
    now: options.now ?? Date.now,
    tools: offerTools(TOOL_INDEX, settings),
    companies: new Map(),
    resources,
    close: () => resources.disposeAsync(),
  });
}
