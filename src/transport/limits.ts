/** How much one person, or one address without a credential, may ask in a minute. */
import { LOOPBACK_HOSTS } from "../core/permissions.ts";
import { RateLimit } from "../core/rate_limit.ts";
import { OWNER, type Person } from "../core/settings.ts";
import { OAUTH_PATHS } from "../server/links.ts";
import type { Runtime } from "../server/runtime.ts";

export const PER_MINUTE = {
  person: 6000,
  address: 1200,
  registrations: 20,
  signIns: 20,
  /** From all addresses together, as checking a password is costly. */
  allSignIns: 120,
} as const;

function refusal(limit: RateLimit, key: string, now: number): Response | undefined {
  const seconds = limit.take(key, now);
  if (seconds === 0) return undefined;
  return Response.json({
    error: "too_many_requests",
    error_description: `The limit is ${limit.perMinute} a minute. Try again in ${seconds} s.`,
  }, { status: 429, headers: { "Retry-After": `${seconds}` } });
}

export class Limits {
  readonly #runtime: Runtime;
  readonly #person: RateLimit;
  readonly #address = new RateLimit(PER_MINUTE.address);
  readonly #registrations = new RateLimit(PER_MINUTE.registrations);
  readonly #signIns = new RateLimit(PER_MINUTE.signIns);
  readonly #allSignIns = new RateLimit(PER_MINUTE.allSignIns);

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#person = new RateLimit(runtime.settings.httpRateLimit ?? PER_MINUTE.person);
  }

  /** Any number of the operator's own programs share the bearer secret, so it has no default. */
  refusePerson({ name }: Person): Response | undefined {
    const { settings, now } = this.#runtime;
    if (name === OWNER.name && !settings.httpRateLimit) return undefined;
    return refusal(this.#person, name, now());
  }

  /** Only a proxy on this machine is believed, and only the address that it added itself. */
  #addressOf(request: Request, peer: string): string {
    const proxied = this.#runtime.settings.publicUrl &&
      [peer, `[${peer}]`, peer.replace("::ffff:", "")].some((ip) => LOOPBACK_HOSTS.includes(ip));
    const forwarded = proxied && request.headers.get("x-forwarded-for")?.split(",").at(-1);
    return forwarded ? forwarded.trim().slice(0, 45) : peer;
  }

  refuseAnonymous(request: Request, path: string, peer: string): Response | undefined {
    const now = this.#runtime.now();
    const address = this.#addressOf(request, peer);
    const refused = refusal(this.#address, address, now);
    if (refused || request.method !== "POST") return refused;
    if (path === OAUTH_PATHS.register) return refusal(this.#registrations, address, now);
    if (path !== OAUTH_PATHS.authorize) return undefined;
    return refusal(this.#signIns, address, now) ?? refusal(this.#allSignIns, "", now);
  }
}
