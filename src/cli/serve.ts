import { readSettings } from "../config/environment.ts";
import { dropFileAccess } from "../core/permissions.ts";
import { hideProcess } from "../core/node_layer.ts";
import { openRuntime } from "../server/runtime.ts";
import { runStdio } from "../transport/stdio.ts";
import { UsageError } from "./arguments.ts";
import type { parseFlags } from "./flags.ts";
import { flushLog, log } from "./log.ts";
import { endRequested } from "./shutdown.ts";

const FLAGS = {
  http: { type: "boolean" },
  host: { type: "string" },
  port: { type: "string" },
  demo: { type: "boolean" },
} as const;
const NO_FLAGS: ReturnType<typeof parseFlags<typeof FLAGS>> = { values: {}, positionals: [] };

/** The default command: serves stdio, or HTTP with `--http`. */
export async function serve(args: string[]): Promise<void> {
  // A start without flags can do without all of Node's modules.
  const { values, positionals } = args.length > 0
    ? (await import("./flags.ts")).parseFlags(args, FLAGS)
    : NO_FLAGS;
  const { host = "127.0.0.1", port = "3000" } = values;
  if (positionals.length > 0) throw new UsageError(`Unknown command ${positionals[0]}.`);
  if (!/^\d+$/.test(port) || Number(port) > 65535) {
    throw new UsageError("--port takes a number from 0 to 65535.");
  }
  const settings = readSettings(Deno.env.toObject(), values);
  const runtime = await openRuntime(settings, values.http ? { logins: true, log } : {});
  dropFileAccess();
  hideProcess();
  // What is under way gets to finish. Over stdio with nothing to write, a signal just ends it.
  const ends = runtime.journal || values.http ? [endRequested()] : [];
  try {
    const serving = values.http
      ? (await import("../transport/http.ts")).runHttp(runtime, host, Number(port))
      : runStdio(runtime);
    await Promise.race([serving, ...ends]);
  } finally {
    await runtime.close();
    flushLog();
  }
}
