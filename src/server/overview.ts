/** One row for each of a person's companies, read side by side. A failure spoils only its row. */
import { describeError, UserError } from "../core/errors.ts";
import type { JsonObject } from "../core/json.ts";
import { secretsOf } from "../core/settings.ts";
import { alarm } from "../core/sleep.ts";
import { truncate } from "../core/text.ts";
import type { Overview } from "../tools/tool.ts";
import { companiesOf } from "./accounts.ts";
import { type CallOptions, companyFor, createCall, timingOf } from "./company.ts";
import type { Runtime } from "./runtime.ts";

/** Of a call's time, so that the others are still reported when one company stays silent. */
const SHARE = 0.3;

async function rowOf(
  runtime: Runtime,
  overview: Overview,
  account: string,
  options: CallOptions,
): Promise<JsonObject> {
  const waitMs = timingOf(runtime).callMs * SHARE;
  const late = new AbortController();
  const reason = new UserError("sevDesk did not answer in time; ask for this company alone.");
  const stopAlarm = alarm(waitMs, () => late.abort(reason));
  const signal = AbortSignal.any([options.signal, late.signal]);
  try {
    const company = await companyFor(runtime, options.person, account);
    return { account, ...await overview.row(createCall(runtime, company, { ...options, signal })) };
  } catch (error) {
    options.signal.throwIfAborted();
    return { account, error: truncate(describeError(error, secretsOf(runtime.settings)), 300) };
  } finally {
    stopAlarm();
  }
}

export async function readOverview(
  runtime: Runtime,
  overview: Overview,
  options: CallOptions,
): Promise<JsonObject> {
  const accounts = await Promise.all(
    companiesOf(runtime, options.person).map(({ name }) => rowOf(runtime, overview, name, options)),
  );
  const unread = accounts.filter(({ error }) => error).map(({ account }) => account).join(", ");
  return {
    accounts,
    basis: overview.basis,
    warnings: unread ? [`Not read, so nothing is known about: ${unread}.`] : undefined,
  };
}
