import { Hono } from "hono";
import { findDownload } from "../server/downloads.ts";
import type { WebEnv } from "./context.ts";
import { guardLink } from "./sign_in.ts";

/** The address ends in the file's name, which is what a browser saves it under. */
export const download = new Hono<WebEnv>()
  .use("/:token/:name", guardLink((runtime, token) => findDownload(runtime, token)?.owner))
  .get("/:token/:name", (c) => {
    const file = findDownload(c.var.runtime, c.req.param("token"))?.file;
    if (!file) return c.notFound();
    // Outsiders write receipts, so none is ever opened as a page of this origin.
    return c.body(file.stream(), 200, {
      "Content-Type": file.type || "application/octet-stream",
      "Content-Disposition": "attachment",
    });
  });
