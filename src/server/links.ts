/** Every address that the server hands out is made here. */
import type { Runtime } from "./runtime.ts";

export const MCP_PATH = "/mcp";
export const APPROVAL_PATH = "/approve";
export const DOWNLOAD_PATH = "/download";
export const UPLOAD_PATH = "/upload";
export const OAUTH_PATHS = {
  resource: "/.well-known/oauth-protected-resource",
  register: "/register",
  authorize: "/authorize",
  token: "/token",
  revoke: "/revoke",
} as const;

/** The address of one of the server's pages; none where it may not listen. */
export async function linkTo(runtime: Runtime, path: string): Promise<string | undefined> {
  const origin = await runtime.origin?.();
  return origin && origin + path;
}
