/** Mutated copies of files, and what must hold when the real workers read them. */
import * as fc from "fast-check";
import { Buffer } from "node:buffer";
import { assert } from "./assert.ts";

const VALUES = [
  "",
  "-",
  "0",
  "-0",
  "1e999",
  "1e-999",
  "9".repeat(400),
  "99999999",
  "2026-02-30",
  "9999-12-31",
  "0000-01-01",
  "1,5",
  // Answers quote a bad value, and `NaN` in one must mean a failed calculation.
  "nan",
  "&#0;",
  "<a/>",
  "__proto__",
];

/** A mutation works on text with one character for each byte. This one replaces a stretch. */
export const splice = fc
  .tuple(fc.nat(), fc.nat(30), fc.string({ unit: "binary-ascii", maxLength: 4 }))
  .map(([at, length, put]) => (text) => {
    const start = at % text.length;
    return text.slice(0, start) + put + text.slice(start + length);
  });

/** Replaces one match of `pattern` with one of `values`. */
function replacing(pattern, values) {
  return fc.tuple(fc.nat(), fc.constantFrom(...values)).map(([at, put]) => (text) => {
    const found = [...text.matchAll(pattern)];
    const { index, 0: old } = found[at % found.length] ?? { index: 0, 0: "" };
    return text.slice(0, index) + put + text.slice(index + old.length);
  });
}

/** Mostly replaces a value that `pattern` finds, which leaves the format intact and gets further. */
export function mutationOf(pattern, moreValues) {
  return fc.oneof(splice, { weight: 4, arbitrary: replacing(pattern, [...VALUES, ...moreValues]) });
}

/** The bytes of one of `files`, which are text or bytes, after up to three mutations. */
export function mutantOf(files, mutation) {
  const texts = files.map((file) => Buffer.from(file).toString("latin1"));
  return fc.tuple(fc.constantFrom(...texts), fc.array(mutation, { minLength: 1, maxLength: 3 }))
    .map(([text, mutations]) => mutations.reduce((text, mutate) => mutate(text), text))
    .map((text) => new Uint8Array(Buffer.from(text, "latin1")));
}

/** No reader crashed or let a bad number through, and no file this small ran into a limit. */
export function assertReadOrRefused({ content: [{ text }] }) {
  assert.doesNotMatch(text, /Internal error|reader failed|Infinity|NaN/);
  // A ZIP is refused for the size that it claims, before anything is unpacked.
  assert.doesNotMatch(text, /than the limit of (?!\d+ files)/);
}
