/** Shows the JSON of a preview to a person: labels for keys, local numbers and dates. */
import { html } from "hono/html";
import { isJsonArray, isJsonObject, type Json, type JsonObject } from "../../core/json.ts";
import { decimalComma, writeDay, writeDecimal } from "../../core/notation.ts";
import { columnsOf, renderCell } from "../../core/render.ts";
import { type Language, stripHidden } from "../../core/text.ts";
import type { Html } from "../layout.ts";
import { GERMAN } from "./german.ts";
import { TEXT } from "./texts.ts";

const MONEY = /^-?\d+\.\d\d$/;
const DAYS = /^\d{4}-\d\d-\d\d(\.\.\d{4}-\d\d-\d\d)?$/;

/** What people typed is shown as typed, even if it looks like an amount or a status. */
const VERBATIM = new RegExp(
  "(^id|name|number|text|description|reference|subject|purpose|header|note|tags|file|zip|" +
    "contact|customer|supplier|document|invoice)$",
  "i",
);

const ENGLISH = new Map([["id", "ID"], ["iban", "IBAN"], ["vatId", "VAT ID"], [
  "eInvoice",
  "E-invoice",
]]);

/** A date stays on one line, and only a word that would widen its column is broken. */
function wrappingOf(text: string): string {
  if (/^[\d.-]{10}$/.test(text)) return "day";
  return /\S{24}/.test(text) ? "text long" : "text";
}

export class Wording {
  readonly #language: Language;
  readonly #words: ReadonlyMap<string, string>;

  constructor(language: Language, german: Readonly<Record<string, string>> = {}) {
    this.#language = language;
    this.#words = language === "de" ? new Map(Object.entries({ ...GERMAN, ...german })) : ENGLISH;
  }

  label(key: string): string {
    const words = this.#words.get(key) ??
      stripHidden(key).replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    return words.charAt(0).toUpperCase() + words.slice(1);
  }

  money(amount: string): string {
    return writeDecimal(amount, this.#language);
  }

  day(day: string): string {
    return writeDay(day, this.#language);
  }

  /** The class of a column: figures stand to the right. */
  alignment(key: string, rows: readonly JsonObject[]): "number" | "" {
    const isFigure = (value: Json): boolean =>
      typeof value === "number" || MONEY.test(renderCell(value)) || renderCell(value) === "";
    return !VERBATIM.test(key) && rows.every((row) => isFigure(row[key])) ? "number" : "";
  }

  #scalar(key: string, value: string | number | boolean): string {
    if (typeof value === "boolean") return TEXT[value ? "yes" : "no"][this.#language];
    const text = stripHidden(String(value));
    if (VERBATIM.test(key)) return text;
    if (typeof value === "number") {
      const figure = this.#language === "de" ? decimalComma(text) : text;
      return key === "taxRate" ? `${figure} %` : figure;
    }
    if (MONEY.test(text)) return this.money(text);
    if (DAYS.test(text)) return text.split("..").map((day) => this.day(day)).join(" – ");
    if (!/^[a-z_]+$/.test(text)) return text;
    return (this.#language === "de" && this.#words.get(text)) || text.replaceAll("_", " ");
  }

  value(key: string, value: Json): Html | undefined {
    if (value === undefined || value === null || value === "") return undefined;
    if (isJsonObject(value)) return this.list(value);
    if (!isJsonArray(value)) {
      const text = this.#scalar(key, value);
      return html`<span class="${wrappingOf(text)}">${text}</span>`;
    }
    if (value.every(isJsonObject)) return this.#table(value);
    return html`<ul>${value.map((inner) => html`<li>${this.value(key, inner)}</li>`)}</ul>`;
  }

  list(object: JsonObject): Html {
    const entries = columnsOf([object]).map((key) =>
      html`
        <dt>${this.label(key)}</dt>
        <dd>${this.value(key, object[key])}</dd>
      `
    );
    return html`<dl>${entries}</dl>`;
  }

  #table(rows: readonly JsonObject[]): Html {
    const columns = columnsOf(rows).map((key) => ({ key, align: this.alignment(key, rows) }));
    const heads = columns.map(({ key, align }) =>
      html`<th scope="col" class="${align}">${this.label(key)}</th>`
    );
    const lines = rows.map((row) =>
      columns.map(({ key, align }) => html`<td class="${align}">${this.value(key, row[key])}</td>`)
    );
    return html`
      <table>
        <thead>
          <tr>${heads}</tr>
        </thead>
        <tbody>${lines.map((cells) => html`<tr>${cells}</tr>`)}</tbody>
      </table>
    `;
  }
}
