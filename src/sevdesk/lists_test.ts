import * as fc from "fast-check";
import * as z from "zod";
import { assert } from "../../tests/support/assert.ts";
import { check } from "../../tests/support/property.ts";
import { addDays, unixAt } from "../core/day.ts";
import { inPeriod } from "../core/period.ts";
import { MAX_ROWS, passesOver, readAll, readCounted, readPage, splitWindow } from "./lists.ts";
import { nextTurn } from "./turns.ts";

const DAYS = Array.from({ length: 400 }, (_, index) => addDays("2026-01-01", index));
const MIDNIGHTS = DAYS.map((day) => unixAt(day, "00:00:00"));
const PLAIN = { path: "/Row", schema: z.any() };
const DATED = { ...PLAIN, dayOf: (row) => row.day };
const COUNTED = { ...DATED, slotsAhead: 4 };

function mix(a, b) {
  const once = Math.imul(a ^ Math.imul(b, 0x9e3779b1), 0x85ebca6b);
  const twice = Math.imul(once ^ once >>> 15, 0xc2b2ae35);
  return (twice ^ twice >>> 13) >>> 0;
}

const rowOn = (id, index) => ({ id: String(id), index, day: DAYS[index] ?? null });

/** `crowd` more rows share one day, and `undated` have none. */
function rowsOf({ count, days = 300, crowd = 0, undated = 0, seed = 1 }) {
  return [
    ...Array.from({ length: count }, (_, id) => mix(id, seed) % days),
    ...Array(crowd).fill(days >> 1),
    ...Array(undated).fill(-1),
  ].map((index, id) => rowOn(id, index));
}

/** A list sorted by day, whose ties fall differently for every limit and offset. */
function serve(rows, { seed = 1, total = true, filters = true, cut = () => 1000, before } = {}) {
  const api = {
    requests: 0,
    get(_, { startDate = -Infinity, endDate = Infinity, limit, offset = 0 }) {
      before?.(api.requests);
      const salt = mix(mix(limit, offset), seed);
      const open = !filters || (startDate === -Infinity && endDate === Infinity);
      const keys = Float64Array.from(
        rows,
        ({ id, index }, place) =>
          open || (MIDNIGHTS[index] >= startDate && MIDNIGHTS[index] <= endDate)
            ? ((400 - index) * 2 ** 24 + mix(id, salt) % 2 ** 24) * 2 ** 14 + place
            : -1,
      ).filter((key) => key >= 0).sort();
      const page = keys.slice(offset, offset + Math.min(limit, cut(api.requests++)));
      const objects = Array.from(page, (key) => rows[key % 2 ** 14]);
      return Promise.resolve({ objects, total: total ? keys.length : null });
    },
  };
  return api;
}

const idsOf = (rows) => rows.map((row) => row.id).sort().join();
const upTo = (max) => fc.noBias(fc.integer({ min: 0, max }));
const seed = upTo(1e9);
const windows = fc.constantFrom({}, { from: DAYS[40] }, { to: DAYS[200] }, {
  from: DAYS[10],
  to: DAYS[250],
});

Deno.test("every row comes once, under any tie order, with or without filters and totals", () =>
  check(
    fc.asyncProperty(
      fc.record({
        count: upTo(3500),
        days: fc.constantFrom(12, 300),
        crowd: fc.constantFrom(0, 0, 1000, 1400),
        undated: fc.constantFrom(0, 3),
        seed,
      }),
      fc.record({ seed, total: fc.boolean(), filters: fc.boolean() }),
      fc.constantFrom(DATED, PLAIN, COUNTED, { ...PLAIN, firstRows: 250 }),
      windows,
      async (shape, behaviour, list, wanted) => {
        const rows = rowsOf(shape);
        const window = list.dayOf ? wanted : {};
        const read = await readAll(serve(rows, behaviour), list, window);
        assert.equal(idsOf(read), idsOf(rows.filter((row) => inPeriod(row.day, window))));
      },
    ),
    100,
  ));

Deno.test("a short page is made up for, and so is a lower cap on all pages", () =>
  check(
    fc.asyncProperty(
      upTo(3000),
      upTo(4),
      fc.integer({ min: 100, max: 999 }),
      fc.record({ always: fc.boolean(), total: fc.boolean(), dated: fc.boolean() }),
      async (count, when, length, { always, total, dated }) => {
        const rows = rowsOf({ count });
        const cut = (request) =>
          always ? length : request === when ? length - (total ? 100 : 0) : 1000;
        const read = await readAll(serve(rows, { cut, total }), dated ? DATED : PLAIN);
        assert.equal(idsOf(read), idsOf(rows));
      },
    ),
    60,
  ));

Deno.test("rows that come or go between pages cost no other row", () =>
  check(
    fc.asyncProperty(
      fc.record({ count: fc.integer({ min: 1001, max: 3000 }), seed }),
      fc.record({ when: upTo(4), gone: fc.option(upTo(1000)), come: fc.option(upTo(299)) }),
      fc.constantFrom(DATED, PLAIN, COUNTED),
      async (shape, { when, gone, come }, list) => {
        const rows = rowsOf(shape);
        const steady = rows.filter((_, place) => place !== gone);
        const before = (request) => {
          if (request !== when) return;
          if (gone !== null) rows.splice(gone, 1);
          if (come !== null) rows.push(rowOn(9999, come));
        };
        const read = await readAll(serve(rows, { before }), list);
        const others = read.filter(({ id }) => id !== "9999" && id !== String(gone));
        assert.equal(idsOf(others), idsOf(steady));
      },
    ),
    80,
  ));

