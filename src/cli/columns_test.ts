import { assert } from "../../tests/support/assert.ts";
import { render } from "../core/render.ts";
import { alignColumns } from "./columns.ts";

Deno.test("columns line up, amounts to the right, and a bar in a name starts none", () => {
  const items = [{ name: "A|B", gross: "5.00" }, { name: "Nordlicht", gross: "-120.00" }];
  assert.equal(
    alignColumns(render({ items, total: 2 })),
    "items:\n  name         gross\n  A¦B           5.00\n  Nordlicht  -120.00\n\ntotal: 2",
  );
});
