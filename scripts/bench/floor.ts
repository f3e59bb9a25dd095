/** The least time in which sevDesk can give what a tool needs. */
import { sumOf } from "../../src/core/money.ts";
import { PAGE_SIZE } from "../../src/sevdesk/offsets.ts";
import { MAX_IN_FLIGHT } from "../../src/sevdesk/pacer.ts";
import { LATENCY } from "./stage.ts";

/** The rows of one list or record. A few lists come in one piece, whatever is asked. */
export type Read = number | { unpaged: number };

/** What can be asked for at the same time. */
export type Round = readonly Read[];

const { delayMs, perRowMs } = LATENCY;

function rowsOf(read: Read): number {
  return typeof read === "number" ? read : read.unpaged;
}

/** A list comes in one page, or is shared out after a request has told its size. */
function readMs(read: Read): number {
  const rows = rowsOf(read);
  const whole = delayMs + rows * perRowMs;
  const shared = 2 * delayMs + rows * perRowMs / MAX_IN_FLIGHT;
  if (typeof read !== "number") return whole;
  return rows > PAGE_SIZE ? shared : Math.min(whole, shared);
}

/** No request in flight is ever idle, and no row is read twice. */
function roundMs(round: Round): number {
  const requests = sumOf(round, (read) => Math.max(1, Math.ceil(rowsOf(read) / PAGE_SIZE)));
  const work = requests * delayMs + sumOf(round, rowsOf) * perRowMs;
  return Math.max(work / MAX_IN_FLIGHT, ...round.map(readMs));
}

/** Each round needs an answer of the one before. */
export function floorOf(rounds: readonly Round[]): number {
  return sumOf(rounds, roundMs);
}
