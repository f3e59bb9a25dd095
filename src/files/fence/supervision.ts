/** The server's end of its workers. */
import { resolve } from "node:path";
import { UserError } from "../../core/errors.ts";
import type { Delivery, Libraries } from "./library.ts";
import { type Grant, NO_GRANT, startWorker } from "./start.ts";
import type { Failure, Order } from "./supervisor.ts";
import { url as supervisorUrl } from "./supervisor_url.ts";

export interface Child {
  port: MessagePort;
  /** Told if the worker dies of a fault. */
  onFailure?(fault: string): void;
  stop(): void;
}

export const BUNDLED: boolean = !supervisorUrl.startsWith("file:");
/** Run from source, workers are loaded from the checkout. */
const SOURCES = BUNDLED ? [] : [resolve(import.meta.dirname ?? "", "../..")];

/** `connect` hands the far end of a port to a worker, and says how to stop that. */
function childOf(connect: (port: MessagePort, fail: (fault: string) => void) => () => void): Child {
  const { port1, port2 } = new MessageChannel();
  const end = connect(port2, (fault) => child.onFailure?.(fault));
  const child: Child = {
    port: port1,
    stop() {
      port1.close();
      end();
    },
  };
  return child;
}

interface Supplies {
  /** What the worker may ask for. */
  libraries?: Libraries;
  /** PDF.js, for a parser that is to load it before its first file. */
  prepared?: Delivery;
}

function spawnDirectly(url: string, grant: Grant, { libraries, prepared }: Supplies = {}): Child {
  return childOf((port, fail) => {
    const worker = startWorker(url, grant, fail);
    worker.onmessage = async ({ data: library }) => {
      const packed = await libraries?.get(library)?.().catch((error) => fail(String(error)));
      if (packed) worker.postMessage({ library, packed });
    };
    worker.postMessage({ serve: port, prepared }, [port]);
    return () => worker.terminate();
  });
}

/** A worker without rights, which the server can start by itself. */
export function spawnBare(url: string, supplies?: Supplies): Child {
  return spawnDirectly(url, NO_GRANT, supplies);
}

/** Deno's own refusal would name neither the folder nor the flag. */
function checkGranted(grant: Grant): void {
  for (const name of ["read", "write"] as const) {
    const path = grant[name].find((path) =>
      Deno.permissions.querySync({ name, path }).state !== "granted"
    );
    if (path === undefined) continue;
    throw new UserError(
      `Cannot ${name} the folder ${path}: run Deno with --allow-${name} and ` +
        "--unstable-worker-options, or unset SEVDESK_INPUT_DIR and SEVDESK_OUTPUT_DIR.",
    );
  }
}

export class Supervisor {
  /** Settles once the server may give up file access, which loading from source still needs. */
  readonly started: Promise<void>;
  readonly #worker: Worker;
  readonly #failures = new Map<number, (fault: string) => void>();
  #lastId = 0;

  constructor({ read, write }: Grant) {
    const grant = { read: [...read, ...SOURCES], write };
    checkGranted(grant);
    const loaded = Promise.withResolvers<void>();
    this.started = BUNDLED ? Promise.resolve() : loaded.promise;
    this.#worker = startWorker(supervisorUrl, grant, (fault) => {
      loaded.resolve();
      for (const fail of this.#failures.values()) fail(`The file supervisor has stopped: ${fault}`);
    });
    this.#worker.onmessage = ({ data }: MessageEvent<Failure | "loaded">) =>
      data === "loaded" ? loaded.resolve() : this.#failures.get(data.id)?.(data.fault);
  }

  #child(order: (id: number, port: MessagePort) => Order): Child {
    const id = ++this.#lastId;
    return childOf((port, fail) => {
      this.#failures.set(id, fail);
      this.#worker.postMessage(order(id, port), [port]);
      return () => {
        this.#failures.delete(id);
        this.#worker.postMessage({ stop: id });
      };
    });
  }

  /** It answers only after a second: see `Spares`. */
  spawn(grant: Grant, url = supervisorUrl): Child {
    return this.#child((start, port) => ({ start, url, grant, port }));
  }

  /** A disk worker that answers at once. The server must still have its file access. */
  spawnSibling(grant: Grant): Child {
    // From source, it would still be loading when that access ends.
    return BUNDLED ? spawnDirectly(supervisorUrl, grant) : this.spawn(grant);
  }

  /** The supervisor itself, for when all that it holds is one company's. */
  connect(): Child {
    return this.#child((_, serve) => ({ serve }));
  }

  close(): void {
    this.#worker.terminate();
  }
}
