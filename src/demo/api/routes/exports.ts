/** The DATEV export: its settings, the job, its progress and its link. */
import * as z from "zod";
import { append, byId, stamp, today } from "../../books/books.ts";
import { bookedDocuments } from "../../books/documents.ts";
import type { ExportJob } from "../../ledger.ts";
import { isoAt } from "../../time.ts";
import { day, parse, requireKeys, text } from "../body.ts";
import {
  type Answer,
  type Context,
  found,
  isOn,
  Refusal,
  refuseIf,
  type Routes,
} from "../exchange.ts";
import { momentOf } from "../resources/document_fields.ts";

const JOB_SECONDS = 15;
const LINK_SECONDS = 7 * 86_400;

/** Kept outside the ledger, since asking for progress changes nothing in the books. */
const polls = new WeakMap<ExportJob, number>();

const configSchema = z.object({
  accountantNumber: text,
  accountantClientNumber: text,
  accountingYearBegin: day,
});

function lockExported({ books, query }: Context): void {
  for (const document of bookedDocuments(books.ledger)) {
    const moment = momentOf(document);
    const isInside = moment >= Number(query.startDate) && moment <= Number(query.endDate);
    if (isInside) document.locked ??= today(books);
  }
}

function startJob(context: Context): Answer {
  const { books, query, account } = context;
  const { accountantNumber, accountantClientNumber, accountingYearBegin } = books.ledger.company;
  const isSetUp = accountantNumber && accountantClientNumber && accountingYearBegin;
  refuseIf(!isSetUp, 500, null, "The export is not configured");
  requireKeys(query, ["startDate", "endDate", "scope"]);
  if (isOn(query.enshrineDocuments) || isOn(query.enshrine)) lockExported(context);
  account.revision++;
  const job = { ...stamp(books, "ExportJob"), query, progressHash: null };
  return { objects: append(books.ledger.exportJobs, job).id };
}

function jobOf({ books, query }: Context): ExportJob {
  return found(byId(books.ledger.exportJobs, query.jobId), "ExportJob");
}

/** The first poll finds it still running. */
function isDone(job: ExportJob, { books }: Context): boolean {
  return (polls.get(job) ?? 0) > 1 || books.now() - job.created >= JOB_SECONDS;
}

const OLDER_EXPORTS = ["createDatevXmlZipExportJob", "datevCSV", "datev", "datevZip", "pebe"];

export const EXPORT_ROUTES: Routes = {
  "PUT /SevClient/{id}/updateExportConfig": ({ books: { ledger }, id, body }) => {
    Object.assign(found(byId([ledger.company], id), "SevClient"), parse(configSchema, body));
    return { objects: null };
  },
  "POST /Export/createDatevCsvZipExportJob": startJob,
  "POST /Export/createDatevXmlZipExportJob": startJob,
  "GET /Export/createDatevCsvZipExportJob": () => {
    throw new Refusal(500, null, "Call to undefined method");
  },
  ...Object.fromEntries(OLDER_EXPORTS.map((name) => [`GET /Export/${name}`, startJob])),
  "GET /Progress/generateDownloadHash": (context) => {
    const job = jobOf(context);
    context.account.revision++;
    return { objects: { progressHash: job.progressHash ??= Number(job.id).toString(16) } };
  },
  "GET /Progress/getProgress": (context) => {
    const { books, query } = context;
    const known = books.ledger.exportJobs.find((row) => row.progressHash === query.hash);
    const job = found(known, "Progress");
    polls.set(job, (polls.get(job) ?? 0) + 1);
    const percent = isDone(job, context) ? 100 : 50;
    return { objects: { percent, current: percent, total: 100, errors: [], failure: false } };
  },
  "GET /ExportJob/jobDownloadInfo": (context) => {
    const job = jobOf(context);
    refuseIf(!isDone(job, context), 404, 151, "The export is not ready");
    const filename = `DATEV_${job.id}.zip`;
    const link = `https://exports.example.com/${filename}?signature=${job.created.toString(16)}`;
    return { objects: { filename, link, linkExpireDate: isoAt(job.created + LINK_SECONDS) } };
  },
};
