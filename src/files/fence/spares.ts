/**
 * Disk workers for several companies, started before they are needed: Deno lets a worker's own
 * worker wait twice for half a second, in case a debugger attaches. A spare holds all folders and
 * does nothing. Before its first job it gives up for good those that are not its company's.
 */
import type { JobReply, JobRequest } from "./jobs.ts";
import type { Grant } from "./start.ts";
import type { Child, Supervisor } from "./supervision.ts";

/** So many companies can begin within one second without waiting. */
const SPARES = 4;

export class Spares {
  readonly #supervisor: Supervisor;
  readonly #whole: Grant;
  #ready: Child[] = [];
  /** The companies that have no worker now. */
  #unserved: number;

  /** Needs the file access that the server has only while it starts. */
  constructor(supervisor: Supervisor, whole: Grant, companies: number) {
    this.#supervisor = supervisor;
    this.#whole = whole;
    this.#unserved = companies;
    this.#fill(() => supervisor.spawnSibling(whole));
  }

  #fill(spawn = (): Child => this.#supervisor.spawn(this.#whole)): void {
    while (this.#ready.length < Math.min(SPARES, this.#unserved)) {
      const spare = spawn();
      spare.onFailure = () => this.#ready = this.#ready.filter((other) => other !== spare);
      this.#ready.push(spare);
    }
  }

  /** A worker that has `own` and no other right. */
  async take(own: Grant): Promise<Child> {
    const child = this.#ready.shift() ?? this.#supervisor.spawn(this.#whole);
    this.#unserved--;
    this.#fill();
    const { stop } = child;
    child.stop = () => {
      stop();
      this.#unserved++;
      this.#fill();
    };
    const reply = await new Promise<JobReply>((resolve) => {
      child.port.onmessage = ({ data }) => resolve(data);
      child.onFailure = (fault) => resolve({ fault });
      child.port.postMessage({ job: "narrow", args: [this.#whole, own] } satisfies JobRequest);
    });
    if ("value" in reply) return child;
    child.stop();
    throw new Error(`A disk worker could not be set up: ${JSON.stringify(reply)}`);
  }

  close(): void {
    this.#unserved = -Infinity;
    for (const spare of this.#ready.splice(0)) spare.stop();
  }
}
