/** Sets up what belongs to one company, and the calls that are made on it. */
import type { RowCache } from "../accounting/books.ts";
import { dayAt } from "../core/day.ts";
import type { CompanySettings, Person } from "../core/settings.ts";
import { lowestTier } from "../core/tiers.ts";
import { Files } from "../files/files.ts";
import { type Fetch, SevdeskClient, TIMING } from "../sevdesk/client.ts";
import type { Call } from "../tools/call.ts";
import { chooseCompany } from "./accounts.ts";
import { offerDownload } from "./downloads.ts";
import { rowCacheOf } from "./row_cache.ts";
import type { Runtime } from "./runtime.ts";
import { offerUpload } from "./upload_links.ts";

export interface Company {
  settings: CompanySettings;
  client: SevdeskClient;
  cache: RowCache;
}

async function fetchFor({ settings, options, now }: Runtime): Promise<Fetch> {
  if (options.fetch) return options.fetch;
  if (!settings.demo) return fetch;
  const { createSimulator } = await import("../demo/mod.ts");
  return createSimulator({ now, log: false }).fetch;
}

async function setUp(runtime: Runtime, settings: CompanySettings): Promise<Company> {
  return {
    settings,
    client: new SevdeskClient({
      baseUrl: runtime.settings.baseUrl,
      token: settings.token,
      fetch: await fetchFor(runtime),
      timing: { ...TIMING, ...runtime.options.timing },
    }),
    cache: rowCacheOf(runtime, settings.name),
  };
}

/** The company that a call means. */
export function companyFor(runtime: Runtime, person: Person, account?: string): Promise<Company> {
  const settings = chooseCompany(runtime, person, account);
  return runtime.companies.getOrInsertComputed(settings.name, () => setUp(runtime, settings));
}

export interface CallOptions extends Pick<Call, "person" | "signal" | "live"> {
  progress?: Call["progress"];
  /** Collects what the tool attaches. */
  attached: File[];
}

/** Clients choke on much larger messages, so such a file goes by its link alone. */
const MAX_EMBEDDED_BYTES = 10_000_000;

export function createCall(runtime: Runtime, company: Company, options: CallOptions): Call {
  const { token: _, ...settings } = company.settings;
  const { toolsets, dryRun, confirm, demo } = runtime.settings;
  const { attached, ...given } = options;
  const owner = { person: options.person.name, company: settings.name };
  return {
    ...given,
    async attach(file) {
      const link = await offerDownload(runtime, [options.person.name, settings.name], file);
      if (!link || file.size <= MAX_EMBEDDED_BYTES) attached.push(file);
      return link;
    },
    progress: options.progress ?? (() => {}),
    company: settings,
    tier: lowestTier(options.person.tier, settings.tier),
    server: { toolsets, dryRun, confirm, demo },
    api: company.client.bind("read", options.signal),
    files: new Files(runtime.fence, owner, options.signal),
    uploadUrl: () => offerUpload(runtime, owner),
    today: dayAt(runtime.now()),
    tax: settings.tax,
    cache: company.cache,
    memo: new Map(),
  };
}
