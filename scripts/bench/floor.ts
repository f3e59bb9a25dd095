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

/** The rows are spread perfectly over the requests in flight, and none is read twice. */
function roundMs(round: Round): number {
  const rows = round.map((read) => typeof read === "number" ? read : read.unpaged);
  const requests = sumOf(rows, (count) => Math.max(1, Math.ceil(count / PAGE_SIZE)));
  const work = Math.max(MAX_IN_FLIGHT, requests) * delayMs + sumOf(rows, Number) * perRowMs;
  const unpaged = round.map((read) => typeof read === "number" ? 0 : read.unpaged);
  return Math.max(work / MAX_IN_FLIGHT, delayMs + Math.max(...unpaged) * perRowMs);
}

/** Each round needs an answer of the one before. */
export function floorOf(rounds: readonly Round[]): number {
  return sumOf(rounds, roundMs);
}
