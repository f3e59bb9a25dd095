/** Warnings and what cannot be undone. Those of every row are said once, above the table. */
import { html } from "hono/html";
import type { Phrase } from "../../core/text.ts";
import type { StoredItem, StoredPlan } from "../../server/journal/plans.ts";
import { noticesOf } from "../../server/writes/preview.ts";
import type { WebContext } from "../context.ts";
import { type Html, say } from "../layout.ts";
import { TEXT } from "./texts.ts";

interface Caution {
  kind: "warning" | "irreversible";
  phrase: Phrase;
}

function warning(phrase: Phrase): Caution {
  return { kind: "warning", phrase };
}

function cautionsOf({ item: { warnings = [], irreversible }, status }: StoredItem): Caution[] {
  if (status !== "pending") return warnings.map(warning);
  const final: Caution[] = irreversible ? [{ kind: "irreversible", phrase: irreversible }] : [];
  return [...warnings.map(warning), ...final];
}

function among(cautions: readonly Caution[], { phrase }: Caution): boolean {
  return cautions.some((other) => other.phrase.en === phrase.en);
}

function show(c: WebContext, { kind, phrase }: Caution): Html {
  const tone = kind === "warning" ? "warn" : "bad";
  return html`<p class="note ${tone}"><strong>${say(c, TEXT[kind])}</strong> ${say(c, phrase)}</p>`;
}

export interface Cautions {
  above: Html[];
  below(stored: StoredItem): Html[];
}

export function cautionsFor(c: WebContext, plan: StoredPlan): Cautions {
  const [first = [], ...rest] = plan.items.filter(({ status }) => status === "pending")
    .map(cautionsOf);
  const shared = first.filter((caution) => rest.every((others) => among(others, caution)));
  return {
    above: [...noticesOf(plan).map(warning), ...shared].map((caution) => show(c, caution)),
    below: (stored) =>
      cautionsOf(stored).filter((own) => !among(shared, own)).map((own) => show(c, own)),
  };
}
