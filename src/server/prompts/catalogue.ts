/** The recurring jobs, as prompts. Each is offered only while all its tools are. */

export interface JobPrompt {
  name: string;
  title: string;
  description: string;
  argument: { name: "month" | "period" | "daysOverdue" | "folder"; description: string };
  /** Sentences for the model. The `sevdesk_…` names in them are the tools that it needs. */
  steps: readonly string[];
}

export const PROMPTS: readonly JobPrompt[] = [
  {
    name: "month_end_close",
    title: "Close a month (Monatsabschluss)",
    description: "Checks a month's books, and says what is left to do before it is locked.",
    argument: { name: "month", description: "Such as 2026-11; by default last month" },
    steps: [
      "Close the month {value}.",
      "Run sevdesk_books_audit for it, and sevdesk_ledger_summarize for revenue and for expenses.",
      "Give me the totals, then the findings, worst first, each with what would fix it.",
      "Change nothing until I say so. Offer to lock the month only when no finding is left, " +
      "and tell me that locking cannot be undone.",
    ],
  },
  {
    name: "vat_return",
    title: "Prepare the VAT return (UStVA)",
    description: "The figures of a VAT return by Kennzahl, with what to check before filing.",
    argument: {
      name: "period",
      description: "Such as 2026-Q4 or 2026-11; by default last quarter",
    },
    steps: [
      "Prepare my VAT return for {value}.",
      "Run sevdesk_vat_summarize and sevdesk_books_audit for that period.",
      "Show each Kennzahl, the amount payable and the deadline.",
      "Name everything that could not be placed and each finding that could change a figure.",
      "If both the accrual and the cash basis come back, ask which one I file on.",
    ],
  },
  {
    name: "dunning_run",
    title: "Remind late payers (Mahnlauf)",
    description: "Drafts reminders for overdue invoices, and sends them once approved.",
    argument: {
      name: "daysOverdue",
      description: "Only invoices this many days late; 14 by default",
    },
    steps: [
      "Remind everyone who is at least {value} days late.",
      "Show me who that is with sevdesk_open_item_list.",
      "Draft all reminders in one call of sevdesk_reminder_create, and tell me which invoices it " +
      "left out because a bank line seems to pay them.",
      "When I have seen the drafts, offer to mail them together.",
    ],
  },
  {
    name: "book_receipts",
    title: "Book receipts (Belege buchen)",
    description: "Reads a folder of receipts and books them with one approval.",
    argument: { name: "folder", description: "Inside the input folder; by default all of it" },
    steps: [
      "Book my receipts in the folder {value}.",
      "Read them with sevdesk_receipt_parse; if it has none, give me its upload link.",
      "Leave out what is already in the books or addressed to another company.",
      "Ask me where the account or tax rule is in doubt; do not guess.",
      "Then book them all in one call of sevdesk_voucher_book.",
    ],
  },
  {
    name: "reconcile_bank",
    title: "Reconcile the bank (Bankabgleich)",
    description: "Matches unbooked bank lines to documents and books them with one approval.",
    argument: { name: "period", description: "Such as 2026-11; by default last quarter" },
    steps: [
      "Reconcile my bank lines of {value}.",
      "Run sevdesk_transaction_match, and ask me about each match that is not certain.",
      "Book the certain and the confirmed ones in one call of sevdesk_payment_book.",
      "Then list the lines that have no document.",
    ],
  },
];
