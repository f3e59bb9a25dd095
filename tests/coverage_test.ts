import { parse } from "yaml";
import { TOOL_INDEX } from "../src/server/tool_index.ts";
import { OPERATIONS } from "../src/sevdesk/coverage.ts";
import { ENDPOINTS, isRecordPath } from "../src/sevdesk/endpoints.ts";
import { assert } from "./support/assert.ts";
import { openSession } from "./support/session.ts";

const OPENAPI_FILE = Deno.env.get("OPENAPI_FILE");
const nameOf = ({ method, path }) => `${method} ${path}`;

Deno.test("covered means that the endpoint table allows it, and nothing else does", () => {
  const listed = new Set(ENDPOINTS.map(nameOf));
  for (const operation of OPERATIONS) {
    const allowed = listed.has(nameOf(operation)) ||
      (operation.method === "GET" && isRecordPath(operation.path));
    assert.equal(allowed, operation.status === "covered", nameOf(operation));
  }
  const known = OPERATIONS.map(nameOf);
  assert.deepEqual([...listed].filter((name) => !known.includes(name)), []);
  assert.equal(new Set(known).size, known.length);
});

Deno.test("a covered operation names tools that exist", () => {
  const tools = TOOL_INDEX.map((entry) => entry.definition.name);
  const named = OPERATIONS.filter((row) => row.status === "covered")
    .flatMap((row) => row.note.split(", "));
  assert.deepEqual([...new Set(named)].filter((name) => !tools.includes(`sevdesk_${name}`)), []);
});

Deno.test("the matrix has each operation of the API description", { ignore: !OPENAPI_FILE }, () => {
  const { paths } = parse(Deno.readTextFileSync(OPENAPI_FILE));
  const documented = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${path.replace(/{\w+}/, "{id}")}`)
  );
  assert.deepEqual(
    OPERATIONS.filter((row) => row.documented).map(nameOf).sort(),
    documented.sort(),
  );
});

Deno.test("coverage_get answers without asking sevDesk", async () => {
  await using session = await openSession({ fetch: () => assert.fail("no request is needed") });
  assert.equal((await session.call("coverage_get")).documented, 154);
  const { items } = await session.call("coverage_get", { text: "datevCSV", status: "excluded" });
  assert.match(items.find((row) => row.operation === "GET /Export/datevCSV").note, /lock/);
});
