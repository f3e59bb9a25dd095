/**
 * Where our requests depart from sevDesk's OpenAPI document on purpose, and why. An entry names its
 * routes and, by problem (see `departures`), the places that it excuses, separated by spaces. `*`
 * stands for any run of characters, and `path: true` excuses a route that the document lacks.
 */

const keys = (parent, names) => names.split(" ").map((name) => `${parent}.${name}`).join(" ");
const query = (names) => keys("query", names);
const reference = (...names) =>
  names.map((name) => query(`${name}[id] ${name}[objectName]`)).join(" ");

const SAVE_SALES = /^POST .*\/save(Invoice|CreditNote|Order)$/;
const SAVE = /^POST .*\/save\w+$/;
const CHANGED = query("updateAfter");
const TAGGED = reference("tags[0]");

export const DEVIATIONS = [
  {
    why: "The API reads a number and its digits alike, and the document picks one form at random.",
    routes: /./,
    numeric: "*",
  },
  {
    why: "Paging and embeds work on every list, though only the introduction mentions them.",
    routes: /^GET \/\w+(\/\{id\})?$/,
    unknown: query("limit offset countAll embed"),
  },
  {
    why: "Lookup tables and the account's own records are undocumented, and seen on real accounts.",
    routes: new RegExp(
      "^GET /(SevClient|SevUser|StaticCountry|Unity|PaymentMethod|Category|CostCentre|TaxRule|" +
        "TaxSet|AccountDatev|AccountingType|TextTemplate|VatReport|Document)(/\\{id\\})?$",
    ),
    path: true,
    unknown: query("objectType"),
  },
  {
    why: "The payment log is undocumented, and the only link between bank lines and documents.",
    routes: /^GET \/CheckAccountTransactionLog$/,
    path: true,
    unknown: `${reference("checkAccountTransaction")} ${query("startDate")}`,
  },
  {
    why: "Undocumented, and seen on real accounts: files, discounts, drawing, deleting a draft.",
    routes: new RegExp(
      "^(GET /Document/\\{id\\}/download|GET /(Invoice|CreditNote)/\\{id\\}/getDiscounts|" +
        "POST /(Order|CreditNote)/\\{id\\}/render|DELETE /(Invoice|Voucher|TagRelation)/\\{id\\})$",
    ),
    path: true,
    unknown: "body.forceReload",
  },
  {
    why: "Undocumented, and the only way to reserve a number, which saving does not do.",
    routes: /^GET .*\/getNext(Order|CreditNote)Number$/,
    path: true,
    unknown: query("useNextNumber orderType creditNoteType"),
  },
  {
    why: "These filters are described in prose only, or were seen working.",
    routes: /^GET \/Invoice$/,
    unknown: `${CHANGED} ${TAGGED} ${reference("origin", "costCentre")} ` +
      query("invoiceType customerInternalNote showAll showMa showWkr"),
    value: query("status=50 status=750"),
  },
  {
    why: "These filters are described in prose only, or were seen working.",
    routes: /^GET \/Voucher$/,
    unknown: `${CHANGED} ${TAGGED} ${reference("costCentre")} ` +
      query("voucherType startPayDate endPayDate supplierName noRv"),
    value: query("status=150 status=750"),
  },
  {
    why: "These filters were seen working.",
    routes: /^GET \/CreditNote$/,
    unknown: `${CHANGED} ${TAGGED} ${reference("origin")} ${query("customerInternalNote")}`,
  },
  {
    why: "These filters are described in prose only, or were seen working.",
    routes: /^GET \/Order$/,
    unknown: `${CHANGED} ${TAGGED} ${query("orderType")}`,
  },
  {
    why: "These filters are described in prose only, or were seen working.",
    routes: /^GET \/Contact$/,
    unknown: `${CHANGED} ${reference("parent", "category")} ${query("name")}`,
  },
  {
    why: "Seen working on invoices only. Where it is dropped, the rows are tested again anyway.",
    routes: /^GET \/Order$/,
    unknown: reference("origin"),
  },
  {
    why: "Other clients depend on this filter; we test each row again.",
    routes: /^GET \/ContactAddress$/,
    unknown: reference("contact"),
  },
  {
    why: "The filter on the status was seen working.",
    routes: /^GET \/CheckAccountTransaction$/,
    unknown: query("status"),
  },
  {
    why: "The filters on tag and document were seen working.",
    routes: /^GET \/TagRelation$/,
    unknown: reference("tag", "object"),
  },
  {
    why:
      "The document requires a key for the positions that does not exist; they go in `…PosSave`.",
    routes: SAVE,
    missing: "body.*Pos",
  },
  {
    why:
      "Only one of `taxRule` and `taxType` may be sent, and small businesses have the type `ss`.",
    routes: SAVE,
    missing: "body.*.taxRule body.*.taxType",
    value: "body.*.taxType=ss",
  },
  {
    why: "Real accounts delete positions and discounts by an array of references.",
    routes: SAVE,
    type: "body.*PosDelete body.discountDelete",
    null: "body.*PosDelete",
  },
  {
    why: "Real accounts keep the positions under `null`; nobody reports what an empty list does.",
    routes: SAVE,
    null: "body.*PosSave",
  },
  {
    why:
      "sevDesk's prose wants these keys in every body, even when empty, and for all three kinds.",
    routes: SAVE_SALES,
    unknown: keys("body", "takeDefaultAddress discountSave discountDelete"),
    null: keys("body", "discountSave discountDelete"),
    type: "body.discountSave",
  },
  {
    why:
      "The structured address, which e-invoices need, and the country for OSS are not documented.",
    routes: SAVE_SALES,
    unknown: keys(
      "body.*",
      "addressName addressStreet addressZip addressCity deliveryAddressCountry",
    ),
  },
  {
    why: "A running template is saved without a status, since a field that is left out stays.",
    routes: /^POST .*\/saveInvoice$/,
    missing: "body.invoice.status",
  },
  {
    why: "Skonto can be 2.5 %. If sevDesk cuts it to the documented integer, the result says so.",
    routes: /^POST .*\/saveInvoice$/,
    type: "body.invoice.discount",
  },
  {
    why: "Rows show whether a position's discount is a percentage; the schema leaves that out.",
    routes: SAVE_SALES,
    unknown: "body.*PosSave.isPercentage",
  },
  {
    why: "The prose on invoices names this attribute of a reminder, and the schema leaves it out.",
    routes: /^POST .*\/saveInvoice$/,
    unknown: "body.invoice.reminderDeadline",
  },
  {
    why:
      "Real accounts take these fields of an invoice, which the document shows in answers at most.",
    routes: /^POST .*\/saveInvoice$/,
    unknown: keys(
      "body.invoice",
      "discountTime costCentre accountIntervall accountStartDate accountNextInvoice " +
        "accountEndDate propertyAutoGenerateRecurringInvoice",
    ),
  },
  {
    why: "The document's credit note is partly an invoice's; real accounts ask for these instead.",
    routes: /^POST .*\/saveCreditNote$/,
    missing: "body.creditNote.invoiceType",
    unknown: keys("body.creditNote", "creditNoteType deliveryDate refSrcInvoice"),
  },
  {
    why: "Real accounts take the fields of an invoice on a credit note too.",
    routes: /^POST .*\/saveCreditNote$/,
    unknown: keys("body.creditNote", "costCentre deliveryDateUntil"),
  },
  {
    why: "Orders and their positions are saved like invoices, with an id and `mapAll`.",
    routes: /^POST .*\/saveOrder$/,
    unknown: keys("body", "order.id orderPosSave.objectName orderPosSave.mapAll"),
  },
  {
    why: "The document lists revenue rules only, and a voucher is mostly an expense.",
    routes: /^POST .*\/save(Voucher|CreditNote)$/,
    value: [8, 9, 10, 12, 13, 14, 15, 16, 17, 22].map((id) => `body.*.taxRule.id=${id}`).join(" "),
  },
  {
    why: "A voucher is updated and finalized by saving it again with its id.",
    routes: /^POST .*\/saveVoucher$/,
    unknown: "body.voucher.id",
  },
  {
    why:
      "New reminders start at level 1. The schema has the level for answers only; it may be lost.",
    routes: /^POST .*\/saveInvoice$/,
    unknown: "body.invoice.dunningLevel",
  },
  {
    why: "A position has the account of one bookkeeping system, and either a net or a gross sum.",
    routes: /^POST .*\/saveVoucher$/,
    missing: keys("body.voucherPosSave", "accountDatev accountingType sumNet sumGross"),
  },
  {
    why: "The documented GET fails on real accounts; the job starts with a POST of the same query.",
    routes: /^POST \/Export\/createDatevCsvZipExportJob$/,
    path: true,
    unknown: query(
      "startDate endDate scope exportByPaydate includeEnshrined includeDocumentImages",
    ),
  },
];
