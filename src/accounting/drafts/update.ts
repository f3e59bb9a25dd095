/** One change to a document: its contents while it is a draft, its tags, an offer's answer. */
import { type Change, changesBetween } from "../../core/changes.ts";
import type { JsonObject } from "../../core/json.ts";
import { formatMoney } from "../../core/money.ts";
import type { Phrase } from "../../core/text.ts";
import type { DocumentKind } from "../../core/toolsets.ts";
import { documentUrl } from "../../sevdesk/web_app.ts";
import type { FullDocument } from "../../sevdesk/wire/document.ts";
import { answerRequest } from "../../sevdesk/writes/drafts.ts";
import { afresh, type Books } from "../books.ts";
import { findDocument, nameOf, readDocument } from "../documents/find.ts";
import {
  applyTagChanges,
  includesTag,
  readTags,
  type TagChanges,
  tagChanges,
} from "../documents/tags.ts";
import { Problems } from "../problems.ts";
import type { BookSteps, Outcome } from "../steps.ts";
import { expectDraft } from "./compose.ts";
import { type Edit, planEdit } from "./edit.ts";
import { outcomeOf } from "./save.ts";
import { overwrite, setLanguage } from "./steps.ts";
import type { Wishes } from "./wishes.ts";

type Answer = "accepted" | "rejected";

interface UpdateWishes extends Wishes {
  kind: DocumentKind;
  document: string;
  addTags?: string[];
  removeTags?: string[];
  answer?: Answer;
}

interface UpdateData {
  kind: DocumentKind;
  id: string;
  edit?: Edit;
  tags?: TagChanges;
  answer?: Answer;
}

interface UpdatePlan {
  key: string;
  row: JsonObject;
  details?: JsonObject;
  changes: Change[];
  warnings?: Phrase[];
  binding: boolean;
  records: string[];
  done?: Outcome;
  data: UpdateData;
}

function answerProblem({ type, status }: FullDocument): string | undefined {
  if (type !== "offer") return "Only an offer can be accepted or rejected.";
  if (status === "draft") return "It has not gone out yet; use sevdesk_document_finalize first.";
  if (!["sent", "accepted", "rejected"].includes(status)) {
    return `It is already ${status}, so its answer can no longer change.`;
  }
}

export async function planUpdate(books: Books, wishes: UpdateWishes): Promise<UpdatePlan> {
  const { kind, document: named, addTags = [], removeTags = [], answer, ...contents } = wishes;
  const edits = Object.values(contents).some((value) => value !== undefined);
  if (edits) expectDraft(books);
  const document = await findDocument(books, kind, named);
  const { id, number, status } = document;
  const problems = new Problems(`update ${nameOf(document)}`);
  const retags = addTags.length + removeTags.length > 0;
  const wrongAnswer = answer && answerProblem(document);
  if (wrongAnswer) problems.add(wrongAnswer);
  if (!edits && !retags && !answer) problems.add("Pass what is to change.");
  if (addTags.some((name) => includesTag(removeTags, name))) {
    problems.add("A tag is in both addTags and removeTags.");
  }
  if (edits && kind === "voucher") {
    problems.add("Only its tags change here; for the rest use sevdesk_voucher_update.");
  }
  const [planned, held] = await Promise.all([
    edits && kind !== "voucher" ? planEdit(books, kind, document, contents, problems) : undefined,
    retags ? readTags(books, document) : [],
  ]);
  problems.refuseIfAny();

  const tags = tagChanges(held, addTags, removeTags);
  const names = (rows: typeof held): string[] => rows.map(({ name }) => name);
  const kept = held.filter((tag) => !tags.remove.includes(tag));
  const marks = changesBetween(
    { tags: names(held), status },
    { tags: [...names(kept), ...tags.add], status: answer ?? status },
  );
  const edit = planned?.edit.stored || planned?.edit.language ? planned.edit : undefined;
  const { type, contactName: contact, date, gross } = document;
  return {
    key: `${kind}:${id}`,
    row: { id, ...planned?.row ?? { type, number, contact, date, gross: formatMoney(gross) } },
    details: planned?.details,
    changes: [...edit && planned ? planned.changes : [], ...marks],
    warnings: planned?.warnings,
    // sevDesk does not reliably tell whether a template generates invoices, so each may.
    binding: type === "template" && edit !== undefined,
    records: [`${kind}:${id}`],
    done: edit || marks.length > 0 ? undefined : { id, number, status },
    data: {
      kind,
      id,
      edit,
      tags: retags ? tags : undefined,
      answer: answer === status ? undefined : answer,
    },
  };
}

async function recordAnswer(steps: BookSteps, id: string, answer: Answer): Promise<void> {
  await steps.run({
    name: "answer",
    request: answerRequest(id, answer),
    result: () => true,
    prove: async () =>
      (await readDocument(steps.call, "order", id))?.status === answer || undefined,
    check: "Look at its status with sevdesk_document_get.",
  });
}

export async function applyUpdate(data: UpdateData, steps: BookSteps): Promise<Outcome> {
  const { kind, id, edit, tags, answer } = data;
  const saved: string[] = [];
  const note = (part: string): void => {
    saved.push(part);
    steps.note({ id, saved: [...saved] });
  };
  if (edit?.stored) await overwrite(steps, edit.draft, edit.stored).then(() => note("contents"));
  if (edit?.language) {
    await setLanguage(steps, edit.draft.kind, id, edit.language).then(() => note("language"));
  }
  if (answer) await recordAnswer(steps, id, answer).then(() => note("answer"));
  if (tags) await applyTagChanges(steps, { kind, id }, tags);
  const [outcome, tagged] = await Promise.all([
    edit ? outcomeOf(steps.call, edit.draft, id) : readDocument(steps.call, kind, id)
      .then((document) => ({
        id,
        number: document?.number,
        status: document?.status,
        webUrl: document && documentUrl(document),
      })),
    tags && readTags(afresh(steps.call), { kind, id }),
  ]);
  return { ...outcome, tags: tagged?.map(({ name }) => name) };
}
