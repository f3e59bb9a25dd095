import * as z from "zod";
import { UserError } from "../../core/errors.ts";
import { judgeRawRead, scrub } from "../../sevdesk/raw_read.ts";
import { text } from "../fields.ts";
import { readTool } from "../tool.ts";

/** Twenty invoices fit the cap on results. */
const DEFAULT_LIMIT = "20";

export const tool = readTool({
  name: "sevdesk_api_get",
  title: "Read the raw API",
  toolset: "advanced",
  description: "Raw rows (JSON) of a GET request to a sevDesk REST API endpoint that changes " +
    "nothing: any /Model, /Model/{id} and known sub-paths. sevDesk ignores unknown filters and " +
    "offset paging can lose rows, so prefer the tool that sevdesk_coverage_get names. Deutsch: " +
    "Endpunkt, Schnittstelle direkt abfragen, Rohdaten.",
  input: z.object({
    path: text(500).describe("Such as /TextTemplate"),
    query: z.object({}).catchall(z.string().max(500)).meta({ maxProperties: 30 })
      .refine((query) => Object.keys(query).length <= 30, "has more than 30 keys").optional(),
  }),
  async run(args, call) {
    const { path, query } = judgeRawRead(args.path, args.query ?? {});
    // Without a limit, sevDesk stops at 100 rows and does not say so.
    const isList = path.lastIndexOf("/") === 0;
    const paging = isList ? { limit: query.limit ?? DEFAULT_LIMIT, countAll: true } : {};
    const { objects, total } = await call.api.get(path, { ...query, ...paging });
    if (objects instanceof Blob) {
      throw new UserError(`${path} is a file; get it with sevdesk_document_render.`);
    }
    if (!isList || !Array.isArray(objects)) return { path, objects: scrub(objects) };
    const hasMore = total === null
      ? objects.length === Number(paging.limit)
      : Number(query.offset ?? 0) + objects.length < total;
    return { path, objects: scrub(objects), total, hasMore };
  },
});
