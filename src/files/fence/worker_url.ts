import type { Libraries } from "./library.ts";

/**
 * Starting a worker from a file takes the right to read it, which the server gives up. So the
 * build replaces this module by one that holds the bundled worker and exports a `blob:` URL.
 */
export const url: string = import.meta.resolve("./worker.ts");

/** The packed code of the libraries that the bundled worker lacks: see `library.ts`. */
export const libraries: Libraries = new Map();
