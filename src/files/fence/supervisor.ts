/**
 * The supervisor's entry point. It starts before the server gives up file access, keeps the
 * companies' folders, and does nothing but hand each new worker its share. It parses nothing.
 */

export type Order =
  | { start: number; url: string; permissions: Deno.PermissionOptionsObject; port: MessagePort }
  | { stop: number };

export interface Failure {
  id: number;
  fault: string;
}

const workers = new Map<number, Worker>();

function report(failure: Failure): void {
  (self as unknown as Worker).postMessage(failure);
}

addEventListener("message", (event) => {
  const order: Order = (event as MessageEvent).data;
  if ("stop" in order) {
    workers.get(order.stop)?.terminate();
    workers.delete(order.stop);
    return;
  }
  const { start: id, url, permissions, port } = order;
  try {
    const worker = new Worker(url, { type: "module", deno: { permissions } });
    worker.onerror = (error) => {
      error.preventDefault();
      report({ id, fault: error.message });
    };
    worker.postMessage(port, [port]);
    workers.set(id, worker);
  } catch (error) {
    report({ id, fault: String(error) });
  }
});
