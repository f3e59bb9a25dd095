/** Small questions about the account, and its number ranges. */
import { sumOf } from "../../../core/money.ts";
import { DOCUMENT_KINDS } from "../../../core/toolsets.ts";
import { byId } from "../../books/books.ts";
import { FORMATS, peekNumber, sequenceOf, takeNumber } from "../../books/numbers.ts";
import { KINDS, SALES_KINDS } from "../../tables/kinds.ts";
import { type Answer, type Context, found, refuseIf, type Routes } from "../exchange.ts";
import { money } from "../values.ts";

const NUMBER_ROUTES: Routes = Object.fromEntries(SALES_KINDS.map((kind) => {
  const { model, key } = KINDS[kind];
  const next = ({ books, query, account }: Context): Answer => {
    const sequence = sequenceOf({ kind, type: query[`${key}Type`] ?? "" });
    // The real default is not known, so the simulator takes the harmful one.
    if (query.useNextNumber === "false") return { objects: peekNumber(books, sequence) };
    account.revision++;
    return { objects: takeNumber(books, sequence) };
  };
  return [`GET /${model}/Factory/getNext${model}Number`, next];
}));

export const LOOKUP_ROUTES: Routes = {
  ...NUMBER_ROUTES,
  "GET /Tools/bookkeepingSystemVersion": ({ books }) => (
    { objects: { version: books.ledger.company.system } }
  ),
  "GET /SevSequence/Factory/getByType": ({ books, query: { objectType, type = "" } }) => {
    const kind = found(SALES_KINDS.find((name) => KINDS[name].model === objectType), "SevSequence");
    const sequence = sequenceOf({ kind, type });
    const nextSequence = String(books.ledger.counters[sequence]);
    const format = FORMATS[sequence];
    return { objects: { objectName: "SevSequence", forObject: objectType, format, nextSequence } };
  },
  "GET /SevSequence": ({ books }) => ({
    objects: Object.entries(books.ledger.counters).map(([type, next], index) => ({
      id: String(5_180_020 + index),
      objectName: "SevSequence",
      type,
      format: Object.values(FORMATS)[index],
      nextSequence: String(next),
    })),
  }),
  "GET /CheckAccount/{id}/getBalanceAtDate": ({ books: { ledger }, id, query: { date = "" } }) => {
    found(byId(ledger.bankAccounts, id), "CheckAccount");
    refuseIf(!/^\d{4}-\d\d-\d\d$/.test(date), 400, null, "date must be given as yyyy-mm-dd");
    const lines = ledger.transactions
      .filter((row) => row.accountId === id && !row.deleted && row.valueDate <= date);
    return { objects: money(sumOf(lines, (row) => row.amount)) };
  },
  "GET /Contact/Factory/getNextCustomerNumber": ({ books }) => (
    { objects: peekNumber(books, "contact") }
  ),
  "GET /Contact/Mapper/checkCustomerNumberAvailability": ({ books, query: { customerNumber } }) => {
    refuseIf(!customerNumber, 500, null, "Too few arguments to function");
    return { objects: !books.ledger.contacts.some(({ number }) => number === customerNumber) };
  },
  "GET /Contact/Factory/findContactsByCustomFieldValue": () => ({ objects: [] }),
  "GET /Contact/{id}/getTabsItemCount": ({ books: { ledger }, id }) => {
    found(byId(ledger.contacts, id), "Contact");
    const counts = DOCUMENT_KINDS.map((kind) => [
      `${KINDS[kind].key}s`,
      ledger.documents[kind].filter(({ contactId }) => contactId === id).length,
    ]);
    return { objects: Object.fromEntries(counts) };
  },
  "GET /Textparser/fetchDictionaryEntriesByType": () => ({
    objects: [{ key: "Dokument", value: [{ key: "[%ZAHLUNGSZIEL%]", value: "Zahlungsziel" }] }],
  }),
  "GET /Part/{id}/getStock": ({ books, id }) => (
    { objects: String(found(byId(books.ledger.parts, id), "Part").stock) }
  ),
};
