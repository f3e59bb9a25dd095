/** The `.mcpb` file, which Claude Desktop installs with one click. */
import { join } from "node:path";
import { packExtension } from "@anthropic-ai/mcpb";
import { WHERE_TOKEN } from "../../src/cli/connection.ts";
import { type Question, QUESTIONS, TIER } from "../../src/cli/setup/questions.ts";
import { TEXT } from "../../src/cli/setup/texts.ts";
import type { JsonObject } from "../../src/core/json.ts";
import { VERSION } from "../../src/core/version.ts";
import server from "../../server.json" with { type: "json" };
import { ROOT } from "../support/deno.ts";
import { executable, type Platform } from "./binary.ts";
import { NOTICES } from "./notices.ts";
import { inScratch } from "./output.ts";

const SYSTEMS: Readonly<Record<string, string>> = {
  linux: "linux",
  macos: "darwin",
  windows: "win32",
};

function fieldFor(question: Question): JsonObject {
  const { title, choices, folder } = question;
  const words = Object.entries(choices ?? {}).map(([word, { en }]) => `${word} (${en})`);
  return {
    type: folder ? "directory" : "string",
    title: title.en === title.de ? title.en : `${title.en} / ${title.de}`,
    description: words.length > 0 ? `One of: ${words.join(", ")}.` : "Optional.",
    default: question === TIER ? "read" : "",
  };
}

/** By setting. An optional field needs a default: without one, its placeholder is passed on. */
const FIELDS: Readonly<Record<string, JsonObject>> = {
  SEVDESK_API_TOKEN: {
    type: "string",
    title: "API token",
    description: WHERE_TOKEN.en,
    sensitive: true,
    required: true,
  },
  SEVDESK_APPROVAL_PASSWORD: {
    type: "string",
    title: `${TEXT.password.en} / ${TEXT.password.de}`,
    description: `Needed for more than reading. ${TEXT.aboutPassword.en}`,
    sensitive: true,
    default: "",
  },
  ...Object.fromEntries(QUESTIONS.map((question) => [question.setting, fieldFor(question)])),
  HTTPS_PROXY: {
    type: "string",
    title: "Company proxy / Firmen-Proxy",
    description: "Only behind one: http://HOST:PORT.",
    sensitive: true,
    default: "",
  },
  DENO_TLS_CA_STORE: {
    type: "string",
    title: "Trusted certificates / Zertifikate",
    description: "Behind a proxy with certificates of its own: system,mozilla.",
    default: "mozilla",
  },
};

function manifestFor(platform: Platform, entryPoint: string): JsonObject {
  const fields = Object.entries(FIELDS).map(([setting, field]) => ({
    setting,
    key: setting.replace(/^SEVDESK_/, "").toLowerCase(),
    field,
  }));
  const env = fields.map(({ setting, key }) => [setting, `\${user_config.${key}}`]);
  return {
    manifest_version: "0.3",
    name: "sevdesk-mcp",
    display_name: server.title,
    version: VERSION,
    description: server.description,
    author: { name: "The sevdesk-mcp authors" },
    license: "MIT",
    server: {
      type: "binary",
      entry_point: entryPoint,
      mcp_config: {
        command: `\${__dirname}/${entryPoint}`,
        args: [],
        env: Object.fromEntries(env),
      },
    },
    tools_generated: true,
    prompts_generated: true,
    compatibility: { platforms: [SYSTEMS[platform.replace(/-.*/, "")]] },
    user_config: Object.fromEntries(fields.map(({ key, field }) => [key, field])),
  };
}

/** Packing validates the manifest. */
export function packDesktopBundle(
  platform: Platform,
  binary: string,
  notices: string,
  output: string,
): Promise<void> {
  return inScratch(async (folder) => {
    const entryPoint = executable("server/sevdesk-mcp", platform);
    await Deno.mkdir(join(folder, "server"));
    await Deno.copyFile(binary, join(folder, entryPoint));
    await Deno.copyFile(join(ROOT, "LICENSE"), join(folder, "LICENSE"));
    await Deno.writeTextFile(join(folder, NOTICES), notices);
    const manifest = JSON.stringify(manifestFor(platform, entryPoint), null, 2);
    await Deno.writeTextFile(join(folder, "manifest.json"), `${manifest}\n`);
    if (!await packExtension({ extensionPath: folder, outputPath: output, silent: true })) {
      throw new Error(`The Claude Desktop bundle for ${platform} was refused.`);
    }
  });
}
