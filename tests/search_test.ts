/** Clients defer tools and find them by keyword: BM25 over names and descriptions, no stemming. */
import MiniSearch from "minisearch";
import { listTools } from "../scripts/support/surface.ts";
import { assert } from "./support/assert.ts";
import { TUNED, UNTOUCHED } from "./support/requests.ts";

const tools = await listTools({ SEVDESK_TIER: "external", SEVDESK_TOOLSETS: "all" });
const index = new MiniSearch({ fields: ["text"] });
index.addAll(tools.map(({ name, description }) => ({ id: name, text: `${name} ${description}` })));

function assertFound(labelled, share) {
  const requests = Object.entries(labelled).flatMap(([tool, texts]) =>
    texts.map((text) => ({ tool: `sevdesk_${tool}`, text }))
  );
  const missed = requests.filter(({ tool, text }) =>
    !index.search(text).slice(0, 3).some(({ id }) => id === tool)
  );
  const found = requests.length - missed.length;
  const lines = missed.map(({ tool, text }) => `\n${tool}: ${text}`).join("");
  assert.ok(found >= share * requests.length, `${found} of ${requests.length}; missed:${lines}`);
}

Deno.test("every tool has requests", () => {
  const labels = Object.keys(TUNED).map((tool) => `sevdesk_${tool}`);
  assert.deepEqual(labels.sort(), tools.map(({ name }) => name).sort());
});

Deno.test("90 % of the tuned requests have their tool in the top three", () => {
  assertFound(TUNED, 0.9);
});

Deno.test("90 % of the untouched requests have their tool in the top three", () => {
  assertFound(UNTOUCHED, 0.9);
});
