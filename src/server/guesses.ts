/**
 * Words that a model tries from habit, with the arguments or values that it may mean by them. By
 * spelling alone, the nearest to `unpaid` would be `paid`.
 */
const GUESSES: readonly (readonly [tried: string, meant: string])[] = [
  ["id number", "document documents contact part voucher records"],
  ["ids document invoice invoices", "documents document invoices invoice records"],
  ["customer client supplier vendor contactid kunde", "contact supplier"],
  ["contact vendor", "supplier"],
  ["query search q name filter", "text"],
  ["from to start end startdate enddate datefrom dateto date year month quarter", "period"],
  ["offset page", "cursor"],
  ["items lines lineitems", "positions"],
  ["description", "name text note"],
  ["hours qty", "quantity"],
  ["unitprice rate amount", "price gross paidAmount"],
  ["vat vatrate tax", "taxRate"],
  ["duedate", "paymentDays"],
  ["deliverydate", "servicePeriod"],
  ["interval", "repeat"],
  ["enddate", "repeatUntil"],
  ["body message", "text"],
  ["status", "state answer"],
  ["stopped stop cancelled", "ended"],
  ["type", "kind"],
  ["kind", "type"],
  ["unpaid outstanding due offen", "open"],
  ["offer quote confirmation deliverynote", "order offer"],
  ["reminder cancellation template rechnung", "invoice"],
  ["receipt bill expense beleg", "voucher expenses"],
  ["income sales", "revenue"],
];

/** What no argument or value stands for. */
const DETOURS: Readonly<Record<string, string>> = {
  "status overdue": "Pass overdue: true instead.",
  "billAs final": "sevDesk's API makes no final invoice (Schlussrechnung) that subtracts " +
    "advances. The person writes it in sevDesk, from the order.",
};

export function guessedFrom(word: string, known: readonly string[]): string | undefined {
  const plain = word.toLowerCase().replace(/[ _-]/g, "");
  return GUESSES.filter(([tried]) => tried.split(" ").includes(plain))
    .flatMap(([, meant]) => meant.split(" ")).find((name) => known.includes(name));
}

export function detourFor(argument: string, value: string): string | undefined {
  return DETOURS[`${argument} ${value}`];
}
