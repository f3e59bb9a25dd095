import { LIMITS } from "./limits.ts";

/**
 * What a worker can parse. Each module exports `parse(bytes, options)`, whose result is plain data
 * and whose `UserError` continues the sentence "Cannot read FILE: ".
 */
export const PARSERS = {
  receipt: { maxBytes: LIMITS.receiptBytes, load: () => import("./receipt/parse.ts") },
  statement: { maxBytes: LIMITS.statementBytes, load: () => import("./statements/parse.ts") },
};

export type ParserName = keyof typeof PARSERS;

type Parse<Name extends ParserName> = Awaited<ReturnType<typeof PARSERS[Name]["load"]>>["parse"];
export type ParseOptions<Name extends ParserName> = Parameters<Parse<Name>>[1];
export type ParseResult<Name extends ParserName> = Awaited<ReturnType<Parse<Name>>>;
