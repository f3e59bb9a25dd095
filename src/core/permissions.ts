/** The sandbox. Tasks, tests, the installer and the binaries all take their flags from here. */

export const SEVDESK_HOST = "my.sevdesk.de";
export const LOOPBACK_HOSTS: readonly string[] = ["127.0.0.1", "localhost", "[::1]"];
export const WILDCARD_HOSTS: readonly string[] = ["0.0.0.0", "[::]"];

/** What Deno goes by behind a company proxy. `setup` passes them on to clients. */
export const NETWORK_VARIABLES: readonly string[] = [
  "HTTPS_PROXY",
  "https_proxy",
  "NO_PROXY",
  "no_proxy",
  "DENO_CERT",
  "DENO_TLS_CA_STORE",
  "NODE_EXTRA_CA_CERTS",
];

/** Besides our own: the variables that locate the state folder and clients' configurations. */
const VARIABLES = [
  "SEVDESK_*",
  "HOME",
  "USERPROFILE",
  "APPDATA",
  "LOCALAPPDATA",
  "XDG_*",
  "CLAUDE_CONFIG_DIR",
  ...NETWORK_VARIABLES,
];

export const PERMISSION_FLAGS: readonly string[] = [
  "--no-prompt",
  `--allow-net=${[`${SEVDESK_HOST}:443`, ...LOOPBACK_HOSTS, ...WILDCARD_HOSTS].join(",")}`,
  `--allow-env=${VARIABLES.join(",")}`,
  // Libraries probe other variables; they see them unset instead of failing.
  "--ignore-env",
  // Folders are chosen after compiling, so file access starts whole: see `dropFileAccess`.
  "--allow-read",
  "--allow-write",
  "--unstable-worker-options",
  // Otherwise a request's signal also aborts when it has been answered, and Deno warns of that.
  "--unstable-no-legacy-abort",
  // V8 lets its heap grow to several times what is live, which large books cannot afford.
  // While it is small, though, collecting that often would only cost time.
  // The young generation holds all that the start allocates, so the start collects nothing.
  "--v8-flags=--heap-growing-percent=25,--initial-old-space-size=40," +
  "--min-semi-space-size=8,--max-semi-space-size=8",
];

/** The arguments with which Deno runs the bundle as the binary would run. */
export function runArguments(bundle: string): string[] {
  return ["run", "--no-config", ...PERMISSION_FLAGS, bundle];
}

/** Gives up file access for good. Open databases, listeners and running workers live on. */
export function dropFileAccess(): void {
  Deno.permissions.revokeSync({ name: "read" });
  Deno.permissions.revokeSync({ name: "write" });
  // The right to read a variable is also the right to set it, and a proxy may be any host.
  for (const variable of NETWORK_VARIABLES) Deno.permissions.revokeSync({ name: "env", variable });
}
