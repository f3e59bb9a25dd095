/**
 * Libraries probe `process`, and the first look at it loads Deno's Node layer, which takes 20 ms.
 * They work without it, as in a browser.
 */
export function hideProcess(): void {
  Reflect.deleteProperty(globalThis, "process");
}
