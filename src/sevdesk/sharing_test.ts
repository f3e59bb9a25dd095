import { assert } from "../../tests/support/assert.ts";
import { within } from "../core/sleep.ts";
import { Pacer } from "./pacer.ts";
import { apportion, Sharing } from "./sharing.ts";
import { nextTurn } from "./turns.ts";

Deno.test("the free requests go to the lists by their length, and no page is tiny or overfull", () => {
  assert.deepEqual(apportion([2000, 1000], 8), [5, 3]);
  assert.deepEqual(apportion([200, 350], 8), [1, 2]);
  assert.deepEqual(apportion([2000], 0), [3]);
  // Nine pages would take a second round anyway.
  assert.deepEqual(apportion([8000], 8), [16]);
  assert.deepEqual(apportion([19_000], 8), [20]);
});

function firstPage(pacer, page = "opening") {
  const { promise, resolve } = Promise.withResolvers();
  const turn = { signal: new AbortController().signal, isFurtherPage: false, page };
  return { answered: pacer.run(() => promise, { ...turn, beforePause() {} }), answer: resolve };
}

Deno.test("a long list waits for a first page that left with its own, and then shares", async () => {
  const pacer = new Pacer();
  const sharing = new Sharing(pacer, 60_000);
  const [late, early] = [firstPage(pacer), firstPage(pacer)];
  const shares = [early, late].map(({ answered }) =>
    answered.then((rows) => sharing.pagesFor(rows))
  );
  early.answer(2000);
  for (let turn = 0; turn < 20; turn++) await nextTurn();
  late.answer(1000);
  assert.deepEqual(await Promise.all(shares), [5, 3]);
});

Deno.test("a first page that hangs does not hold the others up", async () => {
  const pacer = new Pacer();
  const sharing = new Sharing(pacer, 1);
  const hanging = firstPage(pacer);
  const early = firstPage(pacer);
  early.answer(2000);
  assert.equal(await sharing.pagesFor(await early.answered), 8);
  hanging.answer();
  await hanging.answered;
});

Deno.test("a long list does not wait for a request that opens no list", async () => {
  const pacer = new Pacer();
  const sharing = new Sharing(pacer, 60_000);
  const [table, list] = [firstPage(pacer, null), firstPage(pacer)];
  list.answer(2000);
  assert.equal(await within(30_000, sharing.pagesFor(await list.answered)), 8);
  table.answer();
  await table.answered;
});
