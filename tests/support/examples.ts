/**
 * Calls that stand for each tool. Each file in `examples/` exports `examples`: by tool, a function
 * (or a list of them) that prepares the sample company's books and gives one call's arguments.
 */
import { routeOf } from "../../src/demo/api/router.ts";
import { TOOL_INDEX } from "../../src/server/tool_index.ts";
import { createDemo, openDemo } from "./demo.ts";
import { makeFolders } from "./folders.ts";

export const BY_TOOL = {};
const folder = new URL("./examples/", import.meta.url);
for (const { name } of Deno.readDirSync(folder)) {
  Object.assign(BY_TOOL, (await import(new URL(name, folder).href)).examples);
}

export const TOOLS = TOOL_INDEX.map(({ tier, definition: { name, inputSchema } }) => (
  { tier, inputSchema, name: name.replace("sevdesk_", "") }
));

export const EXAMPLES = TOOLS.flatMap((tool) =>
  [BY_TOOL[tool.name] ?? []].flat()
    .map((setUp, index) => ({ ...tool, setUp, label: `${tool.name} #${index + 1}` }))
);

/** With the query, since that decides whether some GETs write. */
export function shapeOf(request) {
  return `${routeOf(request)} ${JSON.stringify(request.query)}`;
}

export const countOf = (list, wanted) => list.filter((entry) => entry === wanted).length;

/** The entries that `list` has more often than `allowed`. */
export function surplus(list, allowed) {
  return list.filter((entry) => countOf(list, entry) > countOf(allowed, entry));
}

const companies = new Map();

function booksOf(ledger, options = {}) {
  const sim = createDemo({ ...options, invoices: 0 });
  Object.assign(sim.ledger, structuredClone(ledger));
  return sim;
}

/** What came of a call, without the parts that are random. */
export function answerOf({ isError, content: [{ text }], structuredContent }) {
  if (isError) return { error: text };
  return JSON.parse(JSON.stringify(structuredContent).replace(/http:\/\/127[^"]+/g, "link"));
}

/** A server on `sim`, and what is known of its calls. */
async function openTrial({ name }, args, sim, options) {
  const session = await openDemo({ ...options, sim });
  return {
    ...session,
    args,
    /** The structured result of the example's call, or `{ error }`. */
    answer: async () => answerOf(await session.raw(name, args)),
    writes: () => sim.requests.filter(({ changed }) => changed),
  };
}

/**
 * Prepares an example once, on the sample company with the simulator's options `account`. Each
 * `open` then starts a server on a copy of those books, or on `sim`.
 */
export async function prepare(example, account = {}) {
  const ledger = companies.getOrInsertComputed(
    JSON.stringify(account),
    () => createDemo({ invoices: 50, ...account }).ledger,
  );
  const folders = await makeFolders();
  const { SEVDESK_INPUT_DIR: inputDir } = folders.env;
  const sim = booksOf(ledger, account);
  const base = { SEVDESK_TIER: example.tier };
  // Folders cost a worker, so a server gets one only where there is a file to read.
  const env = () =>
    Deno.readDirSync(inputDir).next().done ? base : { ...base, SEVDESK_INPUT_DIR: inputDir };
  await using held = new AsyncDisposableStack();
  let session;
  const call = async (...given) => {
    session ??= held.use(await openDemo({ sim, env: { SEVDESK_TIER: "external" } }));
    return session.call(...given);
  };
  const args = await example.setUp({ call, sim, inputDir });
  const copy = (behaviour) => booksOf(sim.ledger, { ...account, ...behaviour });
  return {
    args,
    copy,
    open: ({ sim = copy(), ...options } = {}) =>
      openTrial(example, args, sim, { ...options, env: { ...env(), ...options.env } }),
    [Symbol.asyncDispose]: folders[Symbol.asyncDispose],
  };
}

/** One call on a fresh server: its answer, its requests, and its writes with their bodies. */
export async function outcomeOf(prepared, options = {}) {
  await using trial = await prepared.open(options);
  const answer = await trial.answer();
  const writes = trial.writes().map(writeOf).sort();
  return { answer, writes, requests: trial.sim.requests };
}

function writeOf({ method, path, query, body }) {
  return `${method} ${path} ${JSON.stringify([query, body])}`;
}
