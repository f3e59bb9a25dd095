/** Whether a plan may double an earlier one, however differently its call was spelled. */
import { DAY_MS, minuteAt } from "../../core/day.ts";
import { canonicalJson } from "../../core/json.ts";
import type { Phrase } from "../../core/text.ts";
import { appliedItems, type EarlierItem, unclearItems } from "../journal/earlier_items.ts";
import { type CallIdentity, reread, type StoredItem } from "../journal/plans.ts";
import type { Job } from "./job.ts";
import { type Outdated, outdatedItems } from "./outdated.ts";

type Doubted = CallIdentity & { id?: string; items: readonly StoredItem[] };
type Item = EarlierItem["item"];

/** That two items draw from one sequence of numbers says nothing about either. */
export function ownRecords({ records }: Item): string[] {
  return records.filter((record) => !record.startsWith("numbers:"));
}

function lookOf({ row, details }: Item): string {
  return canonicalJson([row, details]);
}

function unknownSince(at: number): Phrase {
  return {
    en: `The outcome of such a change on ${minuteAt(at)} is unknown. Make sure in sevDesk that ` +
      "this one does not double it.",
    de: `Der Ausgang einer solchen Änderung vom ${minuteAt(at)} ist unbekannt. Prüfen Sie in ` +
      "sevDesk, dass diese sie nicht verdoppelt.",
  };
}

function doneOn(at: number): Phrase {
  return {
    en: `The very same was done on ${minuteAt(at)}, and this would do it a second time.`,
    de: `Genau dasselbe wurde am ${minuteAt(at)} schon ausgeführt; dies wäre das zweite Mal.`,
  };
}

function undoneSince(at: number): Phrase {
  return {
    en: `This was done on ${minuteAt(at)}, and its record has been reset or deleted since. ` +
      "This would do it again.",
    de: `Dies wurde am ${minuteAt(at)} schon ausgeführt; der Datensatz wurde seither ` +
      "zurückgesetzt oder gelöscht. Es würde erneut ausgeführt.",
  };
}

/** sevDesk may still be working on a request that it never answered, so even a fresh plan doubts. */
export function doubtAbout(
  { desk: { db, runtime }, tool }: Job,
  plan: Doubted,
  othersApply: boolean,
): Phrase | undefined {
  const since = runtime.now() - DAY_MS;
  const repeats = tool.effect === "repeats";
  const items = plan.items.filter(({ status }) => status === "pending" || status === "not_started")
    .map(({ item }) => item);
  const records = new Set(items.flatMap(ownRecords));
  const unclear = unclearItems(db, plan, othersApply).find((other) =>
    (repeats && other.argsHash === plan.argsHash) || (other.at > since &&
      (other.tool === tool.name || other.item.records.some((record) => records.has(record))))
  );
  if (unclear) return unknownSince(unclear.at);
  // A key says that the repeat is meant.
  if (!repeats || plan.idempotencyKey !== null) return undefined;
  const looks = new Set(items.map(lookOf));
  const applied = appliedItems(db, plan, since);
  const outdated = new Map<string, Map<string, Outdated>>();
  const isTakenBack = ({ planId: id, item }: EarlierItem): boolean | undefined =>
    outdated.getOrInsertComputed(id, () => outdatedItems(db, tool, reread(db, { id })))
      .get(item.key)?.undone;
  const isTwin = ({ item }: EarlierItem): boolean => looks.has(lookOf(item));
  const twin = applied.find((other) => isTwin(other) && !isTakenBack(other));
  if (twin) return doneOn(twin.at);
  const undone = applied.find((other) =>
    (other.argsHash === plan.argsHash || isTwin(other)) && isTakenBack(other)
  );
  return undone && undoneSince(undone.at);
}
