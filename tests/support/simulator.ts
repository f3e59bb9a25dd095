/** Talks to the simulator directly, for its own tests. */
import { assert } from "./assert.ts";
import { createDemo } from "./demo.ts";
import { TOKEN } from "./session.ts";

export const ref = (objectName, id) => ({ id, objectName });

/** An empty account, unless `options` say otherwise. */
export function openSimulator(options = {}) {
  const sim = createDemo({ invoices: 0, ...options });
  const raw = (line, body = undefined, init = {}) => {
    const [method, path] = line.split(" ");
    return sim.fetch(`http://127.0.0.1/api/v1${path}`, {
      method,
      headers: { authorization: TOKEN },
      body: body instanceof FormData ? body : body && JSON.stringify(body),
      ...init,
    });
  };
  return {
    sim,
    office: sim.office,
    ledger: sim.ledger,
    raw,
    /** The `objects` of a request that must succeed. */
    async api(line, body = undefined) {
      const { objects, error } = await (await raw(line, body)).json();
      assert.equal(error, undefined, `${line}: ${error?.message}`);
      return objects;
    },
    /** `[HTTP status, code]` of a request that must be refused, and must change nothing. */
    async refusal(line, body = undefined) {
      const before = sim.snapshot();
      const response = await raw(line, body);
      const { error } = await response.json();
      assert.ok(error, `${line} was accepted`);
      assert.equal(sim.snapshot(), before, `${line} changed the books`);
      return [response.status, error.code];
    },
  };
}
