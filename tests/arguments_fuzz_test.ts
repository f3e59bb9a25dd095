/** Arguments made from each tool's JSON schema. `FUZZ=20` tries twenty times as many. */
import * as fc from "fast-check";
import { assert } from "./support/assert.ts";
import { EXAMPLES, prepare } from "./support/examples.ts";
import { check } from "./support/property.ts";

const DAYS = ["2026-12-15", "2027-01-31", "2024-02-29", "1970-01-01", "0001-01-01", "9999-12-31"];
const PERIODS = ["2026", "2026-Q4", "2026-02", "1990", "2099-12", "2000-01-01..2099-12-31"];
const ODD = [" ", "0", "-1", "id:", "id:0", "__proto__", "constructor", "(", "%", "\ud800", "<b>"];
const NUMBERS = [0, 1, 7, 19, 0.01, 0.005, 1e-9, 33.33, 100];

/** Values that get past the lookups, by a pattern for the field that takes them. */
function realValues({ contacts, documents, transactions, parts, bankAccounts, costCentres }) {
  const names = (rows) => rows.flatMap((row) => [`id:${row.id}`, row.name ?? row.number ?? row.id]);
  const varied = (rows) => new Map(rows.map((row) => [`${row.type} ${row.status}`, row])).values();
  const ofKind = (...kinds) => names(kinds.flatMap((kind) => [...varied(documents[kind])]));
  return [
    [/date|asOf|Until|Start$/i, DAYS],
    [/period/i, [...PERIODS, ...DAYS]],
    [/^(contact|supplier|organisation)$/, names(contacts)],
    [/^(invoices?|copyOf|templates)$/, ofKind("invoice")],
    [/^order$/, ofKind("order")],
    [/^voucher$/, ofKind("voucher")],
    [/^(documents?|records)$/, ofKind(...Object.keys(documents))],
    [/^transactions?$/, transactions.slice(-30).map(({ id }) => id)],
    [/^part$/, names(parts)],
    [/^bankAccount$/, names(bankAccounts)],
    [/^costCentre$/, names(costCentres)],
    [/^account$/, ["4930", "8400", "Bürobedarf"]],
    [/^taxRule$/, ["1", "5", "9", "12", "18", "eu_service", "export", "small_business"]],
    [/^currency$/, ["EUR", "USD", "JPY"]],
    [/country/i, ["DE", "AT", "CH", "GB"]],
    [/^(email|to|cc|bcc)$/, ["post@example.com"]],
    [/^unit$/, ["hour", "piece"]],
    [/^box$/, ["81", "66", "83"]],
    [/^path$/, ["/Invoice", "/Contact/1"]],
  ];
}

function valuesOf(schema, key, real) {
  if (schema.enum) return fc.constantFrom(...schema.enum);
  const { type, minimum: min = 0, maximum: max = 1, properties, required: requiredKeys } = schema;
  if (type === "boolean") return fc.boolean();
  if (type === "integer") return fc.oneof(fc.constantFrom(min, max), fc.integer({ min, max }));
  if (type === "number") {
    return fc.constantFrom(min, max, ...NUMBERS.filter((value) => value >= min && value <= max));
  }
  if (type === "array") {
    return fc.array(valuesOf(schema.items, key, real), { minLength: 1, maxLength: 2 });
  }
  if (type === "object" && !properties) return fc.dictionary(fc.string(), fc.string());
  if (type === "object") return objectsOf(properties, requiredKeys, real);
  const odd = fc.oneof(
    fc.constantFrom(...ODD, "ß".repeat(schema.maxLength)),
    fc.string({ unit: "grapheme", maxLength: 12 }),
  );
  const known = real.find(([field]) => field.test(key))?.[1];
  return known ? fc.oneof({ arbitrary: fc.constantFrom(...known), weight: 6 }, odd) : odd;
}

/** Few optional fields at a time, since one bad field ends a call early. */
function objectsOf(properties, required = [], real) {
  const keys = Object.keys(properties);
  return fc.subarray(keys, { maxLength: Math.min(3, keys.length) }).chain((chosen) =>
    fc.record(Object.fromEntries(
      [...required, ...chosen].map((key) => [key, valuesOf(properties[key], key, real)]),
    ))
  );
}

/** Lays `change` over `base`, also in the items of a list, so that the rest of a call is sound. */
function overlay(base, change) {
  if (Array.isArray(change)) return change.map((entry) => overlay(base?.[0], entry));
  if (typeof change !== "object") return change;
  const changed = Object.entries(change).map(([key, value]) => [key, overlay(base?.[key], value)]);
  return { ...base, ...Object.fromEntries(changed) };
}

for (const [name, examples] of Map.groupBy(EXAMPLES, ({ name }) => name)) {
  Deno.test(`no arguments cause an internal error in ${name}`, async () => {
    await using prepared = await prepare(examples[0]);
    await using trial = await prepared.open({ contract: false });
    const changes = objectsOf(examples[0].inputSchema.properties, [], realValues(trial.sim.ledger));
    const property = fc.asyncProperty(changes, async (change) => {
      const { content: [{ text }] } = await trial.raw(name, overlay(prepared.args, change));
      assert.doesNotMatch(text, /Internal error|NaN|\[object |Invalid Date/);
    });
    await check(property, 8);
  });
}
