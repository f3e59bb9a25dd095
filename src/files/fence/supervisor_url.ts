/** The build replaces this module, as it does `worker_url.ts`. */
export const url: string = import.meta.resolve("./supervisor.ts");
