import * as z from "zod";
import { wordMatcher } from "../../core/text.ts";
import { OPERATIONS } from "../../sevdesk/coverage.ts";
import { text } from "../fields.ts";
import { readTool } from "../tool.ts";

export const tool = readTool({
  name: "sevdesk_coverage_get",
  title: "API coverage",
  toolset: "meta",
  readsNoCompany: true,
  description: "Which sevDesk API endpoints and features are supported (by which tool), excluded " +
    "or planned, and why; what this server does not support. For what is switched on use " +
    "sevdesk_account_get. Deutsch: Endpunkte, Funktionen, Funktionsumfang, unterstützt.",
  input: z.object({
    text: text().optional(),
    status: z.enum(["covered", "excluded", "planned"]).optional(),
  }),
  run(args) {
    const worded = wordMatcher(args.text ?? "");
    const found = OPERATIONS.filter(({ method, path, status, note }) =>
      (!args.status || status === args.status) && worded(method, path, note)
    );
    const count = (status: string): number => found.filter((row) => row.status === status).length;
    return Promise.resolve({
      total: found.length,
      documented: found.filter((row) => row.documented).length,
      counts: { covered: count("covered"), excluded: count("excluded"), planned: count("planned") },
      items: found.map(({ method, path, documented, status, note }) => ({
        operation: `${method} ${path}`,
        status,
        note,
        undocumented: documented ? undefined : true,
      })),
    });
  },
});
