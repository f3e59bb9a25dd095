/** One call per lifecycle tool, on the sample company. */
async function first(call, list, filters, test = () => true) {
  return (await call(list, { limit: 100, ...filters })).items.find(test);
}

const plain = ({ type, foreign }) => !type && !foreign;
const draft = async (call) => (await first(call, "invoice_list", { status: "draft" }, plain)).id;
const openLine = async (call) => (await first(call, "transaction_list", { status: "open" })).id;

/** Finalized, with nothing paid and no credit note against it. */
async function issued(call) {
  const id = await draft(call);
  await call("document_finalize", { kind: "invoice", documents: [id] });
  return id;
}

const onDraft = async ({ call }) => ({ kind: "invoice", documents: [await draft(call)] });

export const examples = {
  document_finalize: onDraft,
  document_send: onDraft,
  document_enshrine: async ({ call }) => ({ kind: "invoice", documents: [await issued(call)] }),
  async document_reset({ call }) {
    const document = await issued(call);
    await call("payment_book", { payments: [{ kind: "invoice", document, bankAccount: "Kasse" }] });
    return { kind: "invoice", documents: [document], to: "draft" };
  },
  invoice_cancel: async ({ call }) => ({ invoices: [await issued(call)], correctedDraft: true }),
  invoice_schedule: async ({ call }) => ({
    templates: [(await first(call, "invoice_list", { type: "template" })).id],
    repeat: "yearly",
    nextDate: "2027-03-01",
  }),
  record_delete: [
    async ({ call }) => ({ kind: "invoice", records: [await draft(call)] }),
    async ({ call }) => ({ kind: "transaction", records: [await openLine(call)] }),
  ],
  reminder_create: async ({ call }) => ({
    invoices: [(await first(call, "invoice_list", { overdue: true }, plain)).id],
  }),
  payment_book: [
    async ({ call }) => {
      const { transactionId, documents: [{ kind, id }] } = await first(call, "transaction_match");
      return { payments: [{ kind, document: id, transaction: transactionId, amount: 1 }] };
    },
    async ({ call }) => ({
      payments: [{
        kind: "invoice",
        document: await issued(call),
        amount: 1,
        bankAccount: "Kasse",
      }],
    }),
  ],
  transaction_update: async ({ call }) => (
    { transactions: [await openLine(call)], status: "private" }
  ),
};
