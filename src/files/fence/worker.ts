/** A worker's entry point. It gets a port to the server and answers one job at a time on it. */
import { UserError } from "../../core/errors.ts";
import { type JobReply, type JobRequest, JOBS } from "./jobs.ts";

// Stdout carries the protocol, and what libraries say about a file quotes it.
for (const name of Object.keys(console)) Reflect.set(console, name, () => {});
// PDF.js leaves promises behind when a file is broken.
addEventListener("unhandledrejection", (event) => event.preventDefault());

async function answer({ job, args }: JobRequest): Promise<JobReply> {
  try {
    return { value: await Reflect.apply(JOBS[job], undefined, args) };
  } catch (error) {
    if (error instanceof UserError) return { problem: error.message };
    if (!(error instanceof Error)) return { fault: String(error) };
    if (error.name === "NotFound") return { problem: "it is gone, or a link to nothing." };
    if (error.name === "NotCapable") {
      return { problem: "its folder has moved since the server started. Restart the server." };
    }
    const refusal = /^(.*) \(os error \d+\)/.exec(error.message)?.[1];
    return refusal ? { problem: `the system says: ${refusal}.` } : { fault: `${error.stack}` };
  }
}

addEventListener("message", (event) => {
  const port: MessagePort = (event as MessageEvent).data;
  port.onmessage = async ({ data }) => port.postMessage(await answer(data));
});
