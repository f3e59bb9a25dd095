/** The DATEV export for the tax adviser. It locks nothing, and its link is never followed here. */
import type { Change } from "../../core/changes.ts";
import { UserError } from "../../core/errors.ts";
import type { Period } from "../../core/period.ts";
import { sleep } from "../../core/sleep.ts";
import { truncate } from "../../core/text.ts";
import {
  datevJobRequest,
  type DatevSettings,
  datevSettingsRequest,
  jobIdOf,
  progressHandleOf,
  progressHandleRequest,
  readDownload,
  readProgress,
} from "../../sevdesk/datev.ts";
import { SevdeskError } from "../../sevdesk/errors.ts";
import type { CompanyRecord } from "../../sevdesk/wire/reference.ts";
import type { Books } from "../books.ts";
import { readCompany } from "../company.ts";
import type { BookSteps, Outcome } from "../steps.ts";

/** Small jobs take 10 to 20 seconds. Together these waits come to two minutes. */
const WAITS_MS = [50, 200, 750, 1000, ...Array.from({ length: 59 }, () => 2000)];
const FIELDS = ["adviserNumber", "clientNumber", "fiscalYearStart"] as const;

export interface DatevExport {
  period: Period;
  settings: DatevSettings;
  /** Set if the company's settings must change first. */
  companyId?: string;
}

function settingsOf(company: CompanyRecord): Partial<DatevSettings> {
  return {
    adviserNumber: Number(company.accountantNumber) || undefined,
    clientNumber: Number(company.accountantClientNumber) || undefined,
    fiscalYearStart: company.accountingYearBegin ?? undefined,
  };
}

export async function planDatev(
  books: Books,
  period: Period,
  given: Partial<DatevSettings>,
): Promise<{ work: DatevExport; changes: Change[] }> {
  const company = await readCompany(books);
  const stored = settingsOf(company);
  const adviserNumber = given.adviserNumber ?? stored.adviserNumber;
  const clientNumber = given.clientNumber ?? stored.clientNumber;
  if (!adviserNumber || !clientNumber) {
    const missing = [
      ...adviserNumber ? [] : ["adviserNumber (Beraternummer)"],
      ...clientNumber ? [] : ["clientNumber (Mandantennummer)"],
    ];
    throw new UserError(
      `Cannot start the DATEV export: sevDesk lacks ${missing.join(" and ")}. Ask the user for ` +
        "what the tax adviser gave them, and repeat the call with it. Never guess it.",
    );
  }
  const fiscalYearStart = given.fiscalYearStart ?? stored.fiscalYearStart ??
    `${period.from.slice(0, 4)}-01-01`;
  const settings = { adviserNumber, clientNumber, fiscalYearStart };
  const changes = FIELDS.filter((field) => settings[field] !== stored[field])
    .map((field) => ({ field, old: stored[field] ?? null, new: settings[field] }));
  return { work: { period, settings, companyId: changes[0] && company.id }, changes };
}

async function saveSettings(steps: BookSteps, id: string, wanted: DatevSettings): Promise<void> {
  await steps.run({
    name: "settings",
    request: datevSettingsRequest(id, wanted),
    result: () => true,
    async prove() {
      const stored = settingsOf(await readCompany(steps.call));
      return FIELDS.every((field) => stored[field] === wanted[field]) || undefined;
    },
    check: "See in sevDesk's export settings whether the adviser and client numbers are stored.",
  });
}

async function awaitDownload({ api }: Books, id: string, hash: string): Promise<Outcome> {
  for (const wait of WAITS_MS) {
    const { finished, failed, messages } = await readProgress(api, hash);
    const said = truncate(messages.join("; "), 400);
    if (failed) {
      throw new UserError(
        `sevDesk's DATEV export failed: "${said || "no reason given"}". Correct it and repeat.`,
      );
    }
    const download = finished ? await readDownload(api, id) : undefined;
    if (download?.link) {
      return {
        id,
        file: download.filename,
        downloadUrl: download.link,
        expires: download.linkExpireDate,
        warnings: [
          "Give the link to the user. Whoever has it can download these books.",
          ...said ? [`sevDesk reported: "${said}"`] : [],
        ],
      };
    }
    await sleep(wait);
  }
  // As a read without an answer, this lets a repeated call wait on for the same job.
  throw new SevdeskError("sevDesk is still working on the DATEV export.", { uncertain: true });
}

export async function applyDatev(work: DatevExport, steps: BookSteps): Promise<Outcome> {
  if (work.companyId) await saveSettings(steps, work.companyId, work.settings);
  // Nothing lists export jobs, so a lost answer cannot be made up for.
  const check = "An export changes no document. Look among the exports in sevDesk, or start anew.";
  const id = await steps
    .run({ name: "job", request: datevJobRequest(work.period), result: jobIdOf, check });
  steps.note({ id });
  const hash = await steps
    .run({ name: "progress", request: progressHandleRequest(id), result: progressHandleOf, check });
  return await awaitDownload(steps.call, id, hash);
}
