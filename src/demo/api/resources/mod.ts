import type { Readable } from "../exchange.ts";
import {
  company,
  costCentres,
  files,
  mails,
  tagRelations,
  tags,
  users,
  vatReturns,
} from "./account.ts";
import { bankAccounts, payments, transactions } from "./banking.ts";
import { accountingContacts, addresses, channels, contacts, parts } from "./contacts.ts";
import { DOCUMENTS } from "./documents.ts";
import { LOOKUPS } from "./lookups.ts";
import { POSITIONS } from "./positions.ts";

/** Everything that answers `GET /Model` and `GET /Model/{id}`, by model. */
export const RESOURCES: ReadonlyMap<string, Readable> = new Map([
  ...Object.values(DOCUMENTS),
  ...Object.values(POSITIONS),
  ...[contacts, addresses, channels, accountingContacts, parts],
  ...[bankAccounts, transactions, payments],
  ...[company, users, costCentres, tags, tagRelations, mails, files, vatReturns],
  ...LOOKUPS,
].map((resource) => [resource.model, resource]));
