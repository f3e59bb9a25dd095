import * as z from "zod";
import {
  findTemplate,
  refuseBilledDay,
  reschedule,
  scheduleChanges,
  scheduleOf,
  settleSchedule,
} from "../../accounting/lifecycle/schedule.ts";
import { namesIn } from "../../core/collections.ts";
import { UserError } from "../../core/errors.ts";
import type { Phrase } from "../../core/text.ts";
import type { Template } from "../../sevdesk/document_lists.ts";
import { INTERVALS } from "../../sevdesk/draft.ts";
import { documentUrl } from "../../sevdesk/web_app.ts";
import type { ScheduleChange } from "../../sevdesk/writes/headers.ts";
import { day } from "../fields.ts";
import { type Outcome, planEach } from "../plan.ts";
import { writeTool } from "../tool.ts";
import { documentItem, records } from "./batch.ts";
import { GERMAN } from "./german.ts";

const DUE_NOW: Phrase = {
  en: "Its next date is today, so sevDesk writes an invoice at once.",
  de: "Der nächste Termin ist heute; sevDesk erzeugt sofort eine Rechnung.",
};

const MAILS: Phrase = {
  en: "It has automatic sending configured, so its invoices may go out unseen.",
  de: "Der automatische Versand ist eingerichtet; die Rechnungen können ungeprüft hinausgehen.",
};

function outcomeOf(template: Template): Outcome {
  return { id: template.id, ...scheduleOf(template), webUrl: documentUrl(template) };
}

export const tool = writeTool({
  name: "sevdesk_invoice_schedule",
  title: "Schedule recurring invoices",
  germanTitle: "Wiederkehrende Rechnungen planen",
  german: GERMAN,
  toolset: "invoices",
  tier: "commit",
  effect: "converges",
  destructive: true,
  description: "Start, pause, resume, stop or reschedule a recurring invoice (retainer, " +
    "subscription; billing every month, monthly or quarterly). A new one is made by " +
    "sevdesk_invoice_create; to change its prices use sevdesk_document_update. Deutsch: " +
    "wiederkehrende Rechnung, Abo, Dauerrechnung, Vertrag pausieren (pausiere), aussetzen, " +
    "fortsetzen, beenden (beende), stoppen (stoppe), Intervall, monatlich, monatliche, " +
    "quartalsweise, jährlich.",
  input: z.object({
    templates: records.describe("By id or customer"),
    state: z.enum(["active", "paused", "ended"]).optional(),
    repeat: z.enum(namesIn(INTERVALS)).optional(),
    nextDate: day.optional(),
    repeatUntil: day.optional(),
  }),
  plan({ templates, ...wanted }, call) {
    if (Object.keys(wanted).length === 0) {
      throw new UserError("Cannot schedule: pass state, repeat, nextDate or repeatUntil.");
    }
    return planEach<string, [Template, ScheduleChange]>(templates, async (said) => {
      const template = await findTemplate(call, said);
      const changes = scheduleChanges(template, wanted);
      const row = { title: template.title, date: undefined, ...scheduleOf(template), ...wanted };
      if (changes.length === 0) {
        return documentItem(template, { row, done: outcomeOf(template), data: [template, wanted] });
      }
      const change = settleSchedule(template, wanted, call.today);
      await refuseBilledDay(call, template, change);
      const runs = (row.state ?? "active") === "active";
      return documentItem(template, {
        row,
        changes,
        warnings: [
          ...runs && row.nextDate === call.today ? [DUE_NOW] : [],
          ...runs && template.mayMail ? [MAILS] : [],
        ],
        data: [template, change],
      });
    });
  },
  apply: async ([template, change], steps) => outcomeOf(await reschedule(steps, template, change)),
});
