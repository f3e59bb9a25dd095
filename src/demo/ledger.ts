/**
 * The books of a simulated company, as plain data. Amounts are cents, days are Berlin days, times
 * are Unix seconds, and statuses and types are sevDesk's own codes. Every list ascends by id. Ids
 * are unique per model only: an invoice and a voucher can have the same one.
 */
import type { Day } from "../core/day.ts";
import type { Cents, Sums } from "../core/money.ts";
import type { DocumentKind } from "../core/toolsets.ts";

export interface Stamped {
  id: string;
  created: number;
  /** Edits move it; payments, finalizing and locking do not. */
  updated: number;
}

export interface DocumentRef {
  kind: DocumentKind;
  id: string;
}

/** Its sums are in EUR, and before a discount on the whole document. */
export interface Position extends Sums {
  id: string;
  documentId: string;
  order: number;
  /** On a voucher, the comment. */
  name: string | null;
  text: string | null;
  quantity: number;
  /** Of one unit, in cents of the document's currency; net or gross by its `showNet`. */
  price: number;
  /** In percent. */
  discount: number;
  taxRate: number;
  unitId: string;
  partId: string | null;
  /** An option in an offer, which stays out of the totals. */
  optional: boolean;
  /** On a voucher: the number of the booking account in SKR03. */
  account: string | null;
  /** Booked under bookkeeping 1.0, so the API shows an `accountingType`. */
  legacy: boolean;
  isAsset: boolean;
}

export interface Discount {
  /** Percent, or else cents that follow `showNet`. Negative for a surcharge. */
  value: number;
  percentage: boolean;
  text: string;
}

export interface Recurrence {
  /** An ISO duration. */
  interval: string | null;
  start: Day | null;
  next: Day | null;
  end: Day | null;
  generates: boolean;
}

/** An invoice, credit note, order or voucher. Its sums are in EUR, after discounts. */
export interface Document extends Stamped, Sums {
  kind: DocumentKind;
  /** RE, SR, MA, WKR, AR, TR or ER; CN; AN, AB or LI; VOU or RV. */
  type: string;
  status: number;
  /** On a voucher, the receipt number. */
  number: string | null;
  /** Commission credit notes are expenses; other credit notes lower revenue. */
  side: "revenue" | "expense";
  date: Day | null;
  /** Seconds past midnight on `date`, as generated documents have them. */
  time: number;
  deliveryDate: Day | null;
  deliveryUntil: Day | null;
  /** Days; a voucher has `paymentDeadline` instead. */
  timeToPay: number | null;
  paymentDeadline: Day | null;
  skontoPercent: number;
  skontoDays: number;
  contactId: string | null;
  supplierName: string | null;
  vatId: string | null;
  iban: string | null;
  header: string | null;
  headText: string | null;
  footText: string | null;
  note: string | null;
  address: string | null;
  addressName: string | null;
  street: string | null;
  zip: string | null;
  city: string | null;
  /** ISO codes in lower case. */
  country: string | null;
  deliveryCountry: string | null;
  /** What it really is, even where the API shows only `taxType`. */
  taxRule: number;
  /** Set on records of bookkeeping 1.0, for which the API shows no rule. */
  taxType: string | null;
  taxText: string | null;
  bookingCategory: string | null;
  currency: string;
  /** EUR per unit of `currency`. */
  exchangeRate: number;
  /** The sums in `currency`, unless that is EUR. */
  foreign: Sums | null;
  showNet: boolean;
  positions: Position[];
  discount: Discount | null;
  /** The sums by tax rate, which the API does not show. */
  byRate: (Sums & { rate: number })[];
  /** Has the sign of `gross` when booked correctly, and equals it once settled, Skonto or not. */
  paid: Cents;
  payDate: Day | null;
  sendDate: Day | null;
  sendType: string | null;
  locked: Day | null;
  /** The API does not show this: only the cancellation's `origin` tells. */
  cancelled: boolean;
  origin: DocumentRef | null;
  recurrence: Recurrence | null;
  reminder: { level: number; total: Cents; deadline: Day | null } | null;
  eInvoice: boolean;
  /** What `changeParameter` has set, such as `language`. */
  layout: Record<string, string> | null;
  contactPersonId: string | null;
  paymentMethodId: string | null;
  costCentreId: string | null;
  fileId: string | null;
}

export interface Address extends Stamped {
  contactId: string;
  name: string | null;
  street: string | null;
  zip: string | null;
  city: string | null;
  country: string;
  categoryId: string | null;
}

/** sevDesk's CommunicationWay. */
export interface Channel extends Stamped {
  contactId: string;
  /** EMAIL, PHONE, MOBILE or WEB. */
  type: string;
  value: string;
  keyId: string;
  main: boolean;
}

