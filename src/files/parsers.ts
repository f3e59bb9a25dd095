/**
 * What a worker can parse. Each module exports `parse(bytes, options)`, whose result is plain data
 * and whose `UserError` continues the sentence "Cannot read FILE: ". `LIMITS` caps its files' size.
 */
export const PARSERS = {
  receipt: () => import("./receipt/parse.ts"),
  statement: () => import("./statements/parse.ts"),
};

export type ParserName = keyof typeof PARSERS;

type Parse<Name extends ParserName> = Awaited<ReturnType<typeof PARSERS[Name]>>["parse"];
export type ParseOptions<Name extends ParserName> = Parameters<Parse<Name>>[1];
export type ParseResult<Name extends ParserName> = Awaited<ReturnType<Parse<Name>>>;
