/** The requests that create and change contacts, their addresses and channels, and parts. */
import type { Json, JsonObject } from "../../core/json.ts";
import { codeOf } from "../kinds.ts";
import { type ApiRequest, ref } from "../request.ts";
import { PART_STATUSES } from "../wire/part.ts";

/** Values under the names that the record has when it is read. `null` clears one. */
export type Fields = Readonly<Record<string, string | number | boolean | null | undefined>>;

type Encoder = string | ((value: string | number | boolean) => JsonObject);

function reference(key: string, objectName: string): Encoder {
  return (id) => ({ [key]: ref(objectName, String(id)) });
}

/** Fields that are sent under another name or in another form than they are read. */
const ENCODERS = {
  Contact: {
    firstName: "surename",
    lastName: "familyname",
    number: "customerNumber",
    note: "description",
    vatId: "vatNumber",
    iban: "bankAccount",
    bic: "bankNumber",
    paymentDays: "defaultTimeToPay",
    categoryId: reference("category", "Category"),
    parentId: reference("parent", "Contact"),
  },
  ContactAddress: {
    contactId: reference("contact", "Contact"),
    countryId: reference("country", "StaticCountry"),
    categoryId: reference("category", "Category"),
  },
  CommunicationWay: {
    contactId: reference("contact", "Contact"),
    keyId: reference("key", "CommunicationWayKey"),
    type: (type) => ({ type: String(type).toUpperCase() }),
  },
  Part: {
    number: "partNumber",
    unitId: reference("unity", "Unity"),
    priceNet: (price) => ({ price, priceNet: price }),
    status: (word) => ({ status: Number(codeOf(PART_STATUSES, String(word))) }),
  },
} satisfies Record<string, Record<string, Encoder>>;
export type MasterModel = keyof typeof ENCODERS;

/** Creates a record or, with `id`, changes the given fields and no others. */
export function recordRequest(model: MasterModel, id: string | null, fields: Fields): ApiRequest {
  const encoders: Readonly<Record<string, Encoder>> = ENCODERS[model];
  const body = Object.entries(fields).flatMap(([name, value]): [string, Json][] => {
    const encoder = encoders[name] ?? name;
    if (typeof encoder === "string") return [[encoder, value]];
    return value === undefined || value === null ? [] : Object.entries(encoder(value));
  });
  const target = id
    ? { method: "PUT" as const, path: `/${model}/${id}` }
    : { method: "POST" as const, path: `/${model}` };
  return { ...target, body: Object.fromEntries(body) };
}
