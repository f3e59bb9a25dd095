import * as z from "zod";
import { readTransaction, transactionFinder } from "../../accounting/banking/read.ts";
import { UserError } from "../../core/errors.ts";
import { transactionStatusRequest } from "../../sevdesk/writes/actions.ts";
import { planEach } from "../plan.ts";
import { writeTool } from "../tool.ts";
import { records, transactionRow } from "./batch.ts";

export const tool = writeTool({
  name: "sevdesk_transaction_update",
  title: "Mark bank lines private",
  germanTitle: "Umsätze als privat markieren oder öffnen",
  toolset: "banking",
  tier: "commit",
  effect: "converges",
  // `transactionStatusRequest` only switches between two states, in either direction.
  destructive: false,
  description: "Mark open bank transactions (a payment or charge) as private (personal, not " +
    "business), or open again. To assign them to documents use sevdesk_payment_book. Deutsch: " +
    "Umsatz, Abbuchung privat, private, nicht geschäftlich, nicht betrieblich, Privatentnahme, " +
    "Privateinlage, Privatausgabe.",
  input: z.object({ transactions: records, status: z.enum(["private", "open"]) }),
  plan({ transactions, status }, call) {
    const find = transactionFinder(call, transactions);
    return planEach(transactions, async (said) => {
      const line = await find(said);
      const { id } = line;
      if (line.status !== "open" && line.status !== "private") {
        throw new UserError(
          `Cannot mark transaction ${id} ${status}: it is ${line.status}. Remove the payments of ` +
            "its documents with sevdesk_document_reset first.",
        );
      }
      const key = `transaction:${id}`;
      const item = { key, row: transactionRow(line), records: [key], data: { id, status } };
      if (line.status === status) return { ...item, done: { id, status } };
      return { ...item, changes: [{ field: "status", old: line.status, new: status }] };
    });
  },
  async apply({ id, status }, steps) {
    const readStatus = async () => (await readTransaction(steps.call, id))?.status;
    await steps.run({
      name: "status",
      request: transactionStatusRequest(id, status),
      result: () => true,
      prove: async () => await readStatus() === status || undefined,
      check: `See with sevdesk_transaction_list whether transaction ${id} is ${status}.`,
    });
    return { id, status: await readStatus() };
  },
});
