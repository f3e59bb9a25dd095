/** Every request that may leave for sevDesk, with the tier it needs. The client refuses the rest. */
import { isObject } from "../core/json.ts";
import type { Tier } from "../core/tiers.ts";
import type { ApiRequest, Method } from "./request.ts";

/** A tier, or a judge of query and body. `undefined` refuses the request at every tier. */
type Rule = Tier | ((request: ApiRequest) => Tier | undefined);

interface Endpoint {
  method: Method;
  /** `{id}` stands for digits. */
  path: string;
  rule: Rule;
}

const SALES = ["Invoice", "CreditNote", "Order"];
const PAYABLE = ["Invoice", "CreditNote", "Voucher"];

function on(method: Method, paths: readonly string[], rule: Rule): Endpoint[] {
  return paths.map((path) => ({ method, path, rule }));
}

function below(models: readonly string[], ...suffixes: string[]): string[] {
  return models.flatMap((model) => suffixes.map((suffix) => `/${model}${suffix}`));
}

/** A `save…` factory drafts at the draft status and finalizes at any other. */
function saving(key: string, draftStatus: number): (request: ApiRequest) => Tier {
  return ({ body }) => {
    const record = body?.[key];
    return isObject(record) && Number(record.status) === draftStatus ? "write" : "commit";
  };
}

/** A recurring template is no booking, so editing it is drafting while its status stays. */
const savingInvoice: Rule = (request) => {
  const record = request.body?.invoice;
  const editsTemplate = isObject(record) && record.invoiceType === "WKR" && Boolean(record.id) &&
    record.status === undefined;
  return editsTemplate ? "write" : saving("invoice", 100)(request);
};

/** An export that locks the documents in it is never sent. */
const exporting: Rule = ({ query }) =>
  Object.keys(query ?? {}).some((key) => /^enshrine/i.test(key)) ? undefined : "write";

/** GETs beyond `/Model` and `/Model/{id}` that change nothing, whatever their query. */
export const PLAIN_READS: readonly string[] = [
  "/Tools/bookkeepingSystemVersion",
  "/CheckAccount/{id}/getBalanceAtDate",
  "/Contact/Factory/getNextCustomerNumber",
  "/Contact/Factory/findContactsByCustomFieldValue",
  "/Contact/Mapper/checkCustomerNumberAvailability",
  "/Contact/{id}/getTabsItemCount",
  "/ContactCustomFieldSetting/{id}/getReferenceCount",
  "/Textparser/fetchDictionaryEntriesByType",
  "/Part/{id}/getStock",
  "/Invoice/{id}/getIsPartiallyPaid",
  "/Invoice/{id}/getXml",
  "/Invoice/{id}/getLastDunning",
  "/Invoice/Factory/getOpenInvoiceReminderDebit",
  ...below(["Invoice", "Order"], "/{id}/getPositions"),
  ...below(SALES, "/{id}/getDiscounts"),
  "/Order/{id}/getRelatedObjects",
  "/Document/{id}/download",
  "/DocServer/getLetterpapersWithThumb",
  "/DocServer/getTemplatesWithThumb",
  "/SevSequence/Factory/getByType",
  "/Progress/getProgress",
  "/ExportJob/jobDownloadInfo",
  ...below(
    ["ReceiptGuidance"],
    "/forAllAccounts",
    "/forAccountNumber",
    "/forTaxRule",
    "/forRevenue",
    "/forExpense",
  ),
];

