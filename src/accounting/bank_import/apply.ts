/** Sends the new lines of a statement, several at a time and none twice. */
import PQueue from "p-queue";
import { byId } from "../../core/collections.ts";
import { UserError } from "../../core/errors.ts";
import { formatMoney, sumOf, unlessEuro } from "../../core/money.ts";
import { createdId } from "../../sevdesk/answer.ts";
import { MAX_IN_FLIGHT } from "../../sevdesk/pacer.ts";
import {
  importAccountRequest,
  type NewTransaction,
  transactionRequest,
} from "../../sevdesk/writes/banking.ts";
import { readBankAccounts, readTransactions } from "../banking/read.ts";
import type { BookSteps, Outcome } from "../steps.ts";
import type { Comparable } from "./duplicates.ts";
import { wordingOf } from "./likeness.ts";
import { type Import, spanOf } from "./plan.ts";
import type { Target } from "./target.ts";

/** Planning found no account of this name, so one that is there now is ours. */
function createAccount(steps: BookSteps, { name, iban }: Target): Promise<string> {
  return steps.run({
    name: "account",
    request: importAccountRequest(name, iban ?? undefined),
    result: (answer) => createdId(answer),
    prove: async () =>
      (await readBankAccounts(steps.call))
        .find((account) => account.name === name && account.type === "file_import")?.id,
    check: `See with sevdesk_reference_lookup (type bank_accounts) whether ${name} exists.`,
  });
}

/** What tells a line from others once it is stored. sevDesk may cut the ends of its texts. */
function markOf(line: Comparable): string {
  const { name, purpose } = wordingOf(line);
  return `${line.date} ${line.amount} ${name.slice(0, 20)} ${purpose.slice(0, 40)}`;
}

/** `taken` holds the ids of all lines with this mark that were there before this one was sent. */
function addLine(
  steps: BookSteps,
  bankAccountId: string,
  [index, line]: [number, NewTransaction],
  taken: ReadonlySet<string>,
): Promise<string> {
  const { date, amount } = line;
  return steps.run({
    name: `line ${index + 1}`,
    request: transactionRequest(bankAccountId, line),
    result: (answer) => createdId(answer),
    prove: async () =>
      (await readTransactions(steps.call, { bankAccountId, period: { from: date, to: date } }))
        .find((row) => !taken.has(row.id) && markOf(row) === markOf(line))?.id,
    check: `See with sevdesk_transaction_list whether the line of ${formatMoney(amount)} on ` +
      `${date} is there.`,
  });
}

async function readBack(
  steps: BookSteps,
  bankAccountId: string,
  added: ReadonlyMap<string, NewTransaction>,
): Promise<void> {
  const period = spanOf([...added.values()]);
  const stored = byId(await readTransactions(steps.call, { bankAccountId, period }));
  const wrong = [...added].filter(([id, { amount }]) => stored.get(id)?.amount !== amount);
  if (wrong.length === 0) return;
  throw new UserError(
    `sevDesk took all ${added.size} lines, but lists ${wrong.length} of them not as they were ` +
      `sent, such as id ${wrong[0]?.[0]}. Check them before importing the file again.`,
  );
}

export async function applyImport(work: Import, steps: BookSteps): Promise<Outcome> {
  const { target, lines, duplicates } = work;
  const id = target.id ?? await createAccount(steps, target);
  const added = new Map<string, NewTransaction>();
  const taken = new Set(work.earlierIds);
  const failures: unknown[] = [];
  // Lines that look the same go one after another, or one could pass as proof of the other.
  const lanes = Map.groupBy(lines.entries(), ([, line]) => markOf(line));
  const sendLane = async (lane: [number, NewTransaction][]): Promise<void> => {
    for (const entry of lane) {
      if (failures.length > 0) return;
      const lineId = await addLine(steps, id, entry, taken);
      taken.add(lineId);
      added.set(lineId, entry[1]);
    }
  };
  await new PQueue({ concurrency: MAX_IN_FLIGHT }).addAll(
    [...lanes.values()].map((lane) => () => sendLane(lane).catch((error) => failures.push(error))),
  );
  const outcome = {
    id,
    bankAccount: target.name,
    imported: added.size,
    sum: formatMoney(sumOf(added.values(), ({ amount }) => amount)),
    currency: unlessEuro(target.currency),
    duplicates,
  };
  steps.note(outcome);
  if (failures.length > 0) throw failures[0];
  await readBack(steps, id, added);
  return outcome;
}
