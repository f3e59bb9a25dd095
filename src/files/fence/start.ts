/** The folders that a worker may use. It gets no other right. */
export interface Grant {
  read: string[];
  write: string[];
}

export const NO_GRANT: Grant = { read: [], write: [] };

export function startWorker(
  url: string,
  { read, write }: Grant,
  fail: (fault: string) => void,
): Worker {
  // Naming any permission denies those left out.
  const permissions = { read: read.length > 0 && read, write: write.length > 0 && write };
  const worker = new Worker(url, { type: "module", deno: { permissions } });
  worker.onerror = (error) => {
    error.preventDefault();
    fail(error.message);
  };
  return worker;
}
