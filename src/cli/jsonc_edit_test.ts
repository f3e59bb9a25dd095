import * as fc from "fast-check";
import { assert } from "../../tests/support/assert.ts";
import { check } from "../../tests/support/property.ts";
import { parseJsonc } from "../config/jsonc.ts";
import { withMember, withoutMember } from "./jsonc_edit.ts";

Deno.test("adding a member and removing it gives the file back", () => {
  const text = '{\r\n\t"k": {\r\n\t\t"a": {"n": 1} // Of a.\r\n\t}\r\n}\r\n';
  const added = withMember(text, "k", "b", {});
  assert.equal(added, text.replace(" // Of a.", ', // Of a.\r\n\t\t"b": {}'));
  assert.equal(withoutMember(added, "k", "b"), text);
});

Deno.test("an edit keeps the other members, their order and every comment", () => {
  const gap = fc.constantFrom("", " ", "\n  ", "\r\n", " // #,\n", "/* #, */");
  const gaps = fc.array(fc.tuple(gap, gap), { minLength: 1, maxLength: 4 });
  check(fc.property(gaps, gap, fc.boolean(), fc.nat(), (around, end, trailing, pick) => {
    const names = around.map((_, index) => `m${index}`);
    const members = around.map(([before, after], index) => `${before}"m${index}": {}${after}`);
    const text = `{"k": {${members.join(",")}${trailing ? "," : ""}${end}}}`;
    const gone = names[pick % names.length];
    for (
      const [edited, expected] of [
        [withMember(text, "k", "new", {}), [...names, "new"]],
        [withoutMember(text, "k", gone), names.filter((name) => name !== gone)],
      ]
    ) {
      assert.deepEqual(Object.keys(parseJsonc("", edited).value.k), expected);
      assert.equal(edited.split("#").length, text.split("#").length);
      if (!trailing && !text.includes("#")) JSON.parse(edited);
    }
  }));
});
