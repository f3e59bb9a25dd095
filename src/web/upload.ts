/** The upload page. It takes files and lists their names, and never gives one back. */
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { html } from "hono/html";
import { orProblem, UserError } from "../core/errors.ts";
import { hasSeveral } from "../core/settings.ts";
import { type Phrase, stripHidden } from "../core/text.ts";
import { MB } from "../files/limits.ts";
import { type Owner, UPLOAD_LIMITS, UPLOAD_PREFIX } from "../files/uploads.ts";
import { findUploader } from "../server/upload_links.ts";
import type { WebContext, WebEnv } from "./context.ts";
import { type Html, page, say } from "./layout.ts";
import { guardLink } from "./sign_in.ts";

const REQUEST_BYTES = 100 * MB;
const [FILE_MB, REQUEST_MB] = [UPLOAD_LIMITS.fileBytes / MB, REQUEST_BYTES / MB];

const TEXT = {
  title: { en: "Upload files", de: "Dateien hochladen" },
  label: { en: "Receipts or bank statements", de: "Belege oder Kontoauszüge" },
  send: { en: "Upload", de: "Hochladen" },
  limits: {
    en: `Up to ${FILE_MB} MB each and ${REQUEST_MB} MB at a time. They are kept for ` +
      `${UPLOAD_LIMITS.hours} hours, and reach sevDesk only when they are booked.`,
    de: `Je bis ${FILE_MB} MB, ${REQUEST_MB} MB auf einmal. Sie bleiben ${UPLOAD_LIMITS.hours} ` +
      "Stunden hier und gehen erst beim Buchen an sevDesk.",
  },
  arrived: { en: "Arrived", de: "Angekommen" },
  next: {
    en: "Go back to the chat and say that the files are there.",
    de: "Sagen Sie jetzt im Chat, dass die Dateien da sind.",
  },
  remove: { en: "Remove all", de: "Alle entfernen" },
  tooMuch: {
    en: `That was more than ${REQUEST_MB} MB at a time, so nothing was kept. Send fewer files.`,
    de: `Das waren mehr als ${REQUEST_MB} MB auf einmal; nichts wurde übernommen.`,
  },
  unreadable: {
    en: "The upload was cut off, so nothing was kept. Try again.",
    de: "Die Übertragung war unvollständig; nichts wurde übernommen. Bitte erneut versuchen.",
  },
} satisfies Record<string, Phrase>;

function refusalOf({ name, size }: File): Phrase {
  if (size === 0) return { en: `${name} is empty.`, de: `${name} ist leer.` };
  return size > UPLOAD_LIMITS.fileBytes
    ? { en: `${name} is larger than ${FILE_MB} MB.`, de: `${name} ist größer als ${FILE_MB} MB.` }
    : {
      en: `There is no room for ${name}. Book and remove the other files first.`,
      de: `Für ${name} ist kein Platz mehr. Bitte erst die anderen Dateien buchen und entfernen.`,
    };
}

function arrivals(c: WebContext, names: readonly string[]): Html {
  return html`
    <form class="card" method="post">
      <p class="note good"><strong>${say(c, TEXT.arrived)}: ${names.length}.</strong> ${say(
        c,
        TEXT.next,
      )}</p>
      <ul>${names.map((name) =>
        html`<li class="text">${name.slice(UPLOAD_PREFIX.length)}</li>`
      )}</ul>
      <button name="action" value="remove">${say(c, TEXT.remove)}</button>
    </form>
  `;
}

async function show(
  c: WebContext,
  owner: Owner,
  refusals: readonly Phrase[] = [],
): Promise<Response> {
  const { runtime } = c.var;
  const names = (await runtime.fence()).uploads.of(owner).map(({ file }) => file);
  const title = say(c, TEXT.title);
  const body = html`
    <form class="card" method="post" enctype="multipart/form-data">
      ${hasSeveral(runtime.settings) &&
        html`<p class="company">${stripHidden(owner.company)}</p>`}
      <h1>${title}</h1>
      ${refusals.map((refusal) => html`<p class="note bad" role="alert">${say(c, refusal)}</p>`)}
      <label for="files">${say(c, TEXT.label)}</label>
      <input id="files" type="file" name="files" multiple required>
      <p class="quiet">${say(c, TEXT.limits)}</p>
      <button class="primary">${say(c, TEXT.send)}</button>
    </form>
    ${names.length > 0 && arrivals(c, names)}
  `;
  return page(c, { title, body, narrow: true, status: refusals.length > 0 ? 422 : 200 });
}

async function receive(c: WebContext, owner: Owner): Promise<Response> {
  const { uploads } = await c.var.runtime.fence();
  const form = await c.req.formData().catch(() => undefined);
  if (!form) return show(c, owner, [TEXT.unreadable]);
  if (form.get("action") === "remove") uploads.remove(owner);
  const refusals: Phrase[] = [];
  for (const file of form.values()) {
    if (!(file instanceof File)) continue;
    const kept = file.size > 0 &&
      await orProblem(async () => uploads.add(owner, file.name, await file.bytes()));
    if (!kept || kept instanceof UserError) refusals.push(refusalOf(file));
  }
  return refusals.length > 0 ? show(c, owner, refusals.slice(0, 20)) : c.redirect(c.req.path, 303);
}

function forOwner(
  handler: (c: WebContext, owner: Owner) => Promise<Response>,
): (c: WebContext) => Response | Promise<Response> {
  return (c) => {
    const owner = findUploader(c.var.runtime, c.req.param("token") ?? "");
    return owner ? handler(c, owner) : c.notFound();
  };
}

const tooMuch = forOwner((c, owner) => show(c, owner, [TEXT.tooMuch]));

export const upload = new Hono<WebEnv>()
  // Before anything of the body is read.
  .use("/:token", guardLink(findUploader))
  .get("/:token", forOwner(show))
  .post("/:token", bodyLimit({ maxSize: REQUEST_BYTES, onError: tooMuch }), forOwner(receive));
