/** One or more calls for every tool, each with the reads that its answer cannot do without. */
import type { Ledger } from "../../src/demo/mod.ts";
import type { Question } from "../support/ask.ts";
import type { Round } from "./floor.ts";
import { readCases } from "./read_cases.ts";
import { writeCases } from "./write_cases.ts";

export interface Case {
  /** The tool, and what sets this call apart from its others. */
  name: string;
  question: Question;
  /** Of a write, for its plan. */
  needs: Round[];
  /** Of a write that is also applied: the requests that must follow each other to make it. */
  steps?: number;
}

export function casesFor(ledger: Ledger): Case[] {
  return [...readCases(ledger), ...writeCases(ledger)];
}