export interface Contact extends Stamped {
  /** An organisation has `name`, a person `firstName` and `lastName`. */
  name: string | null;
  firstName: string | null;
  lastName: string | null;
  number: string | null;
  status: number;
  categoryId: string;
  parentId: string | null;
  note: string | null;
  title: string | null;
  gender: string | null;
  vatId: string | null;
  taxNumber: string | null;
  iban: string | null;
  bic: string | null;
  buyerReference: string | null;
  governmentAgency: boolean;
  exemptVat: boolean;
  timeToPay: number | null;
  skontoPercent: number | null;
  /** Off every invoice, in percent or euros. */
  discount: { value: number; isPercent: boolean } | null;
  skontoDays: number | null;
  addresses: Address[];
  channels: Channel[];
}

export interface Part extends Stamped {
  name: string;
  number: string;
  text: string | null;
  status: number;
  categoryId: string | null;
  unitId: string;
  /** Net. */
  price: number;
  taxRate: number;
  stock: number;
  stockEnabled: boolean;
}

export interface BankAccount extends Stamped {
  name: string;
  type: "bank_feed" | "file_import" | "clearing" | "cash";
  iban: string | null;
  currency: string;
  /** 100 active, 0 archived. */
  status: number;
}

/** A bank line. */
export interface Transaction extends Stamped {
  accountId: string;
  status: number;
  /** The booking day. */
  date: Day;
  valueDate: Day;
  amount: Cents;
  /** The sum of its rows in the payment log. */
  assigned: Cents;
  name: string | null;
  iban: string | null;
  purpose: string | null;
  locked: Day | null;
  /** A deleted line leaves the lists, and stays readable by id. */
  deleted: Day | null;
}

/** A row of the payment log, signed like its bank line. */
export interface Payment extends Stamped {
  transactionId: string | null;
  kind: DocumentKind;
  documentId: string;
  amount: Cents;
  date: Day;
  /** FULL_PAYMENT, N, CB, MTC, O or OF. The API does not show it. */
  type: string;
}

export interface Mail extends Stamped {
  document: DocumentRef;
  to: string;
  cc: string | null;
  bcc: string | null;
  subject: string;
  text: string;
  copy: boolean;
  xml: boolean;
  attachments: string | null;
}

export interface StoredFile extends Stamped {
  name: string;
  mime: string;
  /** The bytes or, for a generated receipt, the text from which its PDF is drawn on demand. */
  content: { base64: string } | { text: string };
}

export interface VatReturn extends Stamped {
  from: Day;
  to: Day;
  /** Cents by Kennzahl. */
  values: Record<string, Cents>;
  testCase: boolean;
}

export interface ExportJob extends Stamped {
  query: Readonly<Record<string, string>>;
  progressHash: string | null;
}

export interface Company {
  id: string;
  name: string;
  street: string | null;
  zip: string | null;
  city: string | null;
  email: string | null;
  phone: string | null;
  vatId: string | null;
  taxNumber: string | null;
  iban: string | null;
  bic: string | null;
  timeToPay: number;
  /** What new records follow. */
  system: "1.0" | "2.0";
  smallBusiness: boolean;
  lockOnFinalize: boolean;
  accountantNumber: string | null;
  accountantClientNumber: string | null;
  accountingYearBegin: Day | null;
}

/** An unbooked bank line, and what it really pays: nothing, where `documents` is empty. */
export interface TrueMatch {
  transactionId: string;
  documents: (DocumentRef & { amount: Cents })[];
  how:
    | "number"
    | "mangled_number"
    | "name_only"
    | "iban_only"
    | "skonto"
    | "part_payment"
    | "several"
    | "rival"
    | "nothing";
}

/** A flaw that was put into the books on purpose. */
export interface Finding {
  type:
    | "duplicate_voucher"
    | "number_gap"
    | "line_without_receipt"
    | "voucher_without_file"
    | "old_draft"
    | "missing_monthly_bill"
    | "foreign_supplier_without_reverse_charge"
    | "eu_sale_without_vat_id";
  date: Day;
  documents: DocumentRef[];
  /** The missing number, the supplier who did not bill, or the id of the bank line. */
  detail?: string;
}

/** The number ranges: invoices, credit notes, the three types of order, and contacts. */
export type Sequence = "RE" | "GU" | "AN" | "AB" | "LI" | "contact";

export interface Ledger {
  company: Company;
  users: { id: string; name: string; email: string }[];
  costCentres: { id: string; number: string; name: string }[];
  contacts: Contact[];
  parts: Part[];
  documents: Record<DocumentKind, Document[]>;
  bankAccounts: BankAccount[];
  transactions: Transaction[];
  payments: Payment[];
  tags: (Stamped & { name: string })[];
  tagRelations: (Stamped & { tagId: string; document: DocumentRef })[];
  mails: Mail[];
  files: StoredFile[];
  /** Files that wait for a voucher, under the name that the upload answered with. */
  uploads: StoredFile[];
  vatReturns: VatReturn[];
  exportJobs: ExportJob[];
  /** The next number of each range. */
  counters: Record<Sequence, number>;
  /** The last id given out, by model. */
  lastIds: Record<string, number>;
  /** What the generator knows and the API does not tell. Later changes do not update it. */
  truth: { matches: TrueMatch[]; findings: Finding[] };
}
