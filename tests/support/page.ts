/** A person at the approval page, without a browser. */
import { assert } from "./assert.ts";

export const PASSWORD = "Grüße vom Amt 4711";
/** Options of a session whose client has no forms. */
export const BY_PAGE = { form: null, env: { SEVDESK_APPROVAL_PASSWORD: PASSWORD } };

/** `web` is `session.web`, or `fetch`. A person keeps their cookie when `web` is replaced. */
export function personAt(web) {
  const person = {
    web,
    cookie: "",
    async send(url, fields, headers = {}) {
      const response = await person.web(url, {
        redirect: "manual",
        ...fields && { method: "POST", body: new URLSearchParams(fields) },
        headers: {
          cookie: person.cookie,
          ...fields && { origin: new URL(url).origin },
          ...headers,
        },
      });
      const session = response.headers.getSetCookie().find((line) => /^sevdesk_session/.test(line));
      person.cookie = session?.split(";")[0] ?? person.cookie;
      return { status: response.status, headers: response.headers, html: await response.text() };
    },
    /** The page's markup, after signing in if it asks for that. */
    async open(url) {
      const { html } = await person.send(url);
      if (!html.includes('type="password"')) return html;
      assert.equal((await person.send(url, { password: PASSWORD })).status, 303);
      return (await person.send(url)).html;
    },
    /** The fields that the page's form would send, with the rows in `untick` left out. */
    async fill(url, action, untick = []) {
      const inputs = [
        ...(await person.open(url)).matchAll(/name="(csrf|revision|row)" value="(\w+)"/g),
      ];
      const fields = inputs.map(([, name, value]) => [name, value])
        .filter(([name, value]) => name !== "row" || !untick.includes(Number(value)));
      return [...fields, ["action", action]];
    },
    /** Presses a button, and gives the page that follows. */
    async press(url, action = "approve", untick = []) {
      const { status, html } = await person.send(url, await person.fill(url, action, untick));
      assert.equal(status, 303, html);
      return (await person.send(url)).html;
    },
  };
  return person;
}
