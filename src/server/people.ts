/** Who can sign in to the pages, and what they may approve there. */
import { OWNER, type Person } from "../core/settings.ts";
import type { Scope } from "./journal/plans.ts";
import type { Runtime } from "./runtime.ts";

export interface Login {
  person: Person;
  /** Browser sessions are tied to it, so a new password ends them. */
  credential: string;
  accepts(password: string): Promise<boolean>;
}

export function loginOf({ settings }: Runtime, name: string): Login | undefined {
  const { approvalPassword, approvalPasswordHash } = settings;
  const credential = approvalPasswordHash ?? approvalPassword;
  if (name !== OWNER.name || !credential) return undefined;
  return {
    person: OWNER,
    credential,
    async accepts(password) {
      const { sameSecret, verifyPassword } = await import("../core/password.ts");
      return (approvalPasswordHash ? verifyPassword : sameSecret)(password, credential);
    },
  };
}

/** A plan is shown to, and approved by, the person whose call made it. */
export function mayReview(person: Person, plan: Scope): boolean {
  return person.name === plan.person && (person.companies?.includes(plan.company) ?? true);
}
