import * as z from "zod";
import { transactionFinder } from "../../accounting/banking/read.ts";
import { findContact, readContacts } from "../../accounting/contacts/read.ts";
import { documentFinder } from "../../accounting/documents/find.ts";
import {
  deleteRecord,
  type RecordRef,
  refuseDeleteContact,
  refuseDeleteDocument,
  refuseDeleteTransaction,
} from "../../accounting/lifecycle/delete.ts";
import { NoMatch, possibleId } from "../../accounting/resolve.ts";
import type { Phrase } from "../../core/text.ts";
import { DOCUMENT_KINDS, type DocumentKind } from "../../core/toolsets.ts";
import { FEW_LOOKUPS } from "../../sevdesk/read_ahead.ts";
import type { Call } from "../call.ts";
import { planEach, type PlanItem } from "../plan.ts";
import { writeTool } from "../tool.ts";
import { documentItem, records, transactionRow } from "./batch.ts";
import { GERMAN } from "./german.ts";

/** `updated` voids the approval once the record has been edited. */
type Doomed = RecordRef & { updated?: number };
type Planner = (said: string) => Promise<PlanItem<Doomed>>;

const DELETES: Phrase = {
  en: "Deleting cannot be undone. A voucher takes its receipt file with it, and a contact its " +
    "addresses.",
  de: "Das Löschen ist endgültig. Mit einem Beleg verschwindet seine Datei, mit einem Kontakt " +
    "seine Anschriften.",
};

const NUMBER_GAP: Phrase = {
  en: "It already has a number, which may then be missing from the sequence.",
  de: "Es hat schon eine Nummer, die dann im Nummernkreis fehlen kann.",
};

const ABSENT: Phrase = {
  en: "No such record exists, so there is nothing to delete.",
  de: "Diesen Datensatz gibt es nicht; es ist nichts zu löschen.",
};

function plainItem(data: Doomed, row: PlanItem<Doomed>["row"]): PlanItem<Doomed> {
  const key = `${data.kind}:${data.id}`;
  return { key, row, records: [key], data };
}

function documentPlanner(call: Call, kind: DocumentKind, batch: readonly string[]): Planner {
  const find = documentFinder(call, kind, batch);
  return async (said) => {
    const draft = await find(said);
    refuseDeleteDocument(draft);
    const { id, type, number, title, updated } = draft;
    const numbered = number && type !== "reminder" &&
      (kind === "invoice" || kind === "credit_note");
    return documentItem(draft, {
      row: { title },
      warnings: numbered ? [NUMBER_GAP] : [],
      data: { kind, id, updated },
    });
  };
}

function contactPlanner(call: Call, batch: readonly string[]): Planner {
  return async (said) => {
    if (batch.length > FEW_LOOKUPS) await readContacts(call);
    const contact = await findContact(call, said);
    await refuseDeleteContact(call, contact, batch.length);
    const { id, name, number, updated } = contact;
    return plainItem({ kind: "contact", id, updated }, { id, number, name });
  };
}

function transactionPlanner(call: Call, batch: readonly string[]): Planner {
  const find = transactionFinder(call, batch);
  return async (said) => {
    const line = await find(said);
    refuseDeleteTransaction(line);
    return plainItem({ kind: "transaction", id: line.id }, transactionRow(line));
  };
}

export const tool = writeTool({
  name: "sevdesk_record_delete",
  title: "Delete records",
  germanTitle: "Datensätze löschen",
  german: GERMAN,
  toolset: "docs",
  tier: "commit",
  effect: "converges",
  destructive: true,
  description: "Delete (remove, discard, get rid of) a draft invoice, offer or voucher, other " +
    "drafts, an unused contact or an open bank transaction. For a finalized invoice use " +
    "sevdesk_invoice_cancel. Deutsch: Entwurf, Entwürfe, Kontakt, Umsatz löschen (lösch, " +
    "lösche), entfernen (entferne), verwerfen, weg.",
  input: z.object({ kind: z.enum([...DOCUMENT_KINDS, "contact", "transaction"]), records }),
  plan({ kind, records }, call) {
    const planOne = kind === "contact"
      ? contactPlanner(call, records)
      : kind === "transaction"
      ? transactionPlanner(call, records)
      : documentPlanner(call, kind, records);
    return planEach(records, async (said) => {
      try {
        return { ...await planOne(said), irreversible: DELETES };
      } catch (error) {
        // A name that matches nothing is more likely mistyped than deleted.
        const id = possibleId(said);
        if (!(error instanceof NoMatch) || !id) throw error;
        return { ...plainItem({ kind, id }, { id }), warnings: [ABSENT], done: { id } };
      }
    });
  },
  async apply(record, steps) {
    await deleteRecord(steps, record);
    return { id: record.id, status: "deleted" };
  },
});
