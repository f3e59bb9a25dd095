/** Compiles the bundle for one platform. */
import { UserError } from "../../src/core/errors.ts";
import { PERMISSION_FLAGS } from "../../src/core/permissions.ts";
import { VERSION } from "../../src/core/version.ts";
import { capture } from "../support/capture.ts";
import { BUNDLE } from "../support/deno.ts";

/** Deno's targets, by the name that their files carry. */
export const PLATFORMS = {
  "linux-x64": "x86_64-unknown-linux-gnu",
  "linux-arm64": "aarch64-unknown-linux-gnu",
  "macos-x64": "x86_64-apple-darwin",
  "macos-arm64": "aarch64-apple-darwin",
  "windows-x64": "x86_64-pc-windows-msvc",
  "windows-arm64": "aarch64-pc-windows-msvc",
} as const;
export type Platform = keyof typeof PLATFORMS;

export function executable(stem: string, platform: Platform): string {
  return platform.startsWith("windows") ? `${stem}.exe` : stem;
}

/** Chunks are imported by literal paths and hold the workers' code, so nothing needs `--include`. */
export function compileArguments(platform: Platform, output: string): string[] {
  const flags = ["--no-config", "--no-check", `--target=${PLATFORMS[platform]}`];
  return ["compile", ...flags, ...PERMISSION_FLAGS, `--output=${output}`, BUNDLE];
}

export async function compileBinary(platform: Platform, output: string): Promise<void> {
  const isOwn = PLATFORMS[platform] === Deno.build.target;
  if (Deno.env.get("DENORT_BIN") && !isOwn) {
    throw new UserError(
      `DENORT_BIN is set, and a ${platform} binary made from it cannot be tried here. Unset it.`,
    );
  }
  const compiled = await capture(Deno.execPath(), compileArguments(platform, output));
  if (compiled.code !== 0) {
    const needsBase = /denort|download/i.test(compiled.stderr);
    const next = needsBase
      ? "Deno's base binary could not be downloaded. Compile where that download is allowed, or " +
        "use `deno task install`, which needs none."
      : "Correct what Deno names.";
    throw new UserError(`${compiled.stderr.trim()}\n\nCannot compile for ${platform}. ${next}`);
  }
  if (isOwn && (await capture(output, ["--version"])).stdout.trim() !== `sevdesk-mcp ${VERSION}`) {
    throw new UserError(
      `The ${platform} binary does not run the program, so it was discarded. If DENORT_BIN is ` +
        "set, it must name denort and not deno.",
    );
  }
}
