import * as fc from "fast-check";
import { assert } from "../../tests/support/assert.ts";
import { htmlToText, textToHtml } from "./html.ts";

Deno.test("text cannot become markup", () => {
  assert.equal(textToHtml("A & B\r\n<b>x</b>"), "A &amp; B<br>&lt;b&gt;x&lt;/b&gt;");
});

Deno.test("markup is read as its words", () => {
  assert.equal(htmlToText("<p>Gr&uuml;&szlig;e,</p><p><b>A</b><br/>B</p>"), "Grüße,\nA\nB");
});

Deno.test("escaped text reads back as it was", () => {
  const piece = fc.constantFrom("<", ">", "&", "amp;", "br", "/p", "\n", " ", "ü", '"');
  fc.assert(
    fc.property(fc.string({ unit: piece }), (text) => htmlToText(textToHtml(text)) === text.trim()),
    { seed: 1 },
  );
});
