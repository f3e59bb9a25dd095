/** sevDesk's DATEV export: a job that it runs by itself and offers for download. */
import * as z from "zod";
import { type Day, unixAt } from "../core/day.ts";
import type { Period } from "../core/period.ts";
import type { Api, ApiAnswer, ApiRequest } from "./request.ts";
import * as wire from "./wire/values.ts";

export interface DatevSettings {
  adviserNumber: number;
  clientNumber: number;
  fiscalYearStart: Day;
}

export function datevSettingsRequest(companyId: string, settings: DatevSettings): ApiRequest {
  const body = {
    accountantNumber: settings.adviserNumber,
    accountantClientNumber: settings.clientNumber,
    accountingYearBegin: unixAt(settings.fiscalYearStart, "12:00:00"),
  };
  return { method: "PUT", path: `/SevClient/${companyId}/updateExportConfig`, body };
}

/** Revenue, expenses, bank lines, cash and assets. It is a POST, though documented as a GET. */
export function datevJobRequest({ from, to }: Period): ApiRequest {
  const query = { startDate: unixAt(from, "00:00:00"), endDate: unixAt(to, "23:59:59") };
  const path = "/Export/createDatevCsvZipExportJob";
  return { method: "POST", path, query: { ...query, scope: "EXTCD" } };
}

export function progressHandleRequest(jobId: string): ApiRequest {
  return { method: "GET", path: "/Progress/generateDownloadHash", query: { jobId } };
}

/** These answers are documented as lists, and seen as single objects. */
function parseSingle<T>(schema: z.ZodType<T>, { objects }: ApiAnswer): T {
  return wire.parseWire(schema, Array.isArray(objects) ? objects[0] : objects, "the DATEV export");
}

export function jobIdOf(answer: ApiAnswer): string {
  return parseSingle(wire.id, answer);
}

export function progressHandleOf(answer: ApiAnswer): string {
  return parseSingle(z.object({ progressHash: wire.id }), answer).progressHash;
}

function messagesIn(value: unknown): string[] {
  if (typeof value === "string") return ["", "0"].includes(value) ? [] : [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(messagesIn) : [];
}

const progressSchema = z.object({
  percent: wire.number,
  current: wire.number,
  total: wire.number,
  errors: z.unknown().optional(),
  failure: z.unknown().optional(),
}).transform(({ percent, current, total, errors, failure }) => ({
  finished: percent === 100 || (Boolean(total) && current === total),
  failed: failure === true || failure === 1 || messagesIn(failure).length > 0,
  messages: messagesIn([failure, errors]),
}));

export async function readProgress(
  api: Api,
  hash: string,
): Promise<z.output<typeof progressSchema>> {
  return parseSingle(progressSchema, await api.get("/Progress/getProgress", { hash }));
}

const downloadSchema = z.object({ filename: wire.text, link: wire.text, linkExpireDate: wire.text })
  .nullish();

export async function readDownload(
  api: Api,
  jobId: string,
): Promise<z.output<typeof downloadSchema>> {
  return parseSingle(downloadSchema, await api.get("/ExportJob/jobDownloadInfo", { jobId }));
}