Deno.test("a row that no page delivers is an error, never a shorter list", async () => {
  const honest = serve(rowsOf({ count: 2500 }));
  const api = {
    async get(path, query) {
      const { objects, total } = await honest.get(path, query);
      return { objects: objects.filter((row) => row.id !== "7"), total };
    },
  };
  await assert.rejects(readAll(api, DATED), /Cannot read all of \/Row: sevDesk counts \d+ rows/);
});

Deno.test("a list that ignores paging and gives no total is read twice at most", async () => {
  const objects = rowsOf({ count: 650 });
  let requests = 0;
  const api = { get: () => Promise.resolve({ objects, total: null, request: requests++ }) };
  assert.equal((await readAll(api, PLAIN)).length, 650);
  assert.equal(requests, 2);
});

Deno.test("windows that fit need one request each, and a dropped filter is noticed", async () => {
  const rows = rowsOf({ count: 2500 });
  const period = { from: DAYS[0], to: DAYS[299] };
  const parts = splitWindow(period, period, 5);
  const api = serve(rows);
  assert.equal(idsOf(await readCounted(api, DATED, period, parts)), idsOf(rows));
  assert.equal(api.requests, 5);
  const careless = serve(rows, { filters: false });
  assert.equal(idsOf(await readCounted(careless, DATED, period, parts)), idsOf(rows));
  assert.ok(careless.requests <= 16, `${careless.requests} requests`);
});

Deno.test("a list past the limit is refused after one request", async () => {
  let requests = 0;
  const api = { get: () => Promise.resolve({ objects: [], total: MAX_ROWS + ++requests }) };
  await assert.rejects(readAll(api, DATED), /the limit is 250000. Ask for a shorter period/);
  assert.equal(requests, 1);
});

Deno.test("a window that starts decades before its rows is cut where they lie", async () => {
  const rows = rowsOf({ count: 13_000 });
  const api = serve(rows);
  assert.equal(idsOf(await readAll(api, DATED, { from: "1971-01-01" })), idsOf(rows));
  assert.ok(api.requests <= 24, `${api.requests} requests`);
});

Deno.test("a long list costs a short first page, and is right whatever its size", () =>
  check(
    fc.asyncProperty(upTo(3500), upTo(3), seed, windows, async (count, undated, seed, window) => {
      const rows = rowsOf({ count, undated, seed });
      const found = await readAll(serve(rows, { seed }), { ...DATED, firstRows: 250 }, window);
      assert.equal(idsOf(found), idsOf(rows.filter((row) => inPeriod(row.day, window))));
    }),
    60,
  ));

Deno.test("ties that outrun the overlap are mended at their cuts, not by reading all again", async () => {
  const rows = rowsOf({ count: 12_000, days: 60 });
  let read = 0;
  const list = { ...PLAIN, firstRows: 250, onPage: (count) => read += count };
  assert.equal(idsOf(await readAll(serve(rows), list)), idsOf(rows));
  assert.ok(read > 1.15 * rows.length && read < 1.8 * rows.length, `${read} rows`);
});

Deno.test("reading from the end begins with the last rows, and ends with all of them", async () => {
  for (const days of [400, 4]) {
    const rows = rowsOf({ count: 3000, days });
    const api = serve(rows);
    const sizes = [];
    for await (
      const harvest of passesOver(api, PLAIN, {}, await readPage(api, PLAIN, {}, 100), 1)
    ) {
      sizes.push(harvest.rows.size);
    }
    assert.ok(sizes[0] <= 2100, `${sizes}`);
    assert.equal(sizes.at(-1), rows.length);
  }
});

Deno.test("pages overlap by the ties that the first one shows, and fill the free requests", async () => {
  const rows = rowsOf({ count: 3000, days: 20 });
  for (const [pages, most] of [[8, 9], [1, 5]]) {
    const api = Object.assign(serve(rows), { pagesFor: () => pages });
    const read = await readAll(api, { ...DATED, sortKey: (row) => row.day });
    assert.equal(idsOf(read), idsOf(rows));
    assert.ok(api.requests <= most, `${api.requests} requests`);
  }
});

/** Holds the first page back until `meanwhile` has seen the requests made without it. */
function withLateFirstPage(api, meanwhile) {
  const offsets = [];
  return {
    async get(path, query) {
      if (query.offset) offsets.push(query.offset);
      else if (query.limit > 1) await nextTurn().then(() => meanwhile(offsets));
      return api.get(path, query);
    },
  };
}

Deno.test("a count begins the rest of a long list before its first page is there", async () => {
  for (const [count, pages] of [[0, 0], [300, 0], [2000, 4]]) {
    const rows = rowsOf({ count });
    const served = serve(rows);
    let early;
    const api = withLateFirstPage(served, (offsets) => early = offsets.length);
    assert.equal(idsOf(await readAll(api, COUNTED)), idsOf(rows));
    assert.deepEqual([early, served.requests], [pages, 2 + pages]);
  }
});

Deno.test("a list that changes between its count and its first page is read as it is then", async () => {
  for (const change of [(rows) => rows.splice(5, 1), (rows) => rows.push(rowOn(9999, 0))]) {
    const rows = rowsOf({ count: 2000 });
    const once = [change];
    const api = withLateFirstPage(serve(rows), () => once.pop()?.(rows));
    assert.equal(idsOf(await readAll(api, COUNTED)), idsOf(rows));
  }
});
