const rateOf = ({ ledger }) => ledger.company.smallBusiness ? 0 : 19;
const positionsFor = (sim) => [{ name: "Beratung", quantity: 2, price: 95, taxRate: rateOf(sim) }];
const address = { street: "Deichweg 4", zip: "25348", city: "Glückstadt" };

async function sentOffer(call) {
  const { items } = await call("order_list", { status: "sent", type: "offer" });
  return `id:${items[0].id}`;
}

export const examples = {
  contact_create: () => ({ name: "Sturmvogel GmbH", ...address, email: "post@example.com" }),
  contact_update: () => ({
    contact: "Nordlicht GmbH",
    paymentDays: 21,
    ...address,
    email: "neu@example.com",
  }),
  part_create: () => ({ name: "Lektorat", unit: "hour", priceNet: 70, taxRate: 19 }),
  part_update: () => ({ part: "Workshop", priceNet: 1234.5 }),
  invoice_create: [
    ({ sim }) => ({
      newContact: { name: "Sturmvogel GmbH", ...address },
      positions: positionsFor(sim),
      language: "en",
    }),
    async ({ call }) => ({ order: await sentOffer(call), billAs: "advance", billPercent: 30 }),
  ],
  order_create: [
    ({ sim }) => ({ contact: "Nordlicht GmbH", positions: positionsFor(sim) }),
    async ({ call }) => ({ type: "confirmation", order: await sentOffer(call) }),
  ],
  async credit_note_create({ call, sim }) {
    const { items } = await call("invoice_list", { contact: "Nordlicht GmbH", status: "paid" });
    return {
      invoice: `id:${items[0].id}`,
      positions: [{ name: "Nachlass", price: 1, taxRate: rateOf(sim) }],
    };
  },
  document_update: [
    async ({ call, sim }) => {
      const positions = positionsFor(sim);
      const { items } = await call("invoice_create", { contact: "Nordlicht GmbH", positions });
      const document = { kind: "invoice", document: `id:${items[0].id}` };
      await call("document_update", { ...document, addTags: ["alt"] });
      return { ...document, positions: [{ quantity: 3 }], addTags: ["neu"], removeTags: ["alt"] };
    },
    async ({ call }) => ({ kind: "order", document: await sentOffer(call), answer: "accepted" }),
  ],
};
