/** The clients that `setup` knows, and where each keeps its servers. */
import { existsSync, readdirSync } from "node:fs";
import type { Places } from "../../config/config_dir.ts";

export interface Client {
  title: string;
  /** The member of its configuration that holds the servers. */
  key: string;
  /** Whether its entries name their transport. */
  typed: boolean;
  /** Its configuration for all projects. */
  path(places: Places): string;
}

/** Windows gives a packaged app an AppData of its own, and the app reads that one first. */
function claudeDesktopPath({ os, env, join, config }: Places): string {
  const file = join("Claude", "claude_desktop_config.json");
  const packages = join(env.LOCALAPPDATA ?? "", "Packages");
  const packaged = os === "windows" && existsSync(packages)
    ? readdirSync(packages).filter((name) => name.startsWith("Claude_"))
      .map((name) => join(packages, name, "LocalCache", "Roaming", file))
    : [];
  const usual = join(config, file);
  return [...packaged, usual].find((path) => existsSync(path)) ?? packaged[0] ?? usual;
}

export const CLIENTS: ReadonlyMap<string, Client> = new Map<string, Client>([
  ["claude-desktop", {
    title: "Claude Desktop",
    key: "mcpServers",
    typed: false,
    path: claudeDesktopPath,
  }],
  ["claude-code", {
    title: "Claude Code",
    key: "mcpServers",
    typed: true,
    path: ({ env, join, home }) => join(env.CLAUDE_CONFIG_DIR || home, ".claude.json"),
  }],
  ["cursor", {
    title: "Cursor",
    key: "mcpServers",
    typed: true,
    path: ({ join, home }) => join(home, ".cursor", "mcp.json"),
  }],
  ["vscode", {
    title: "VS Code",
    key: "servers",
    typed: true,
    path: ({ join, config }) => join(config, "Code", "User", "mcp.json"),
  }],
]);

/** Any other client gets a snippet in the shape that most of them take. */
export const OTHER = { name: "other", key: "mcpServers" };

/** The sample company has an entry of its own, so that trying it replaces nothing. */
export function entryName(demo = false): string {
  return demo ? "sevdesk-demo" : "sevdesk";
}
