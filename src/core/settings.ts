import type { Tier } from "./tiers.ts";
import type { Toolset } from "./toolsets.ts";

/** What sevDesk does not tell about a company's taxes. Where one is unset, results give both. */
export interface TaxProfile {
  vatBasis?: "accrual" | "cash";
  filingPeriod?: "monthly" | "quarterly" | "yearly";
  /** Dauerfristverlängerung. */
  deadlineExtension?: boolean;
  legalForm?: "freelancer" | "sole_trader" | "partnership" | "corporation";
  foundingYear?: number;
}

export interface CompanySettings {
  name: string;
  token: string;
  tier: Tier;
  inputDir?: string;
  outputDir?: string;
  tax: TaxProfile;
}

export interface Settings {
  companies: readonly CompanySettings[];
  baseUrl: string;
  toolsets: readonly Toolset[];
  dryRun: boolean;
  confirm: "all" | "binding";
  approvalPassword?: string;
  /** The content of `SEVDESK_APPROVAL_PASSWORD_FILE`. */
  approvalPasswordHash?: string;
  stateDir?: string;
  httpToken?: string;
  /** Requests a minute that one person may send to `/mcp`. */
  httpRateLimit?: number;
  /** The origin of the reverse proxy in front of the server. */
  publicUrl?: string;
  /** The built-in sample company stands in for sevDesk. */
  demo: boolean;
}

/** Whoever a call is made for. */
export interface Person {
  name: string;
  /** The highest tier that this person may use, in any company. */
  tier: Tier;
  /** The companies that this person may see; all if left out. */
  companies?: readonly string[];
}

/** The person behind stdio and the bearer secret, limited by the companies' tiers alone. */
export const OWNER: Person = { name: "owner", tier: "external" };

export function mayUse(person: Person, company: string): boolean {
  return person.companies?.includes(company) ?? true;
}

export function hasSeveral({ companies }: Settings): boolean {
  return companies.length > 1;
}

const secrets = new WeakMap<Settings, readonly string[]>();

/** Always the same array, by which `redact` finds its pattern again. */
export function secretsOf(settings: Settings): readonly string[] {
  return secrets.getOrInsertComputed(
    settings,
    () =>
      [...settings.companies.map(({ token }) => token), settings.httpToken]
        .filter((secret) => secret !== undefined),
  );
}
