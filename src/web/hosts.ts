import {
  hostHeaderValidationResponse,
  originValidationResponse,
} from "@modelcontextprotocol/server";
import { LOOPBACK_HOSTS } from "../core/permissions.ts";

/** The refusal of a request under another host name (DNS rebinding) or from another site. */
export function refuseForeign(request: Request): Response | undefined {
  return hostHeaderValidationResponse(request, [...LOOPBACK_HOSTS]) ??
    originValidationResponse(request, [...LOOPBACK_HOSTS]);
}
