/** A worker's end of a pool: it answers one job at a time on a port. */
import { UserError } from "../../core/errors.ts";

export type Jobs = Record<string, (...args: never[]) => unknown>;

export interface JobRequest {
  job: string;
  args: unknown[];
}

/** `problem` is for the user, and `fault` is a bug's stack. */
export type JobReply = { value: unknown } | { problem: string } | { fault: string };

function replyTo(error: unknown): JobReply {
  if (error instanceof UserError) return { problem: error.message };
  if (!(error instanceof Error)) return { fault: String(error) };
  if (error.name === "NotFound") return { problem: "it is gone, or a link to nothing." };
  if (error.name === "NotCapable") {
    return { problem: "its folder has moved since the server started. Restart the server." };
  }
  const refusal = /^(.*) \(os error \d+\)/.exec(error.message)?.[1];
  return refusal ? { problem: `the system says: ${refusal}.` } : { fault: `${error.stack}` };
}

export function serveJobs(port: MessagePort, jobs: Jobs): void {
  let last = Promise.resolve();
  port.onmessage = ({ data: { job, args } }: MessageEvent<JobRequest>) => {
    last = last.then(() => jobs[job]?.(...args as never[]))
      .then((value) => ({ value }), replyTo).then((reply) => port.postMessage(reply));
  };
}
