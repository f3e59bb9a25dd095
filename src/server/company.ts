/** Sets up what belongs to one company, and the calls that are made on it. */
import type { RowCache } from "../accounting/books.ts";
import { dayAt } from "../core/day.ts";
import { UserError } from "../core/errors.ts";
import { sumOf } from "../core/money.ts";
import type { CompanySettings, Person } from "../core/settings.ts";
import { lowestTier } from "../core/tiers.ts";
import { Files } from "../files/files.ts";
import { type Fetch, SevdeskClient, TIMING, type Timing } from "../sevdesk/client.ts";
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

export function timingOf({ options }: Runtime): Timing {
  return { ...TIMING, ...options.timing };
}

async function setUp(runtime: Runtime, settings: CompanySettings): Promise<Company> {
  return {
    settings,
    client: new SevdeskClient({
      baseUrl: runtime.settings.baseUrl,
      token: settings.token,
      fetch: await fetchFor(runtime),
      timing: timingOf(runtime),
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

/**
 * For all files of one result. The official clients close the connection on a message above 10 MB,
 * and base64 adds a third.
 */
const MAX_EMBEDDED_BYTES = 7_000_000;

function tooLarge({ name, size }: File): UserError {
  return new UserError(
    `Cannot hand over ${name}: it has ${(size / 1e6).toFixed(1)} MB, a result holds ` +
      `${MAX_EMBEDDED_BYTES / 1e6} MB, and no download link can be made for it. Open it in ` +
      "sevDesk; for an export, set SEVDESK_OUTPUT_DIR or ask for a shorter period.",
  );
}

export function createCall(runtime: Runtime, company: Company, options: CallOptions): Call {
  const { token: _, ...settings } = company.settings;
  const { toolsets, dryRun, confirm, demo } = runtime.settings;
  const { attached, ...given } = options;
  const owner = { person: options.person.name, company: settings.name };
  return {
    ...given,
    async attach(file) {
      const link = await offerDownload(runtime, [options.person.name, settings.name], file);
      const fits = sumOf([...attached, file], ({ size }) => size) <= MAX_EMBEDDED_BYTES;
      if (fits) attached.push(file);
      else if (!link) throw tooLarge(file);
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
