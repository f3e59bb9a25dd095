/** Prints what comes of the examples named on the command line, half an hour into a Berlin day. */
import { EXAMPLES, outcomeOf, prepare } from "./examples.ts";

const outcomes = {};
for (const example of EXAMPLES.filter(({ label }) => Deno.args.includes(label))) {
  await using prepared = await prepare(example, { now: "2026-12-15T00:30:00+01:00" });
  const { answer, writes } = await outcomeOf(prepared, { contract: false });
  outcomes[example.label] = { answer, writes };
}
console.log(JSON.stringify({ offset: new Date(0).getTimezoneOffset(), outcomes }));
