/** The metadata lint: rules that hold for every tool, as clients see it. */
import { listTools, toolTokens } from "../scripts/support/surface.ts";
import { assert } from "./support/assert.ts";

const ALL = await listTools({ SEVDESK_TIER: "external", SEVDESK_TOOLSETS: "all" });
const DEFAULT = await listTools({});
const names = (tools) => tools.map((tool) => tool.name);

/** Each of these breaks some client. */
const BANNED = ["$ref", "$schema", "$defs", "anyOf", "oneOf", "allOf", "not", "const"]
  .concat("exclusiveMinimum", "exclusiveMaximum", "propertyNames", "prefixItems");

function schemaFaults(schema, at) {
  const faults = BANNED.filter((key) => key in schema).map((key) => `${at} uses ${key}`);
  const need = (holds, what) => holds || faults.push(`${at} lacks ${what}`);
  need(typeof schema.type === "string", "a single type");
  if (schema.type === "string") need(schema.enum || schema.maxLength, "a cap");
  if (["number", "integer"].includes(schema.type)) {
    need(schema.maximum < 1e12 && schema.minimum > -1e12, "a range");
  }
  if (schema.type === "array") need(schema.items && schema.maxItems, "items and a cap");
  if (schema.type === "object") {
    need(schema.additionalProperties === false || schema.maxProperties, "strictness");
  }
  const inner = { ...schema.properties, "[]": schema.items, "*": schema.additionalProperties };
  return faults.concat(
    Object.entries(inner).flatMap(([key, field]) =>
      field ? schemaFaults(field, `${at}.${key}`) : []
    ),
  );
}

Deno.test("the schema lint finds what it is meant to", () => {
  const properties = { a: { type: "string" }, b: { anyOf: [] }, c: { type: "array" } };
  assert.deepEqual(schemaFaults({ type: "object", properties }, "t"), [
    "t lacks strictness",
    "t.a lacks a cap",
    "t.b uses anyOf",
    "t.b lacks a single type",
    "t.c lacks items and a cap",
  ]);
});

Deno.test("input schemas are strict, capped and portable", () => {
  assert.deepEqual(ALL.flatMap((tool) => schemaFaults(tool.inputSchema, tool.name)), []);
});

Deno.test("names and titles are unique, and hints complete and true to the tier", () => {
  assert.equal(new Set(names(ALL)).size, ALL.length);
  assert.equal(new Set(ALL.map((tool) => tool.title)).size, ALL.length);
  for (const { name, title, description, annotations, inputSchema } of ALL) {
    assert.match(name, /^sevdesk_[a-z_]{3,40}$/);
    assert.ok(title, name);
    const tier = /Tier: (\w+)\.$/.exec(description)[1];
    assert.deepEqual(
      Object.values(annotations).map((hint) => typeof hint),
      Array(4).fill("boolean"),
    );
    assert.equal(annotations.readOnlyHint, tier === "read", name);
    assert.equal(annotations.openWorldHint, tier === "external", name);
    assert.equal("dryRun" in inputSchema.properties, tier !== "read", name);
  }
});

Deno.test("each description names a neighbour that exists, and no id", () => {
  for (const { name, description, inputSchema } of ALL) {
    const named = JSON.stringify([description, inputSchema]).match(/sevdesk_[a-z_]+/g) ?? [];
    assert.ok(named.some((other) => other !== name), `${name} names no neighbour`);
    assert.deepEqual(named.filter((other) => !names(ALL).includes(other)), [], name);
    assert.doesNotMatch(description, /\b(id|rule|status|category) \d+/i, name);
  }
});

Deno.test("tool counts and tokens stay within their budgets", () => {
  assert.equal(DEFAULT.length, 21);
  assert.ok(ALL.length <= 45, `${ALL.length} tools`);
  assert.ok(toolTokens(DEFAULT) <= 5_000, `${toolTokens(DEFAULT)} tokens by default`);
  assert.ok(toolTokens(ALL) <= 15_000, `${toolTokens(ALL)} tokens in all`);
});

Deno.test("toolsets pick the tools, and the kinds that they offer", async () => {
  const tools = await listTools({ SEVDESK_TOOLSETS: "Orders, parts" });
  assert.deepEqual(names(tools), [
    "sevdesk_order_list",
    "sevdesk_part_list",
    "sevdesk_document_get",
    "sevdesk_document_render",
  ]);
  assert.deepEqual(tools[2].inputSchema.properties.kind.enum, ["order"]);
  const contacts = await listTools({ SEVDESK_TOOLSETS: "contacts" });
  assert.deepEqual(names(contacts), ["sevdesk_contact_list", "sevdesk_contact_get"]);
});
