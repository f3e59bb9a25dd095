import type { Books } from "../accounting/books.ts";
import type { CompanySettings, Person, Settings } from "../core/settings.ts";
import type { Tier } from "../core/tiers.ts";
import type { Files } from "../files/files.ts";

/** One call of a tool: who makes it, for which company, and with which tier. */
export interface Call extends Books {
  person: Person;
  company: Omit<CompanySettings, "token">;
  /** The lower of the person's and the company's. */
  tier: Tier;
  server: Pick<Settings, "toolsets" | "dryRun" | "confirm" | "demo">;
  signal: AbortSignal;
  /** The company's folders and this person's uploads. */
  files: Files;
  /**
   * Hands a file to the client with the result. Answers with a short-lived link to it where the
   * server may listen. A large file goes by that link alone.
   */
  attach(file: File): Promise<string | undefined>;
  /** A short-lived link at which this person can add to `files`, where the server may listen. */
  uploadUrl(): Promise<string | undefined>;
}