export const ENDPOINTS: readonly Endpoint[] = [
  ...on("GET", PLAIN_READS, "read"),
  // Without the flag this GET finalizes a draft, and may lock it.
  ...on(
    "GET",
    below(SALES, "/{id}/getPdf"),
    ({ query }) => query?.preventSendBy === true ? "read" : undefined,
  ),
  // Redraws the PDF and leaves the document as it is.
  ...on("POST", below(SALES, "/{id}/render"), "read"),
  // Anything but an explicit `false` may use up a number.
  ...on(
    "GET",
    ["CreditNote", "Order"].map((model) => `/${model}/Factory/getNext${model}Number`),
    ({ query }) => query?.useNextNumber === false ? "read" : "write",
  ),

  ...on("POST", ["/Contact", "/ContactAddress", "/CommunicationWay", "/Part"], "write"),
  ...on("PUT", below(["Contact", "ContactAddress", "CommunicationWay", "Part"], "/{id}"), "write"),
  ...on("POST", ["/Invoice/Factory/saveInvoice"], savingInvoice),
  ...on("POST", ["/CreditNote/Factory/saveCreditNote"], saving("creditNote", 100)),
  ...on("POST", ["/Order/Factory/saveOrder"], saving("order", 100)),
  ...on("POST", ["/Voucher/Factory/saveVoucher"], saving("voucher", 50)),
  ...on("POST", [
    "/Invoice/Factory/createInvoiceFromOrder",
    "/Invoice/Factory/createInvoiceReminder",
    "/CreditNote/Factory/createFromInvoice",
    "/Order/Factory/createContractNoteFromOrder",
    "/Order/Factory/createPackingListFromOrder",
    "/Voucher/Factory/uploadTempFile",
    "/Tag/Factory/create",
    "/CheckAccount/Factory/fileImportAccount",
    "/CheckAccountTransaction",
  ], "write"),
  ...on("DELETE", ["/TagRelation/{id}"], "write"),
  ...on("PUT", below(SALES, "/{id}/changeParameter"), "write"),
  // Recording the answer to an offer (300 rejected, 500 accepted) binds nobody. Any other field
  // would change an order that has gone out.
  ...on("PUT", ["/Order/{id}"], ({ body: { status, ...others } = {} }) => {
    const answers = [300, 500].includes(Number(status)) && Object.keys(others).length === 0;
    return answers ? "write" : undefined;
  }),
  ...on("PUT", ["/SevClient/{id}/updateExportConfig"], "write"),
  ...on("POST", ["/Export/createDatevCsvZipExportJob"], exporting),
  ...on("GET", ["/Progress/generateDownloadHash"], "write"),

  ...on("PUT", below(SALES, "/{id}/sendBy"), "commit"),
  ...on(
    "PUT",
    below(PAYABLE, "/{id}/bookAmount", "/{id}/resetToOpen", "/{id}/resetToDraft", "/{id}/enshrine"),
    "commit",
  ),
  ...on("POST", ["/Invoice/{id}/cancelInvoice"], "commit"),
  ...on("PUT", ["/CheckAccountTransaction/{id}"], "commit"),
  ...on(
    "DELETE",
    below([...SALES, "Voucher", "Contact", "CheckAccountTransaction"], "/{id}"),
    "commit",
  ),

  ...on("POST", below(SALES, "/{id}/sendViaEmail"), "external"),
];

const RULES = new Map(ENDPOINTS.map(({ method, path, rule }) => [`${method} ${path}`, rule]));

/** `/Invoice/42/getPdf` as the table writes it. */
export function pathPattern(path: string): string {
  return path.replace(/\/\d+(?=\/|$)/g, "/{id}");
}

/** `/Model` and `/Model/{id}` are reads for every model. These roots hold actions, not records. */
export function isRecordPath(pattern: string): boolean {
  return /^\/[a-z]+(\/\{id\})?$/i.test(pattern) &&
    !/^\/(Export|Report|Progress)(\/|$)/i.test(pattern);
}

/** The tier that a request needs, or `undefined` if it must never be sent. */
export function tierOf(request: ApiRequest): Tier | undefined {
  if (!/^[a-z\d/]+$/i.test(request.path)) return undefined;
  const pattern = pathPattern(request.path);
  const rule = RULES.get(`${request.method} ${pattern}`);
  if (rule) return typeof rule === "string" ? rule : rule(request);
  return request.method === "GET" && isRecordPath(pattern) ? "read" : undefined;
}
