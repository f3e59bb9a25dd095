/** A login holds companies by name, and must not get whichever company is given that name next. */
import { digest } from "../../core/digest.ts";
import type { CompanySettings } from "../../core/settings.ts";
import type { Database } from "../store/database.ts";

/** Takes the company of that name from everyone, and gives who had it. */
export function dropCompany(db: Database, company: string): string[] {
  db.run("DELETE FROM companies WHERE name = ?", company);
  return db.all<{ name: string }>(
    `UPDATE users SET companies =
       (SELECT json_group_array(value) FROM json_each(users.companies) WHERE value != ?1)
     WHERE ?1 IN (SELECT value FROM json_each(users.companies))
     RETURNING name`,
    company,
  ).map(({ name }) => name);
}

/**
 * Follows edits of the accounts file, and gives who lost a company. One that was missing at a start
 * keeps its people if it comes back with its token, so a slip in the file costs nothing.
 */
export function noteCompanies(db: Database, companies: readonly CompanySettings[]): string[] {
  return db.transaction(() => {
    const losers = companies.flatMap(({ name, token }) => {
      const other = "SELECT 1 FROM companies WHERE name = ? AND missing AND tokenHash != ?";
      return db.get(other, name, digest(token)) ? dropCompany(db, name) : [];
    });
    db.run("UPDATE companies SET missing = 1");
    for (const { name, token } of companies) {
      db.run("REPLACE INTO companies VALUES (?, ?, 0)", name, digest(token));
    }
    return [...new Set(losers)];
  });
}
