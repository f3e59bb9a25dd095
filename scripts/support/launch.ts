/** Starts a server as a client would, and connects the official SDK client to it. */
import { Client, type ClientOptions } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { productCommand } from "./deno.ts";

export interface Launch {
  command: string;
  args: string[];
}

export interface Connected extends AsyncDisposable {
  client: Client;
  pid: number;
}

export interface Listening extends AsyncDisposable {
  /** The address of `/mcp`. */
  url: URL;
  process: Deno.ChildProcess;
  /** The end of what it has written to stderr. */
  said(): string;
}

/** The settings of whoever runs a task must not reach a server that the task starts. */
export function cleanEnv(settings: Record<string, string>): Record<string, string> {
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => !/^SEVDESK_/.test(name));
  return { ...Object.fromEntries(inherited), NO_COLOR: "1", ...settings };
}

export async function connectStdio(
  launch: Launch,
  env: Record<string, string>,
  options: ClientOptions = {},
): Promise<Connected> {
  const client = new Client({ name: "sevdesk-mcp-tasks", version: "1" }, options);
  const transport = new StdioClientTransport({ ...launch, env: cleanEnv(env), stderr: "ignore" });
  await client.connect(transport);
  return { client, pid: transport.pid ?? 0, [Symbol.asyncDispose]: () => client.close() };
}

/** Starts an HTTP server that names its address on stderr; by default the product, on a free port. */
export async function listenHttp(
  env: Record<string, string>,
  { command, args }: Launch = productCommand("--http", "--port", "0"),
): Promise<Listening> {
  const options = { args, env: cleanEnv(env), clearEnv: true, stderr: "piped" } as const;
  const process = new Deno.Command(command, options).spawn();
  const log = process.stderr.pipeThrough(new TextDecoderStream());
  let said = "";
  for await (const chunk of log.values({ preventCancel: true })) {
    said += chunk;
    if (said.includes("/mcp")) break;
  }
  const drained = log.pipeTo(
    new WritableStream({ write: (chunk) => void (said = (said + chunk).slice(-4000)) }),
  );
  const port = /:(\d+)\/mcp/.exec(said)?.[1];
  if (!port) throw new Error(`The server did not start: ${said}`);
  return {
    url: new URL(`http://127.0.0.1:${port}/mcp`),
    process,
    said: () => said,
    async [Symbol.asyncDispose]() {
      await process[Symbol.asyncDispose]();
      await drained;
    },
  };
}
