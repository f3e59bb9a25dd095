import { countTokens } from "../../scripts/support/surface.ts";
import { assert } from "./assert.ts";

/** Calls a report, checks that both forms of its answer fit 2,000 tokens, and gives its data. */
export async function assertShort(session, name, args = {}) {
  const { isError, content: [{ text }], structuredContent } = await session.raw(name, args);
  assert.ok(!isError, text);
  for (const form of [text, JSON.stringify(structuredContent)]) {
    assert.ok(countTokens(form) <= 2000, `${name} takes ${countTokens(form)} tokens`);
  }
  return structuredContent;
}
