import { readSettings } from "../config/environment.ts";
import { dropFileAccess } from "../core/permissions.ts";
import { openRuntime } from "../server/runtime.ts";
import { runStdio } from "../transport/stdio.ts";
import { parseFlags, UsageError } from "./arguments.ts";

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
  if (!values.http) return runStdio(runtime);
  const { runHttp } = await import("../transport/http.ts");
  await runHttp(runtime, values.host, Number(values.port));
}
