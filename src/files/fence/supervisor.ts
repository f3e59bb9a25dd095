/**
 * The entry point of the workers that touch the disk. They parse nothing. The first of them, the
 * supervisor, starts before the server gives up file access, keeps the companies' folders, and
 * starts further workers.
 */
import { listInside, readInside, readSmallInside, targetInside, writeInside } from "./disk.ts";
import { serveJobs } from "./jobs.ts";
import { narrow } from "./narrow.ts";
import { type Grant, startWorker } from "./start.ts";

const JOBS = {
  narrow,
  read: readInside,
  readSmall: readSmallInside,
  list: listInside,
  target: targetInside,
  write: writeInside,
};

export type DiskJobs = typeof JOBS;

export type Order =
  | { serve: MessagePort }
  | { start: number; url: string; grant: Grant; port: MessagePort }
  | { stop: number };

export interface Failure {
  id: number;
  fault: string;
}

const workers = new Map<number, Worker>();

addEventListener("message", (event) => {
  const order: Order = (event as MessageEvent).data;
  if ("serve" in order) return serveJobs(order.serve, JOBS);
  if ("stop" in order) {
    workers.get(order.stop)?.terminate();
    workers.delete(order.stop);
    return;
  }
  const { start: id, url, grant, port } = order;
  const fail = (fault: string): void => (self as unknown as Worker).postMessage({ id, fault });
  try {
    const worker = startWorker(url, grant, fail);
    worker.postMessage({ serve: port }, [port]);
    workers.set(id, worker);
  } catch (error) {
    fail(String(error));
  }
});

(self as unknown as Worker).postMessage("loaded");
