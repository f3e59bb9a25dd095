import { expandHome } from "../core/home.ts";

/** `SEVDESK_STATE_DIR`, or else the OS's folder for what a program keeps between runs. */
export function readStateDir(
  env: Readonly<Record<string, string | undefined>>,
  os: string = Deno.build.os,
): string | undefined {
  const chosen = env.SEVDESK_STATE_DIR?.trim();
  if (chosen) return expandHome(chosen, (name) => env[name]);
  const below = (base: string | undefined, path = ""): string | undefined =>
    base ? `${base}${path}/sevdesk-mcp` : undefined;
  if (os === "windows") return below(env.LOCALAPPDATA) ?? below(env.USERPROFILE, "/AppData/Local");
  if (os === "darwin") return below(env.HOME, "/Library/Application Support");
  return below(env.XDG_STATE_HOME) ?? below(env.HOME, "/.local/state");
}
