import type { JsonObject } from "../core/json.ts";
import type { Settings } from "../core/settings.ts";
import type { Fence } from "../files/fence/fence.ts";
import type { Fetch, Timing } from "../sevdesk/client.ts";
import type { Company } from "./company.ts";
import type { Journal } from "./journal/journal.ts";
import { offerTools, type ToolEntry } from "./offer.ts";
import type { Database } from "./store/database.ts";
import { TOOL_INDEX } from "./tool_index.ts";

/** What a test or an embedding program may put in place of the real thing. */
export interface RuntimeOptions {
  fetch?: Fetch;
  /** Epoch milliseconds. */
  now?: () => number;
  timing?: Partial<Timing>;
  /** How long a worker may take over one file. */
  parseMs?: number;
  /** No parser is started before a file needs one, as the process is not here to stay. */
  lazyParser?: boolean;
  /** Opens the logins, if there are any. Only HTTP has a use for them. */
  logins?: boolean;
  /** Takes one entry per call and per sign-in. */
  log?(entry: JsonObject): void;
}

/** All that outlives a request. An MCP server is made per connection, or per HTTP request. */
export interface Runtime {
  settings: Settings;
  options: RuntimeOptions;
  now(): number;
  tools: readonly ToolEntry[];
  /** By name; each is set up on its first call. */
  companies: Map<string, Promise<Company>>;
  /** Starts on first use, unless a company has folders. */
  fence(): Promise<Fence>;
  /** Only where something may be written. */
  journal?: Journal;
  /** People and their connections, once there is a login. */
  logins?: Database;
  /** Where the pages are served, if anywhere. The transport sets it; `linkTo` uses it. */
  origin?: () => Promise<string | undefined>;
  /** What must be shut down with it. */
  resources: AsyncDisposableStack;
  close(): Promise<void>;
}

async function openFence({ settings, options, now, resources }: Runtime): Promise<Fence> {
  const { Fence } = await import("../files/fence/fence.ts");
  const fence = new Fence(settings.companies, now, options);
  return resources.adopt(fence, () => fence.close());
}

/** Opens what the settings call for. Afterwards the process needs no file access of its own. */
export async function openRuntime(
  settings: Settings,
  options: RuntimeOptions = {},
): Promise<Runtime> {
  const resources = new AsyncDisposableStack();
  let fence: Promise<Fence> | undefined;
  const runtime: Runtime = {
    settings,
    options,
    now: options.now ?? Date.now,
    tools: offerTools(TOOL_INDEX, settings),
    companies: new Map(),
    fence: () => fence ??= openFence(runtime),
    resources,
    close: () => resources.disposeAsync(),
  };
  if (!settings.dryRun && settings.companies.some(({ tier }) => tier !== "read")) {
    const { openJournal } = await import("./journal/journal.ts");
    runtime.journal = resources.use(openJournal(settings));
  }
  if (options.logins) {
    const { openConfiguredLogins } = await import("./logins/file.ts");
    runtime.logins = resources.use(openConfiguredLogins(settings));
  }
  if (settings.companies.some(({ inputDir, outputDir }) => inputDir || outputDir)) {
    await (await runtime.fence()).started();
  }
  return runtime;
}
