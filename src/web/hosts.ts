import { validateHostHeader, validateOriginHeader } from "@modelcontextprotocol/server";
import { LOOPBACK_HOSTS } from "../core/permissions.ts";

const LOOPBACK = [...LOOPBACK_HOSTS];

export function rpcRefusal(status: number, code: number, message: string): Response {
  return Response.json({ jsonrpc: "2.0", error: { code, message }, id: null }, { status });
}

const forbidden = (message: string): Response => rpcRefusal(403, -32000, message);

/**
 * Makes the check that refuses a request under another host name (DNS rebinding) or from another
 * site. No forwarding header counts: the only name besides loopback is the configured one.
 */
export function foreignGuard(publicUrl?: string): (request: Request) => Response | undefined {
  const hosts = publicUrl ? [new URL(publicUrl).hostname, ...LOOPBACK] : LOOPBACK;
  // Nearly every request names the host of the one before, and checking it parses a URL.
  let accepted: string | null | undefined;
  return ({ headers }) => {
    const host = headers.get("host");
    if (host !== accepted && !validateHostHeader(host, hosts).ok) {
      return forbidden(
        "Invalid Host: this server answers to loopback and SEVDESK_PUBLIC_URL only.",
      );
    }
    accepted = host;
    const origin = headers.get("origin");
    if (origin === publicUrl || validateOriginHeader(origin, LOOPBACK).ok) return undefined;
    return forbidden("Invalid Origin: other sites may not call this server.");
  };
}
