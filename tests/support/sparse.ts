/**
 * A sevDesk that gives less than the simulator: only what its API description promises, or what has
 * been seen on real accounts. Each habit changes one answer, and `withHabit` puts it on a simulator.
 */
import { isObject } from "../../src/core/json.ts";

const LOOKUPS = {
  VatReport: /^\/VatReport/,
  TaxSet: /^\/TaxSet/,
  Category: /^\/Category/,
  CommunicationWayKey: /^\/CommunicationWayKey/,
  CostCentre: /^\/CostCentre/,
  TagRelation: /^\/TagRelation/,
  SevSequence: /^\/SevSequence/,
  Document: /^\/Document$/,
  getDiscounts: /\/getDiscounts$/,
  getLastDunning: /\/getLastDunning$/,
  TextTemplate: /^\/TextTemplate/,
  PaymentMethod: /^\/PaymentMethod/,
  AccountDatev: /^\/AccountDatev/,
};

const SUMS = "sum(Net|Tax|Gross)(Accounting|ForeignCurrency)?";
const KNOWN_FIELDS = {
  Invoice:
    "invoice(Number|Type|Date)|status|deliveryDate(Until)?|timeToPay|payDate|send(Date|Type)|" +
    `enshrined|contact(Person)?|header|(head|foot)Text|address.*|currency|${SUMS}|sumDiscounts|` +
    "paidAmount|dunningLevel|showNet|tax(Rule|Type|Text|Set)|origin|positions|costCentre|discount(Time)?|" +
    "account.*|property.*|autoSendConfiguration",
  InvoicePos: "invoice|name|text|quantity|unity|price(Net|Gross)?|taxRate|discount|isPercentage|" +
    `positionNumber|${SUMS}`,
  Voucher: "voucher(Type|Date)|creditDebit|status|deliveryDate|paymentDeadline|payDate|" +
    `description|supplier(Name|NameAtSave)?|vatNumber|iban|document|currency|${SUMS}|paidAmount|` +
    "tax(Rule|Type)|enshrined|recurring.*|origin|costCentre|taxSet",
  VoucherPos: `voucher|accountDatev|accountingType|taxRate|net|isAsset|isGwg|comment|${SUMS}`,
  Unity: "name",
};
const KEPT = Object.fromEntries(
  Object.entries(KNOWN_FIELDS)
    .map(([model, keys]) => [model, new RegExp(`^(id|objectName|create|update|${keys})$`)]),
);

/** Keys whose digits are text, whatever they look like. */
const TEXTS = /number|zip|name|description|text|purpose|note|code|value$|reference|hash|version/i;

const FILTER =
  /\[|^(status|(start|end)(Pay)?Date|updateAfter|name|\w+(Type|Number|Like)|isBooked)$/;
const isList = (entries) => entries.some(([key]) => key === "objects");

function mapRows(value, change) {
  if (Array.isArray(value)) return value.map((entry) => mapRows(entry, change));
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, entry]) => [key, mapRows(entry, change)]);
  return Object.fromEntries(change(entries, value.objectName));
}

const editing = (change) => async (_, send) => {
  const response = await send();
  if (!response.headers.get("content-type")?.includes("json")) return response;
  return Response.json(mapRows(await response.json(), change), { status: response.status });
};

const lacking = (path, answer) => (url, send) =>
  path.test(url.pathname.replace("/api/v1", "")) ? answer() : send();
const notFound = () =>
  Response.json({ objects: null, error: { message: "Not found", code: null } }, { status: 404 });
const empty = () => Response.json({ objects: [], total: 0 });

export const HABITS = {
  ...Object.fromEntries(
    Object.entries(LOOKUPS).flatMap(([name, path]) => [
      [`no ${name}`, lacking(path, notFound)],
      [`empty ${name}`, lacking(path, empty)],
    ]),
  ),
  "no embeds": (url, send) => {
    url.searchParams.delete("embed");
    return send();
  },
  "no filters": (url, send) => {
    for (const key of [...url.searchParams.keys()]) {
      if (url.searchParams.has("limit") && key !== "objectType" && FILTER.test(key)) {
        url.searchParams.delete(key);
      }
    }
    return send();
  },
  "no totals": editing((entries) =>
    entries.map(([key, value]) => [key, key === "total" && isList(entries) ? null : value])
  ),
  "JSON numbers": editing((entries) =>
    entries.map(([key, value]) => {
      const numeric = typeof value === "string" && /^-?\d+(\.\d+)?$/.test(value);
      return [key, numeric && key !== "objects" && !TEXTS.test(key) ? Number(value) : value];
    })
  ),
  "no nulls": editing((entries) =>
    entries.filter(([key, value]) => value !== null || key === "objects")
  ),
  "fewest fields": editing((entries, model) =>
    entries.filter(([key]) => KEPT[model]?.test(key) ?? true)
  ),
};

export function withHabit(sim, habit) {
  const { fetch } = sim;
  sim.fetch = (address, init) => {
    const url = new URL(address);
    return Promise.try(HABITS[habit], url, () => fetch(url.href, init));
  };
  return sim;
}

/** The habits that can make a difference to a call that sends `requests`. */
export function habitsFor(requests) {
  return Object.keys(HABITS).filter((habit) => {
    const path = LOOKUPS[habit.replace(/^(no|empty) /, "")];
    return !path || requests.some((request) => path.test(request.path));
  });
}
