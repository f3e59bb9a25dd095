/** The entry point of a worker that parses. It has no rights at all: files reach it as bytes. */
import { hideProcess } from "../../core/node_layer.ts";
import { type ParserName, PARSERS } from "../parsers.ts";
import { serveJobs } from "./jobs.ts";
import { type Delivery, receiveLibrary } from "./library.ts";

// Stdout carries the protocol, and what libraries say about a file quotes it.
for (const name of Object.keys(console)) Reflect.set(console, name, () => {});
// PDF.js leaves promises behind when a file is broken.
addEventListener("unhandledrejection", (event) => event.preventDefault());

hideProcess();

const JOBS = {
  // `Files.parse` has matched the options to the parser.
  parse: async (parser: ParserName, bytes: Uint8Array, options: unknown): Promise<unknown> =>
    (await PARSERS[parser]()).parse(bytes, options as never),
};

export type ParseJobs = typeof JOBS;

addEventListener("message", (event) => {
  const order: Delivery | { serve: MessagePort; prepared?: Delivery } =
    (event as MessageEvent).data;
  if ("library" in order) return receiveLibrary(order);
  serveJobs(order.serve, JOBS);
  if (!order.prepared) return;
  receiveLibrary(order.prepared);
  void Promise.all([PARSERS.receipt(), import("../receipt/pdf.ts")]);
});
