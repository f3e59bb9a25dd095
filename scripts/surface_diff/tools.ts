import { code } from "../support/markdown.ts";
import { argumentChanges } from "./arguments.ts";
import { type Change, changedKeys, shift } from "./change.ts";
import type { Snapshot } from "./snapshots.ts";

type Tools = ReadonlyMap<string, Snapshot>;

/** The value of each hint at which a client may run the tool with less care. */
const HARMLESS: Record<string, boolean> = {
  readOnlyHint: true,
  destructiveHint: false,
  idempotentHint: true,
  openWorldHint: false,
};

function toolChanges(before: Snapshot, after: Snapshot): Change[] {
  return changedKeys(before, after).flatMap((key) => {
    if (key === "inputSchema") return argumentChanges(before.inputSchema, after.inputSchema);
    if (key === "annotations") {
      return changedKeys(before.annotations, after.annotations).map((hint) => ({
        text: shift(`Hint ${hint}`, before.annotations[hint], after.annotations[hint]),
        breaking: hint in HARMLESS && before.annotations[hint] === HARMLESS[hint],
      }));
    }
    // A higher tier takes the tool from some users; a lower one hands it to those who ruled it out.
    return [{ text: shift(key, before[key], after[key]), breaking: key === "tier" }];
  });
}

function listed(tools: Tools, missingFrom: Tools, breaking: boolean): Change[] {
  return [...tools.values()].filter(({ name }) => !missingFrom.has(name))
    .map(({ name, tier }) => ({ text: `${code(name)} (tier ${tier})`, breaking }));
}

function section(title: string, changes: readonly Change[]): string {
  const lines = changes.toSorted((a, b) => Number(b.breaking) - Number(a.breaking))
    .map(({ text, breaking }) => `- ${breaking ? "**Breaking:** " : ""}${text}`);
  return `### ${title}\n\n${lines.join("\n")}`;
}

export function diffPage(before: Tools, after: Tools): string {
  const [removed, added] = [listed(before, after, true), listed(after, before, false)];
  const changed = [...after.values()].flatMap((tool) => {
    const earlier = before.get(tool.name);
    const changes = earlier ? toolChanges(earlier, tool) : [];
    return changes.length > 0 ? [{ title: `Changed: ${code(tool.name)}`, changes }] : [];
  });
  const sections = [
    { title: "Removed", changes: removed },
    { title: "Added", changes: added },
    ...changed,
  ].filter(({ changes }) => changes.length > 0);
  const breaking = sections.flatMap(({ changes }) => changes).filter((one) => one.breaking).length;
  const summary = sections.length === 0
    ? "No tool, hint, tier or argument has changed."
    : `Tools: ${added.length} added, ${removed.length} removed, ${changed.length} changed. ` +
      `Breaking changes: ${breaking || "none"}.`;
  return ["## Tool changes", summary, ...sections.map((one) => section(one.title, one.changes))]
    .join("\n\n");
}
