import { readSettings } from "../config/environment.ts";
import { dropFileAccess } from "../core/permissions.ts";
import { openRuntime } from "../server/runtime.ts";
import { runStdio } from "../transport/stdio.ts";
import { parseFlags, UsageError } from "./arguments.ts";
import { endRequested } from "./shutdown.ts";

/** The default command: serves stdio, or HTTP with `--http`. */
export async function serve(args: string[]): Promise<void> {
  const { values, positionals } = parseFlags(args, {
    http: { type: "boolean" },
    host: { type: "string", default: "127.0.0.1" },
    port: { type: "string", default: "3000" },
    demo: { type: "boolean" },
  });
  if (positionals.length > 0) throw new UsageError(`Unknown command ${positionals[0]}.`);
  if (!/^\d+$/.test(values.port) || Number(values.port) > 65535) {
    throw new UsageError("--port takes a number from 0 to 65535.");
  }
  const runtime = await openRuntime(readSettings(Deno.env.toObject(), values));
  dropFileAccess();
  // A write that is under way gets to finish its step; with nothing to write, a signal just ends it.
  const ends = runtime.journal ? [endRequested()] : [];
  try {
    const serving = values.http
      ? (await import("../transport/http.ts")).runHttp(runtime, values.host, Number(values.port))
      : runStdio(runtime);
    await Promise.race([serving, ...ends]);
  } finally {
    await runtime.close();
  }
}
