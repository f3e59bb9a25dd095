/**
 * The smallest books that a write tool can work on, and two tools for them. They let the write path
 * be tested in states that no real tool is easily brought into.
 */
import * as z from "zod";
import { UserError } from "../../src/core/errors.ts";
import { describeTool } from "../../src/server/describe.ts";
import { CATALOGUE } from "../../src/tools/catalogue.ts";
import { planEach } from "../../src/tools/plan.ts";
import { writeTool } from "../../src/tools/tool.ts";
import { openSession } from "./session.ts";

const readParts = async (call) => (await call.api.get("/Part")).objects;

/** Creates each part and then prices it. `shelf` is a shared record. */
const create = writeTool({
  name: "sevdesk_stock_create",
  title: "Create stock",
  germanTitle: "Bestand anlegen",
  german: { shelf: "Regal" },
  toolset: "parts",
  tier: "write",
  effect: "repeats",
  destructive: false,
  description: "For tests.",
  input: z.object({
    names: z.array(z.string()),
    shelf: z.string().optional(),
    text: z.string().optional(),
    provable: z.boolean().optional(),
    binding: z.boolean().optional(),
    finalize: z.boolean().optional(),
  }),
  async plan({ names, shelf, text, provable, binding, finalize }, call) {
    const parts = await readParts(call);
    const price = parts.find(({ name }) => name === "price")?.price ?? 10;
    const plan = await planEach(names, (name) => {
      if (parts.some((part) => part.name === `no ${name}`)) {
        throw new UserError(`${name} is banned.`);
      }
      return Promise.resolve({
        key: name,
        row: { name, shelf, amount: `${price}.00`, date: call.today },
        details: text && { text },
        amount: { cents: price * 100 },
        records: shelf ? [`shelf:${shelf}`] : [],
        binding,
        data: { name, price, provable, finalize, text },
      });
    });
    return { ...plan, extra: { asked: names.length } };
  },
  async apply({ name, price, provable, finalize, text }, steps) {
    const find = async () => (await readParts(steps.call)).find((part) => part.name === name);
    const id = await steps.run({
      name: "create",
      request: { method: "POST", path: "/Part", body: { name } },
      result: ({ objects }) => objects.id,
      prove: async () => provable ? (await find())?.id : undefined,
      check: `Look for ${name}.`,
    });
    steps.note({ id, priced: false });
    await steps.run({
      name: "price",
      request: {
        method: "PUT",
        path: finalize ? "/Invoice/1/sendBy" : `/Part/${id}`,
        body: { price },
      },
      result: () => null,
      check: `Look at the price of ${name}.`,
    });
    return { id, name, price: (await find()).price, text };
  },
});

/** Sets one part's price. */
const update = writeTool({
  name: "sevdesk_stock_update",
  title: "Price stock",
  germanTitle: "Preis ändern",
  toolset: "parts",
  tier: "commit",
  effect: "converges",
  destructive: true,
  description: "For tests.",
  input: z.object({ id: z.string(), price: z.number() }),
  async plan({ id, price }, call) {
    const part = (await readParts(call)).find((part) => part.id === id);
    const item = {
      key: id,
      row: { id, name: part.name },
      changes: [{ field: "price", old: part.price, new: price }],
      irreversible: { en: "The old price is lost.", de: "Der alte Preis geht verloren." },
      records: [`part:${id}`, "shelf:A"],
      done: part.price === price ? { id } : undefined,
      data: { id, price },
    };
    return { items: [item] };
  },
  apply: ({ id, price }, steps) =>
    steps.run({
      name: "price",
      request: { method: "PUT", path: `/Part/${id}`, body: { price } },
      result: () => ({ id }),
      check: "Look at the price.",
    }),
});

const ENTRIES = [create, update].map((tool) =>
  describeTool(tool, CATALOGUE.push(() => Promise.resolve({ tool })) - 1)
);

/** `around(request, answer)` may delay, replace or lose the answer to a request. */
export function stockBooks() {
  const books = {
    account: "1",
    parts: [],
    writes: [],
    around: (_, answer) => answer(),
    fetch(url, { method, body }) {
      const path = new URL(url).pathname.replace("/api/v1", "");
      const request = { method, path, ...body && JSON.parse(body) };
      return Promise.try(books.around, request, () => Response.json({ objects: serve(request) }));
    },
  };
  function serve({ method, path, ...fields }) {
    if (path === "/SevClient") return [{ id: books.account, name: "Muster GmbH" }];
    if (method === "GET") return books.parts;
    books.writes.push(`${method} ${fields.name ?? path}`);
    if (method === "POST") books.parts.push({ id: `${books.parts.length + 1}` });
    const part = books.parts.at(method === "POST" ? -1 : path.split("/")[2] - 1);
    return Object.assign(part, fields);
  }
  return books;
}

export async function openStock(books, { env, ...options } = {}) {
  const session = await openSession({
    fetch: books.fetch,
    env: { SEVDESK_TIER: "commit", ...env },
    ...options,
  });
  session.runtime.tools = [...session.runtime.tools, ...ENTRIES];
  return session;
}

/** Treats the requests that `matches` with `fault`, until `books.heal()`. */
export function breakOn(books, matches, fault) {
  books.heal = () => void (books.around = (_, answer) => answer());
  books.around = (request, answer) => matches(request) ? fault(answer) : answer();
}

/** Holds the first request that `matches` until `release()`. */
export function holdOn(books, matches) {
  const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
  breakOn(books, matches, (answer) => {
    books.heal();
    reached.resolve();
    return released.promise.then(answer);
  });
  return { reached: reached.promise, release: released.resolve };
}

/** Options under which several sessions have one journal. */
export async function sharedState() {
  const folder = await Deno.makeTempDir();
  return {
    env: { SEVDESK_STATE_DIR: folder },
    [Symbol.asyncDispose]: () => Deno.remove(folder, { recursive: true }),
  };
}
