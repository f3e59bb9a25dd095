/** `openDemo` checks every test's requests. These tests show that the check can fail. */
import { assert } from "./support/assert.ts";
import { breaches } from "./support/contract.ts";
import { openDemo } from "./support/demo.ts";
import { DEVIATIONS } from "./support/deviations.ts";
import { OPENAPI } from "./support/openapi.ts";

const body = { $ref: "#/components/schemas/Thing" };
const TINY = {
  paths: {
    "/Thing/{thingId}": {
      put: {
        parameters: [{ name: "fast", in: "query", required: true, schema: { type: "boolean" } }],
        requestBody: { content: { "application/json": { schema: body } } },
      },
    },
  },
  components: {
    schemas: {
      Thing: {
        type: "object",
        required: ["size"],
        properties: {
          size: { type: "integer" },
          age: { type: "integer", readOnly: true },
          parts: { type: "array", items: { type: "string", enum: ["a"] } },
        },
      },
    },
  },
};

Deno.test("each kind of breach is found", () => {
  const good = { method: "PUT", path: "/Thing/7", query: { fast: "true" }, body: { size: 1 } };
  const found = (change) =>
    breaches([{ ...good, ...change }], TINY).map((line) => line.split(": ")[1]);
  assert.deepEqual(found({}), []);
  assert.deepEqual(found({ method: "DELETE", query: {}, body: undefined }), ["path"]);
  assert.deepEqual(found({ query: { slow: "1" } }), ["missing query.fast", "unknown query.slow"]);
  assert.deepEqual(found({ query: { fast: "yes" } }), ["type query.fast"]);
  assert.deepEqual(found({ body: { sise: 1 } }), ["missing body.size", "unknown body.sise"]);
  assert.deepEqual(found({ body: { size: 1, age: 2 } }), ["unknown body.age"]);
  assert.deepEqual(found({ body: { size: 1.5 } }), ["type body.size"]);
  assert.deepEqual(found({ body: { size: null, parts: ["a", "b"] } }), [
    "null body.size",
    "value body.parts=b",
  ]);
});

Deno.test("each deviation says why, and excuses something", () => {
  for (const { why, routes, ...excused } of DEVIATIONS) {
    assert.ok(why.length > 20 && Object.keys(excused).length > 0, String(routes));
  }
});

Deno.test(
  "a session fails when it closes after a stray request",
  { ignore: !OPENAPI },
  async () => {
    const ask = async (query, contract) => {
      await using demo = await openDemo({ sim: { invoices: 0 }, contract });
      await demo.call("api_get", { path: `/Invoice?${query}` });
    };
    await ask("status=200");
    await ask("colour=red", false);
    await assert.rejects(ask("colour=red"), /GET \/Invoice: unknown query\.colour/);
  },
);
