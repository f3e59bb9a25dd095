/** Who can sign in to the pages, and what they may approve there. */
import { mayUse, OWNER, type Person } from "../core/settings.ts";
import type { Scope } from "./journal/plans.ts";
import { findUser, personOf } from "./logins/users.ts";
import type { Runtime } from "./runtime.ts";

export interface Login {
  person: Person;
  /** Browser sessions are tied to it, so a new password ends them. */
  credential: string;
  accepts(password: string): Promise<boolean>;
}

function login(person: Person, credential: string, hashed: boolean): Login {
  return {
    person,
    credential,
    async accepts(password) {
      const { sameSecret, verifyPassword } = await import("../core/password.ts");
      return (hashed ? verifyPassword : sameSecret)(password, credential);
    },
  };
}

export function loginOf({ settings, logins }: Runtime, name: string): Login | undefined {
  if (name !== OWNER.name) {
    const user = logins && findUser(logins, name);
    return user && login(personOf(user), user.hash, true);
  }
  const { approvalPassword, approvalPasswordHash } = settings;
  const credential = approvalPasswordHash ?? approvalPassword;
  return credential ? login(OWNER, credential, approvalPasswordHash !== undefined) : undefined;
}

/** A test that holds until the person is removed or gets a new password. Their links end with it. */
export function standingOf(runtime: Runtime, name: string): () => boolean {
  const credential = loginOf(runtime, name)?.credential;
  if (credential === undefined) return () => name === OWNER.name;
  return () => loginOf(runtime, name)?.credential === credential;
}

/** A plan is shown to, and approved by, the person whose call made it. */
export function mayReview(person: Person, plan: Scope): boolean {
  return person.name === plan.person && mayUse(person, plan.company);
}
