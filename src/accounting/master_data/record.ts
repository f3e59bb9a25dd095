/** One write of a contact, address, channel or part. */
import type { Change } from "../../core/changes.ts";
import type { JsonObject } from "../../core/json.ts";
import { createdId } from "../../sevdesk/answer.ts";
import { type Fields, type MasterModel, recordRequest } from "../../sevdesk/writes/master_data.ts";
import { afresh, type Books } from "../books.ts";
import { readAddresses, readChannels, readContacts } from "../contacts/read.ts";
import { readParts } from "../parts.ts";
import type { BookSteps } from "../steps.ts";

type Row = Fields & { id: string };

export interface RecordWrite {
  model: MasterModel;
  /** `null` creates the record. */
  id: string | null;
  fields: Fields;
  /** Records that held these fields before, and so prove nothing. */
  twins?: string[];
}

const READERS: Readonly<Record<MasterModel, (books: Books, contactId?: string) => Promise<Row[]>>> =
  {
    Contact: readContacts,
    ContactAddress: readAddresses,
    CommunicationWay: readChannels,
    Part: readParts,
  };

/** Those of `wanted` that are named and that `held` does not have yet. */
export function differing(wanted: Fields, held: Fields = {}): Fields {
  return Object.fromEntries(
    Object.entries(wanted).filter(([key, value]) =>
      value !== undefined && value !== (held[key] ?? null)
    ),
  );
}

export function holds(row: Fields, fields: Fields): boolean {
  return Object.keys(differing(fields, row)).length === 0;
}

export function changesOf(wanted: Fields, held: Fields = {}): Change[] {
  return Object.entries(differing(wanted, held))
    .map(([field, value]) => ({ field, old: held[field] ?? null, new: value }));
}

/** The new values of `changes`, which for a new record are all that it has. */
export function valuesOf(changes: readonly Change[]): JsonObject {
  return Object.fromEntries(changes.map((change) => [change.field, change.new]));
}

/** Sends the write and gives the record's id. `contactId` is the owner of an address or channel. */
export function saveRecord(
  steps: BookSteps,
  name: string,
  { model, id, fields, twins = [] }: RecordWrite,
  contactId?: string,
): Promise<string> {
  return steps.run({
    name,
    request: recordRequest(model, id, id ? fields : { contactId, ...fields }),
    result: (answer) => id ?? createdId(answer),
    async prove(isTaken) {
      const isNew = (row: Row): boolean => !twins.includes(row.id) && !isTaken(row.id);
      const found = (await READERS[model](afresh(steps.call), contactId))
        .filter((row) => (id ? row.id === id : isNew(row)) && holds(row, fields));
      return found.length === 1 ? found[0]?.id : undefined;
    },
    check: model === "Part"
      ? "Look for the part with sevdesk_part_list."
      : `Look for the ${name} with sevdesk_contact_${contactId ?? id ? "get" : "list"}.`,
  });
}
