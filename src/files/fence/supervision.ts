/** The server's end of the supervisor. */
import { fileURLToPath } from "node:url";
import type { Failure, Order } from "./supervisor.ts";
import { url as supervisorUrl } from "./supervisor_url.ts";

/** The folders that a worker may use. It gets no other right. */
export interface Grant {
  read: string[];
  write: string[];
}

export interface Child {
  port: MessagePort;
  /** Says whom to tell if the worker dies of a fault. */
  onFailure(fail: (fault: Error) => void): void;
  stop(): void;
}

/** Run from source, workers are loaded from the checkout. */
const SOURCES = supervisorUrl.startsWith("file:")
  ? [fileURLToPath(new URL("../..", supervisorUrl))]
  : [];

function permissionsFor({ read, write }: Grant): Deno.PermissionOptionsObject {
  // Naming any permission denies those left out.
  return { read: read.length > 0 && read, write: write.length > 0 && write };
}

export class Supervisor {
  readonly #worker: Worker;
  readonly #failures = new Map<number, (fault: Error) => void>();
  #fault?: Error;
  #lastId = 0;

  constructor({ read, write }: Grant) {
    const permissions = permissionsFor({ read: [...read, ...SOURCES], write });
    this.#worker = new Worker(supervisorUrl, { type: "module", deno: { permissions } });
    this.#worker.onmessage = ({ data }: MessageEvent<Failure>) =>
      this.#failures.get(data.id)?.(new Error(data.fault));
    this.#worker.onerror = (error) => {
      error.preventDefault();
      this.#fault = new Error(`The file supervisor has stopped: ${error.message}`);
      for (const fail of this.#failures.values()) fail(this.#fault);
    };
  }

  spawn(url: string, grant: Grant): Child {
    if (this.#fault) throw this.#fault;
    const id = ++this.#lastId;
    const { port1, port2 } = new MessageChannel();
    this.#order({ start: id, url, permissions: permissionsFor(grant), port: port2 }, [port2]);
    return {
      port: port1,
      onFailure: (fail) => this.#failures.set(id, fail),
      stop: () => {
        this.#failures.delete(id);
        port1.close();
        this.#order({ stop: id });
      },
    };
  }

  #order(order: Order, transfer: Transferable[] = []): void {
    this.#worker.postMessage(order, transfer);
  }

  close(): void {
    this.#worker.terminate();
  }
}
