/** Jobs on a port: a pool posts them, and a worker answers one at a time. */
import { UserError } from "../../core/errors.ts";
import { isObject } from "../../core/json.ts";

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

/** The files in a reply are handed over, since a message would copy each of them twice. */
function filesIn(reply: JobReply): ArrayBuffer[] {
  const items: unknown[] = "value" in reply ? [reply.value].flat() : [];
  return items.flatMap((item) =>
    isObject(item) && item.bytes instanceof Uint8Array ? item.bytes.buffer as ArrayBuffer : []
  );
}

/** The sender keeps its bytes, as the job may have to go to another worker. */
export function postJob(port: MessagePort, { job, args }: JobRequest): void {
  const copies = args.map((arg) => arg instanceof Uint8Array ? new Uint8Array(arg) : arg);
  const buffers = copies.flatMap((arg) => arg instanceof Uint8Array ? arg.buffer : []);
  port.postMessage({ job, args: copies } satisfies JobRequest, buffers as ArrayBuffer[]);
}

export function serveJobs(port: MessagePort, jobs: Jobs): void {
  let last = Promise.resolve();
  port.onmessage = ({ data: { job, args } }: MessageEvent<JobRequest>) => {
    last = last.then(() => jobs[job]?.(...args as never[]))
      .then((value) => ({ value }), replyTo).then((reply) =>
        port.postMessage(reply, filesIn(reply))
      );
  };
}
