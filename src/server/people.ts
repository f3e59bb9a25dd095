/** Who can sign in to the pages, and what stays theirs. */
import { mayUse, OWNER, type Person } from "../core/settings.ts";
import type { Owner } from "../files/uploads.ts";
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

/** A test that holds until the person is removed or gets a new password. */
export function standingOf(runtime: Runtime, name: string): () => boolean {
  const credential = loginOf(runtime, name)?.credential;
  if (credential === undefined) return () => name === OWNER.name;
  return () => loginOf(runtime, name)?.credential === credential;
}

/** Whether the person still has the company. Plans and links are theirs only while that holds. */
export function stillHas(runtime: Runtime, { person, company }: Owner): boolean {
  const found = person === OWNER.name ? OWNER : loginOf(runtime, person)?.person;
  return found !== undefined && mayUse(found, company);
}

/** What stands behind a link. */
export interface LinkGrant {
  owner: Owner;
  holds(): boolean;
}

export function grantFor(runtime: Runtime, owner: Owner): LinkGrant {
  const stands = standingOf(runtime, owner.person);
  return { owner, holds: () => stands() && stillHas(runtime, owner) };
}
