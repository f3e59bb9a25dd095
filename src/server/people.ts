/** Who can sign in to the pages, and what they may approve there. */
import { OWNER, type Person } from "../core/settings.ts";
import type { Runtime } from "./runtime.ts";

export function canSignIn({ settings }: Runtime, person: Person): boolean {
  return person.name === OWNER.name &&
    Boolean(settings.approvalPassword ?? settings.approvalPasswordHash);
}
